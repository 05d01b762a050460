package rank

import (
	"context"
	"math"
	"slices"

	"github.com/palate/palate/internal/feature"
	"github.com/palate/palate/internal/index"
	"github.com/palate/palate/internal/linalg"
	"github.com/palate/palate/internal/scorer"
	"github.com/palate/palate/internal/scorer/bayes"
	"github.com/palate/palate/internal/scorer/content"
	"github.com/palate/palate/internal/scorer/fuzzy"
)

// JobFor returns what a blend must be able to do to give a scorer's opinion.
func JobFor(name string) Job {
	if slices.Contains(readingScorers(), name) {
		return Reading
	}
	return Ranking
}

// Readers give the probabilities of the scorers that need only to read an item.
type Readers struct {
	arrivals feature.Arrivals
	content  *content.Filter
	bayes    *bayes.Scorer
}

// NewReaders returns the Readers of some items.
func NewReaders(x *index.Index, a feature.Arrivals) *Readers {
	r := &Readers{a, content.NewFilter(a), bayes.New(a.Catalogue)}
	_ = r.bayes.Fit(context.Background(), x) // it fails only if it is cancelled
	return r
}

// Opinion writes a scorer's probability for each item.
func (r *Readers) Opinion(name string, p scorer.Person, probabilities []float32) {
	switch name {
	case "content":
		r.content.Matches(p, 0, false, func(m content.Match) { probabilities[m.Item] = float32(m.Confidence) })
	case "bayes":
		r.bayes.Probabilities(p, r.arrivals, probabilities)
	}
}

func (b *Blend) opinion(name string, p scorer.Person) []float32 {
	probabilities := make([]float32, b.Index.Items.Len())
	switch {
	case name == "fuzzy":
		fuzzy.New(b.Index).Score(p, probabilities)
		for item, score := range probabilities {
			probabilities[item] = fuzzy.Probability(score)
		}
	case JobFor(name) == Reading:
		b.readers().Opinion(name, p, probabilities)
	default:
		m, w := b.rankers.named(name)[0], b.borrow()
		defer b.workspaces.Put(w)
		w.score(m.scorer, p)
		copy(probabilities, w.scores)
		scale := w.standardScale(p)
		for item, score := range probabilities {
			probabilities[item] = m.calibration.of(standing(score * scale))
		}
	}
	return probabilities
}

// standardScale is the factor that gives scores a root mean square of 1.
func (w *workspace) standardScale(p scorer.Person) float32 {
	return w.commonScale(p) * linalg.Sqrt(float32(len(w.scores)))
}

// standing draws in the long tail of a standard score.
func standing(score float32) float64 {
	return math.Copysign(math.Log1p(math.Abs(float64(score))), float64(score))
}

// Unscored returns a scorer's probability for an item that it knows nothing of.
func (b *Blend) Unscored(name string) float32 { return b.rankers.named(name)[0].calibration.of(0) }
