package bayes_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/palate/palate"
	"github.com/palate/palate/internal/demo"
	"github.com/palate/palate/internal/feature"
	"github.com/palate/palate/internal/index"
	"github.com/palate/palate/internal/index/indextest"
	"github.com/palate/palate/internal/scorer"
	"github.com/palate/palate/internal/scorer/bayes"
	"github.com/palate/palate/internal/scorer/scorertest"
)

func TestRankerSuite(t *testing.T) {
	scorertest.Ranker(t, func(c *feature.Catalogue) scorer.Ranker { return bayes.New(c) }, scorertest.Expected{NDCG: 0.28, Personal: true, Untuned: true})
}

func TestPredictorSuite(t *testing.T) {
	scorertest.Predictor(t, func(c *feature.Catalogue) scorer.Predictor { return bayes.New(c) }, scorertest.Expected{RMSE: 0.91, Untuned: true})
}

func fit(t *testing.T, events []palate.Event, items ...palate.Item) (*bayes.Scorer, *index.Index, scorer.Person) {
	t.Helper()
	x := indextest.Of(t, events, items...)
	s := bayes.New(x.Content)
	if err := s.Fit(t.Context(), x); err != nil {
		t.Fatal(err)
	}
	return s, x, scorer.Person{History: x.Histories[0]}
}

func rate(item string, rating float64) palate.Event {
	return palate.Event{User: "ann", Item: item, Kind: palate.Rate, Value: rating}
}

// Each word is in three items, so all weigh the same, and an item with two words
// has 1/√2 of each. Everything below is worked out from the text alone.
func TestAWorkedExample(t *testing.T) {
	s, x, ann := fit(t, []palate.Event{rate("1", 5), rate("2", 5), rate("3", 1), rate("4", 3)},
		palate.Item{ID: "1", Text: "star, moon"}, palate.Item{ID: "2", Text: "star, ball"}, palate.Item{ID: "3", Text: "ball, goal"},
		palate.Item{ID: "4", Text: "moon, goal"}, palate.Item{ID: "5", Text: "star, goal"}, palate.Item{ID: "6", Text: "moon, ball"})
	w := 1 / math.Sqrt2
	prior := 20 * 3 * w / 6 // twenty mean items' worth of each word
	var joint []float64
	var total, expected float64
	levels := []struct{ rating, items, star, goal, words float64 }{
		{1, 1, 0, 1, 2},
		{3, 1, 0, 1, 2},
		{3.5, 1, 0, 0, 0}, // the rest of the store, at its mean rating
		{5, 2, 2, 0, 4},
	}
	for _, l := range levels {
		p := func(count float64) float64 { return (count*w + prior) / (l.words*w + 4*prior) }
		joint = append(joint, l.items/5*math.Pow(p(l.star), 0.6*w)*math.Pow(p(l.goal), 0.6*w))
		total += joint[len(joint)-1]
	}
	item := x.Items.Number("5")
	got := s.Levels(ann, item)
	for n, l := range levels {
		expected += l.rating * joint[n] / total
		if got[n].Rating != l.rating || math.Abs(got[n].Probability-joint[n]/total) > 1e-6 {
			t.Errorf("level %d is %+v, and should be %v at %v", n, got[n], l.rating, joint[n]/total)
		}
	}
	for name, rating := range map[string]float32{"score": scorertest.Scores(s, ann, 6)[item], "prediction": scorertest.Predictions(s, ann, item)[0]} {
		if math.Abs(float64(rating)-expected) > 1e-5 {
			t.Errorf("the %s is %v, and should be %v", name, rating, expected)
		}
	}
	parts := s.Explain(ann, []int32{item})[0]
	if star, goal, usual := parts[0], parts[1], parts[2]; goal.Subject != "goal" || goal.Amount >= 0 || star.Amount <= 0 || usual.Amount != 3.5 {
		t.Errorf("the parts are %+v", parts)
	}
}

func TestAnUnknownItemGetsTheUsualRating(t *testing.T) {
	s, _, ann := fit(t, []palate.Event{rate("1", 3.5)})
	if got := scorertest.Predictions(s, ann, index.None)[0]; got != 3.5 {
		t.Errorf("got %v", got)
	}
}

func TestLikesAloneAreEnough(t *testing.T) {
	news := demo.News()
	s, x, reader := fit(t, news.Events[:3], news.Items...)
	scores := scorertest.Scores(s, reader, x.Items.Len())
	least := slices.Sorted(slices.Values(scores))[len(scores)-50]
	for item, score := range scores {
		if id := x.Items.ID(int32(item)); score >= least && !strings.HasPrefix(id, "economy") {
			t.Errorf("%s is among the best", id)
		}
	}
}

func TestVeryLongDocumentsNeitherUnderflowNorTie(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	// A document draws a share of its words from one vocabulary, and the rest from another.
	document := func(id string, share float64) palate.Item {
		var text strings.Builder
		for range 100_000 {
			vocabulary := "bad"
			if rng.Float64() < share {
				vocabulary = "good"
			}
			fmt.Fprint(&text, vocabulary, rng.IntN(20_000), ", ")
		}
		return palate.Item{ID: id, Text: text.String()}
	}
	items := []palate.Item{document("liked", 1), document("disliked", 0)}
	for n, share := range []float64{0, 0.02, 0.5, 0.98, 1} {
		items = append(items, document(fmt.Sprint(n), share))
	}
	s, _, ann := fit(t, []palate.Event{rate("liked", 5), rate("disliked", 1)}, items...)
	scores := scorertest.Scores(s, ann, 7)[:5]
	for n := 1; n < len(scores); n++ {
		if !(scores[n] > scores[n-1]+1e-3) {
			t.Fatalf("the scores are %v", scores)
		}
	}
}
