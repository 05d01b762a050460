package content

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/palate/palate"
	"github.com/palate/palate/internal/demo"
	"github.com/palate/palate/internal/feature"
	"github.com/palate/palate/internal/index"
	"github.com/palate/palate/internal/index/indextest"
	"github.com/palate/palate/internal/linalg"
	"github.com/palate/palate/internal/scorer"
	"github.com/palate/palate/internal/scorer/scorertest"
)

func TestSuite(t *testing.T) {
	scorertest.Ranker(t, func(c *feature.Catalogue) scorer.Ranker { return New(c) }, scorertest.Expected{NDCG: 0.28, Personal: true})
}

// judging returns a person who likes some items and dislikes others.
func judging(x *index.Index, likes, dislikes []palate.Item) scorer.Person {
	p := scorer.Person{User: index.None}
	for n, item := range slices.Concat(likes, dislikes) {
		entry := index.Entry{Item: x.Items.Number(item.ID), Strength: 1}
		if n >= len(likes) {
			entry.Strength = -1
		}
		p.History = append(p.History, entry)
	}
	return p
}

func about(subject string, items []palate.Item) []palate.Item {
	return slices.DeleteFunc(slices.Clone(items), func(item palate.Item) bool { return !strings.HasPrefix(item.ID, subject) })
}

func TestScoresAreThoseOfRidgeRegression(t *testing.T) {
	stories := demo.Stories(0, 240)
	x := indextest.Of(t, nil, stories...)
	c, p := x.Content, judging(x, about("space", stories)[:25], stories[:1])
	r := New(c)
	r.recency = 0

	// The rows are the judged items and the mean item; the columns, features and topics.
	rowOf := func(item int32) []float64 {
		row := make([]float64, c.Features()+linalg.Lanes)
		for n, f := range c.Row(item).Index {
			row[f] = float64(c.Row(item).Values[n])
		}
		for n, topic := range c.Topics()[item] {
			row[c.Features()+n] = math.Sqrt(float64(r.topical)) * float64(topic)
		}
		return row
	}
	width := c.Features() + linalg.Lanes
	normal, moments := mat.NewSymDense(width, nil), mat.NewVecDense(width, nil)
	observe := func(row []float64, target, weight float64) {
		normal.SymRankOne(normal, weight, mat.NewVecDense(width, row))
		moments.AddScaledVec(moments, weight*target, mat.NewVecDense(width, row))
	}
	for n := range width {
		normal.SetSym(n, n, 1)
	}
	for _, entry := range p.History[:25] {
		observe(rowOf(entry.Item), 1, likeWeight)
	}
	observe(rowOf(p.History[25].Item), -0.5, dislikeWeight)
	mean := make([]float64, width)
	for f, weight := range c.Mean() {
		mean[f] = float64(weight)
	}
	observe(mean, 0, feature.BackgroundWeight*(240-26))
	for item := range int32(c.Len()) {
		for f, weight := range rowOf(item)[:c.Features()] {
			normal.SetSym(f, f, normal.At(f, f)+feature.BackgroundWeight*(weight-mean[f])*(weight-mean[f]))
		}
	}
	var weights mat.VecDense
	if err := weights.SolveVec(normal, moments); err != nil {
		t.Fatal(err)
	}

	for item, got := range scorertest.Scores(r, p, c.Len()) {
		if want := mat.Dot(&weights, mat.NewVecDense(width, rowOf(int32(item)))); math.Abs(float64(got)-want) > 0.005 {
			t.Errorf("item %d scores %v, and should %v", item, got, want)
		}
	}
}

// precision returns the share of a subject among a person's best unjudged items.
func precision(x *index.Index, r *Ranker, p scorer.Person, subject string, n int) (share float64) {
	scores := scorertest.Scores(r, p, x.Items.Len())
	for _, entry := range p.History {
		scores[entry.Item] = -1
	}
	for _, item := range new(linalg.Selector).Top(scores, n) {
		if strings.HasPrefix(x.Items.ID(item), subject) {
			share += 1 / float64(n)
		}
	}
	return share
}

func TestGuessesWidenASingleLike(t *testing.T) {
	stories := demo.Stories(0, 1600)
	x := indextest.Of(t, nil, stories...)
	quality := func(guessing bool) (mean float64) {
		r := New(x.Content)
		r.guessing = guessing
		for n, story := range stories[:16] {
			mean += precision(x, r, judging(x, []palate.Item{story}, nil), demo.Subjects()[n%8], 199) / 16
		}
		return mean
	}
	if plain, guessing := quality(false), quality(true); guessing < 0.8 || plain > 0.6 {
		t.Errorf("the precision is %.3f, and %.3f with guesses", plain, guessing)
	}
}

func TestTopicsLinkItemsThatShareNoWord(t *testing.T) {
	// Each of forty pairs of synonyms is used together, in as many items as its number.
	items := []palate.Item{{ID: "liked", Text: "car40"}, {ID: "synonym", Text: "auto40"}, {ID: "other", Text: "auto39"}}
	for pair := range 41 {
		for n := range pair {
			items = append(items, palate.Item{ID: fmt.Sprint(pair, "-", n), Text: fmt.Sprintf("car%d, auto%d", pair, pair)})
		}
	}
	x := indextest.Of(t, nil, items...)
	for _, topical := range []float32{0, 0.05} {
		r := New(x.Content)
		r.guessing, r.topical = false, topical
		scores := scorertest.Scores(r, judging(x, items[:1], nil), len(items))
		if lead := scores[x.Items.Number("synonym")] - scores[x.Items.Number("other")]; lead > 0.01 != (topical > 0) {
			t.Errorf("with topics at %v, the synonym leads by %v", topical, lead)
		}
	}
}

func TestADislikeSteersAwayInATinyStore(t *testing.T) {
	items := []palate.Item{
		{ID: "liked", Title: "Rocket launch"}, {ID: "disliked", Title: "Football final"},
		{ID: "1", Title: "Rocket engines"}, {ID: "2", Title: "Football rockets"}, {ID: "3", Title: "Baking bread"}, {ID: "4", Title: "Football scores"},
	}
	x := indextest.Of(t, nil, items...)
	scores := scorertest.Scores(New(x.Content), judging(x, items[:1], items[1:2]), 6)[:4]
	if got := new(linalg.Selector).Top(scores, 4); !slices.Equal(got, []int32{0, 1, 2, 3}) {
		t.Errorf("the scores are %v", scores)
	}
}

func TestPartsAddUpAndNamePhrases(t *testing.T) {
	stories := demo.Stories(0, 400)
	x := indextest.Of(t, nil, append(stories, palate.Item{ID: "new", Title: "Interest rates and 利率"}, palate.Item{ID: "old", Title: "利率"})...)
	p := judging(x, append(about("economy", stories)[:10], palate.Item{ID: "old"}), stories[1:4])
	for _, fullness := range []int{0, 2} {
		r, item := New(x.Content), x.Items.Number("new")
		r.fullness = fullness
		var sum float32
		var subjects []string
		for _, part := range r.Explain(p, []int32{item})[0] {
			sum, subjects = sum+part.Amount, append(subjects, part.Subject)
		}
		score := scorertest.Scores(r, p, x.Items.Len())[item]
		if want := []string{"Interest rates", "利率", ""}; !slices.Equal(subjects, want) || math.Abs(float64(sum-score)) > 1e-5 {
			t.Errorf("the parts are %q and add up to %v; the score is %v", subjects, sum, score)
		}
	}
}

func longHistory(tb testing.TB, judged int) (*Ranker, scorer.Person, []float32) {
	tb.Helper()
	stories := demo.Stories(0, 12_000)
	x := indextest.Of(tb, nil, stories...)
	others := slices.DeleteFunc(slices.Clone(stories[:judged]), func(item palate.Item) bool { return strings.HasPrefix(item.ID, "space") })
	return New(x.Content), judging(x, about("space", stories[:judged]), others), make([]float32, len(stories))
}

func TestTenThousandJudgedItemsAreFitted(t *testing.T) {
	r, p, _ := longHistory(t, 10_000)
	l := r.learn(p)
	defer l.release()
	for n := range l.examples {
		// At the least squares, each amount is the example's weighted error.
		if e := &l.examples[n]; math.Abs(float64(e.target-l.predict(e)-e.slack*e.amount)) > 0.05 {
			t.Fatalf("example %d has the target %v, the score %v and the amount %v", n, e.target, l.predict(e), e.amount)
		}
	}
}

func BenchmarkLongHistory(b *testing.B) {
	for _, judged := range []int{100, 1000, 10_000} {
		r, p, scores := longHistory(b, judged)
		b.Run(fmt.Sprint(judged), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				r.Score(p, scores)
			}
		})
	}
}
