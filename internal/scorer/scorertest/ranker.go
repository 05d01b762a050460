package scorertest

import (
	"math"
	"slices"
	"testing"

	"github.com/palate/palate/internal/feature"
	"github.com/palate/palate/internal/index"
	"github.com/palate/palate/internal/linalg"
	"github.com/palate/palate/internal/scorer"
)

// Expected says what a scorer should achieve on the synthetic film store.
type Expected struct {
	NDCG     float64 // at 10, with its default settings; set it just under the measured figure
	RMSE     float64 // of a predictor, likewise; set it just over
	Personal bool    // its scores depend on the history
	Untuned  bool    // it is personal, but has no settings for the given judge to move
}

// Scores returns a ranker's scores for the first items.
func Scores(r scorer.Ranker, p scorer.Person, items int) []float32 {
	scores := make([]float32, items)
	r.Score(p, scores)
	return scores
}

// Ranker runs the suite on a ranker.
func Ranker(t *testing.T, create func(*feature.Catalogue) scorer.Ranker, expected Expected) {
	t.Helper()
	s := &suite[scorer.Ranker]{create: create, answer: Scores, split: films(t), ownJudge: !expected.Personal || expected.Untuned}
	items := s.split.Train.Items.Len()
	s.judge = func(r scorer.Ranker) (quality scorer.Quality) {
		for _, c := range s.split.Rankings {
			scores := Scores(r, c.Person, items)
			for _, entry := range c.History {
				scores[entry.Item] = float32(math.Inf(-1))
			}
			quality = append(quality, float32(c.NDCG(new(linalg.Selector).Top(scores, 10), 10)))
		}
		return quality
	}
	s.run(t)

	t.Run("quality", func(t *testing.T) {
		if got := float64(linalg.Sum(s.judge(s.fitted))) / float64(len(s.split.Rankings)); got < expected.NDCG {
			t.Errorf("NDCG@10 is %.4f, below %.4f", got, expected.NDCG)
		}
	})
	t.Run("parts add up", func(t *testing.T) {
		for _, c := range s.split.Ratings[:20] {
			partsAddUp(t, s.fitted, c.Person, items+1)
		}
	})
	if expected.Personal {
		t.Run("a dislike counts against", func(t *testing.T) { dislikeCountsAgainst(t, s.fitted, items) })
	}
}

func firstItems(n int) []int32 {
	items := make([]int32, n)
	for item := range items {
		items[item] = int32(item)
	}
	return items
}

func partsAddUp(t *testing.T, r scorer.Ranker, p scorer.Person, items int) {
	t.Helper()
	scores := Scores(r, p, items)
	largest := float64(max(slices.Max(scores), -slices.Min(scores)))
	for item, parts := range r.Explain(p, firstItems(items)) {
		sum := 0.0
		for _, part := range parts {
			sum += float64(part.Amount)
			if part.Note == "" || part.Past < index.None || part.Past >= len(p.History) {
				t.Fatalf("item %d has the part %+v", item, part)
			}
		}
		if math.Abs(sum-float64(scores[item])) > 1e-4*largest {
			t.Fatalf("item %d scores %v, but its parts add up to %v", item, scores[item], sum)
		}
	}
}

// dislikeCountsAgainst checks that disliking an item lowers the one that liking
// it would raise most.
func dislikeCountsAgainst(t *testing.T, r scorer.Ranker, items int) {
	t.Helper()
	const liked, judged = 0, 1 // two films of one genre
	scores := func(h index.History) []float32 { return Scores(r, scorer.Person{User: index.None, History: h}, items) }
	companions := scores(index.History{}.Picking([]int32{judged}))
	companions[liked], companions[judged] = 0, 0
	companion := new(linalg.Selector).Top(companions, 1)[0]

	history := index.History{}.Picking([]int32{liked, judged})
	history[1].Strength = -1
	if before, after := scores(history[:1])[companion], scores(history)[companion]; after >= before {
		t.Errorf("the score went from %v to %v", before, after)
	}
}
