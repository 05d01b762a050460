// Package content scores items by their words and attributes, with a linear
// model for each person.
//
// The model is ridge regression from TF-IDF vectors to what the person is for
// and against. With a single like it ranks by cosine, much as the content model
// of the purchase-network paper does. Three things help it where people have
// judged little: the store's other items count as weak dislikes, the items most
// like the liked ones count as weak likes, and items on one topic resemble each
// other even if they share no word.
package content

import (
	"context"
	"math"
	"sync"

	"github.com/palate/palate/internal/codec"
	"github.com/palate/palate/internal/feature"
	"github.com/palate/palate/internal/index"
	"github.com/palate/palate/internal/linalg"
	"github.com/palate/palate/internal/scorer"
)

// A Ranker is the scorer "content".
type Ranker struct {
	settings
	catalogue *feature.Catalogue
	learners  *sync.Pool // of *learner
}

type settings struct {
	recency  float64 // as in [scorer.Person.Fading]
	topical  float32 // how much topics count beside features
	guessing bool    // whether the items most like a few liked ones count as weak likes
	fullness int     // scores are multiplied by this power of how much their items say
}

// New returns a Ranker with settings that suit most stores.
func New(c *feature.Catalogue) *Ranker {
	return &Ranker{
		settings:  settings{recency: scorer.DefaultRecency, topical: 0.05, guessing: true},
		catalogue: c, learners: new(sync.Pool),
	}
}

// Name implements [scorer.Scorer].
func (*Ranker) Name() string { return "content" }

// Tune implements [scorer.Scorer].
func (r *Ranker) Tune(ctx context.Context, x *index.Index, judge scorer.Judge) error {
	if r.catalogue.Described() == 0 {
		return ctx.Err()
	}
	search := scorer.NewSearch(r, judge, nil)
	scorer.Try(search, &r.guessing, false, nil)
	scorer.Climb(search, &r.fullness, []int{0, 1, 2, 4}, nil)
	scorer.Climb(search, &r.recency, scorer.Recencies(x), nil)
	if len(r.catalogue.Topics()) > 0 {
		scorer.Climb(search, &r.topical, []float32{0, 0.05, 0.2}, nil)
	}
	return search.Err()
}

// Fit implements [scorer.Scorer]. All that there is to learn about items is in the catalogue.
func (r *Ranker) Fit(ctx context.Context, _ *index.Index) error { return ctx.Err() }

// Score implements [scorer.Ranker].
func (r *Ranker) Score(p scorer.Person, scores []float32) {
	l := r.learn(p)
	defer l.release()
	l.score(&r.catalogue.Shelf, scores)
	for range r.fullness {
		linalg.Multiply(scores, r.catalogue.Fullness())
	}
}

// Explain implements [scorer.Ranker].
func (r *Ranker) Explain(p scorer.Person, items []int32) [][]scorer.Part {
	l := r.learn(p)
	defer l.release()
	parts := make([][]scorer.Part, len(items))
	for n, item := range items {
		if int(item) >= r.catalogue.Len() {
			continue
		}
		parts[n] = l.explain(nil, &r.catalogue.Shelf, item)
		factor := float32(math.Pow(float64(r.catalogue.Fullness()[item]), float64(r.fullness)))
		for k := range parts[n] {
			parts[n][k].Amount *= factor
		}
	}
	return parts
}

// Transfer implements [scorer.Scorer].
func (r *Ranker) Transfer(c *codec.Codec) { codec.Value(c, &r.settings) }
