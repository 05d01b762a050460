package neighbors

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/palate/palate"
	"github.com/palate/palate/internal/demo"
	"github.com/palate/palate/internal/feature"
	"github.com/palate/palate/internal/index"
	"github.com/palate/palate/internal/index/indextest"
	"github.com/palate/palate/internal/linalg"
	"github.com/palate/palate/internal/scorer"
	"github.com/palate/palate/internal/scorer/scorertest"
)

func TestRankerSuite(t *testing.T) {
	scorertest.Ranker(t, func(*feature.Catalogue) scorer.Ranker { return NewRanker() }, scorertest.Expected{NDCG: 0.4, Personal: true})
}

func TestPredictorSuite(t *testing.T) {
	scorertest.Predictor(t, func(*feature.Catalogue) scorer.Predictor { return NewPredictor() }, scorertest.Expected{RMSE: 0.82})
}

// An opinion is one person's values by item, for the textbook's formulas.
type opinion map[int32]float64

func opinions(x *index.Index, value func(index.Entry) float32) []opinion {
	all := make([]opinion, len(x.Histories))
	for user, history := range x.Histories {
		all[user] = opinion{}
		for _, e := range history {
			all[user][e.Item] = float64(value(e))
		}
	}
	return all
}

func (o opinion) mean() (sum float64) {
	for _, value := range o {
		sum += value
	}
	return sum / float64(len(o))
}

func textbookSimilarity(l likeness, a, b opinion) float64 {
	var meanA, meanB, product, shared float64
	if l.measure != cosine {
		meanA, meanB = a.mean(), b.mean()
	}
	norm := func(own, other opinion, mean float64) (squares float64) {
		for item, value := range own {
			if _, both := other[item]; both || l.measure != pearson {
				squares += (value - mean) * (value - mean)
			}
		}
		return math.Sqrt(squares)
	}
	for item, value := range a {
		if theirs, both := b[item]; both {
			product, shared = product+(value-meanA)*(theirs-meanB), shared+1
		}
	}
	if product <= 1e-9 {
		return 0
	}
	return product / (norm(a, b, meanA) * norm(b, a, meanB)) * shared / (shared + float64(l.shrink))
}

type neighbour struct {
	opinion
	similarity float64
}

// textbookNearest returns the k others most like person 0 who pass a test.
func textbookNearest(l likeness, all []opinion, k int, passes func(opinion) bool) (near []neighbour) {
	for _, other := range all[1:] {
		if similarity := textbookSimilarity(l, all[0], other); similarity > 0 && passes(other) {
			near = append(near, neighbour{other, similarity})
		}
	}
	slices.SortStableFunc(near, func(a, b neighbour) int { return cmp.Compare(b.similarity, a.similarity) })
	return near[:min(k, len(near))]
}

func likenesses() []likeness {
	return []likeness{{cosine, 0}, {adjustedCosine, 0}, {adjustedCosine, 10}, {pearson, 0}, {pearson, 10}}
}

func TestPredictionsFollowTheTextbook(t *testing.T) {
	x := indextest.Of(t, demo.Films().Events[:3000])
	all := opinions(x, func(e index.Entry) float32 { return e.Rating })
	for _, l := range likenesses() {
		p := &Predictor{predictorSettings: predictorSettings{nearest: 4}, people: people{likeness: l}}
		if l.measure == pearson {
			p.nearest = len(all) // many tie at 1, where rounding would pick among them
		}
		if err := p.Fit(t.Context(), x); err != nil {
			t.Fatal(err)
		}
		for item := range int32(x.Items.Len()) {
			var sum, weights float64
			for _, n := range textbookNearest(l, all, p.nearest, func(o opinion) bool { _, rated := o[item]; return rated }) {
				sum, weights = sum+n.similarity*(n.opinion[item]-n.mean()), weights+n.similarity
			}
			want := all[0].mean() + sum/max(weights, 1e-12)
			if got := scorertest.Predictions(p, scorer.Person{History: x.Histories[0]}, item)[0]; math.Abs(float64(got)-want) > 1e-3 {
				t.Fatalf("%+v, item %d: got %v, want %v", l, item, got, want)
			}
		}
	}
}

func TestScoresFollowTheTextbook(t *testing.T) {
	events := slices.DeleteFunc(demo.Films().Events[:3000], func(e palate.Event) bool { return e.Value == 2.5 })
	x := indextest.Of(t, events)
	all := opinions(x, func(e index.Entry) float32 { return e.Strength })
	for _, l := range likenesses() {
		r := &Ranker{rankerSettings: rankerSettings{nearest: 8, sharpness: 2}, people: people{likeness: l}}
		if l.measure == pearson {
			r.nearest = len(all)
		}
		if err := r.Fit(t.Context(), x); err != nil {
			t.Fatal(err)
		}
		near := textbookNearest(l, all, r.nearest, func(opinion) bool { return true })
		for item, got := range scorertest.Scores(r, scorer.Person{History: x.Histories[0]}, x.Items.Len()) {
			want := 0.0
			for _, n := range near {
				want += n.similarity * n.similarity * n.opinion[int32(item)]
			}
			if math.Abs(float64(got)-want) > 1e-3 {
				t.Fatalf("%+v, item %d: got %v, want %v", l, item, got, want)
			}
		}
	}
}

func TestItemsThatEveryoneHasAreTrimmedFirst(t *testing.T) {
	events := []palate.Event{{User: "0", Item: "rare"}}
	const people, common = mostOverlaps / 20, 30
	for n := range people * common {
		events = append(events, palate.Event{User: fmt.Sprint(n / common), Item: fmt.Sprint(n % common)})
	}
	x, r := indextest.Of(t, events), NewRanker()
	if err := r.Fit(t.Context(), x); err != nil {
		t.Fatal(err)
	}
	var query linalg.Vector
	for _, e := range x.Histories[0] {
		query.Append(e.Item, 1)
	}
	r.trim(query)
	kept := slices.DeleteFunc(query.Index, func(item int32) bool { return item == index.None })
	if len(kept) != 21 || !slices.Contains(kept, x.Items.Number("rare")) {
		t.Errorf("kept %v", kept)
	}
}
