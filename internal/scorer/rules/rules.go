// Package rules scores items by the interests that a person has written.
//
// The interests are networks, as in Ruan, Feng and Li, "An information filtering
// model based on Bayesian networks". An item scores the greatest probability that
// any of them gives it.
package rules

import (
	"github.com/palate/palate/internal/index"
	"github.com/palate/palate/internal/scorer"
	"github.com/palate/palate/internal/sift"
)

// A Ranker is the scorer "rules".
type Ranker struct {
	scorer.Untrained
	index *index.Index
}

// New returns the Ranker for an index.
func New(x *index.Index) *Ranker { return &Ranker{index: x} }

// Name implements [scorer.Scorer].
func (*Ranker) Name() string { return "rules" }

// Score implements [scorer.Ranker].
func (r *Ranker) Score(p scorer.Person, scores []float32) {
	for _, in := range p.Interests(r.index) {
		in.Sweep(func(item int32, probability float64, _ bool) { scores[item] = max(scores[item], float32(probability)) })
	}
}

// Explain implements [scorer.Ranker].
func (r *Ranker) Explain(p scorer.Person, items []int32) [][]scorer.Part {
	parts := make([][]scorer.Part, len(items))
	for _, in := range p.Interests(r.index) {
		for n, item := range items {
			values := in.Values(item)
			probability, delivered := in.Decide(values)
			part := scorer.Part{Amount: float32(probability), Past: index.None, Stated: true}
			if part.Amount == 0 || len(parts[n]) > 0 && part.Amount <= parts[n][0].Amount {
				continue
			}
			if part.Note = sift.Fits(in.Name, sift.Cause(in.Network, values)); !delivered {
				part.Note = "partly " + part.Note
			}
			parts[n] = []scorer.Part{part}
		}
	}
	return parts
}
