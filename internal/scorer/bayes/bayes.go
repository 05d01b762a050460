// Package bayes predicts a person's rating of an item from its words and
// attributes, by naive Bayes with a class for each rating level.
//
// The score is the expected rating, Σ r P(r | item), and not the likeliest one.
// We depart from the plain method in two ways. Each level's counts are smoothed
// towards the store's own use of each feature, so that a level with few items is
// not favoured for every rare word. And the sum of an item's weights is bounded,
// so that a long text cannot drive the probabilities to 0 and 1.
package bayes

import (
	"cmp"
	"context"
	"sync"

	"github.com/palate/palate"
	"github.com/palate/palate/internal/codec"
	"github.com/palate/palate/internal/feature"
	"github.com/palate/palate/internal/index"
	"github.com/palate/palate/internal/linalg"
	"github.com/palate/palate/internal/scorer"
)

// A Scorer is the scorer "bayes". It ranks by the ratings that it predicts.
type Scorer struct {
	store
	catalogue *feature.Catalogue
	models    sync.Pool // of *model
}

// store is what a fit learns of a store.
type store struct {
	scale    palate.Scale
	usual    float64 // rating
	meanMass float64 // the sum of the mean item's vector
}

// New returns a Scorer for a catalogue.
func New(c *feature.Catalogue) *Scorer { return &Scorer{catalogue: c} }

// Name implements [scorer.Scorer].
func (*Scorer) Name() string { return "bayes" }

// Tune implements [scorer.Scorer]. There is nothing to tune.
func (s *Scorer) Tune(ctx context.Context, x *index.Index, _ scorer.Judge) error {
	return s.Fit(ctx, x)
}

// Fit implements [scorer.Scorer].
func (s *Scorer) Fit(ctx context.Context, x *index.Index) error {
	s.store = store{scale: cmp.Or(x.Scale, palate.DefaultScale()), usual: float64(x.MeanRating())}
	s.meanMass = max(1, float64(linalg.Sum(s.catalogue.Mean())))
	if x.Scale == (palate.Scale{}) {
		s.usual = (s.scale.Min + s.scale.Max) / 2
	}
	return ctx.Err()
}

// Score implements [scorer.Ranker]. An item without content gets the person's usual rating.
func (s *Scorer) Score(p scorer.Person, scores []float32) {
	m := s.learn(p)
	defer s.models.Put(m)
	m.weighAll(len(scores))
	for item := range scores {
		scores[item] = float32(m.expectation(m.posterior(int32(item), item)))
	}
}

// Probabilities writes, for each of some items, the chance of a rating in the top
// quarter of the scale.
func (s *Scorer) Probabilities(p scorer.Person, a feature.Arrivals, probabilities []float32) {
	m := s.learn(p)
	defer s.models.Put(m)
	m.shelf = a.Shelf
	m.weighAll(a.First + len(probabilities))
	liked := s.scale.Min + 0.74*(s.scale.Max-s.scale.Min)
	for n := range probabilities {
		posterior := m.posterior(int32(a.First+n), a.First+n)
		for k := range m.levels {
			if m.levels[k].rating >= liked {
				probabilities[n] += float32(posterior[k])
			}
		}
	}
}

// Predict implements [scorer.Predictor].
func (s *Scorer) Predict(p scorer.Person, items []int32, ratings []float32) {
	m := s.learn(p)
	defer s.models.Put(m)
	m.weigh(items)
	for n, item := range items {
		ratings[n] = float32(m.expectation(m.posterior(item, n)))
	}
}

// Levels implements [scorer.Leveller].
func (s *Scorer) Levels(p scorer.Person, item int32) []palate.Level {
	m := s.learn(p)
	defer s.models.Put(m)
	m.weigh([]int32{item})
	posterior, levels := m.posterior(item, 0), make([]palate.Level, len(m.levels))
	for n, l := range m.levels {
		levels[n] = palate.Level{Rating: l.rating, Probability: posterior[n]}
	}
	return levels
}

// Transfer implements [scorer.Scorer].
func (s *Scorer) Transfer(c *codec.Codec) { codec.Value(c, &s.store) }
