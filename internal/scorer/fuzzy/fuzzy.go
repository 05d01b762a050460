// Package fuzzy scores items by the likes, dislikes and weights that a person has written.
//
// The profile is that of Shi, Mi, Chang and Zhang, "Multi-agent recommendation
// system based on fuzzy logic". A feature scores like × (1 + 2 × weight) / 3, and an
// item the mean over those of its features that the profile holds.
package fuzzy

import (
	"github.com/palate/palate/interest"
	"github.com/palate/palate/internal/index"
	"github.com/palate/palate/internal/scorer"
	"github.com/palate/palate/internal/sift"
)

// A Ranker is the scorer "fuzzy".
type Ranker struct {
	scorer.Untrained
	index *index.Index
}

// New returns the Ranker for an index.
func New(x *index.Index) *Ranker { return &Ranker{index: x} }

// Name implements [scorer.Scorer].
func (*Ranker) Name() string { return "fuzzy" }

func degree(profile *interest.Profile, like *interest.Like) float32 {
	weight := 0.5
	for _, w := range profile.Weights {
		if w.Attribute == like.Input.Name {
			weight = w.Degree
		}
	}
	return float32(like.Degree * (1 + 2*weight) / 3)
}

// each visits every item that has a feature of the profile, once for each.
func (r *Ranker) each(profile *interest.Profile, visit func(item int32, like *interest.Like, degree float32)) {
	for n := range profile.Likes {
		like := &profile.Likes[n]
		degree := degree(profile, like)
		for _, item := range sift.Column(r.index, &like.Input).Index {
			visit(item, like, degree)
		}
	}
}

// Score implements [scorer.Ranker].
func (r *Ranker) Score(p scorer.Person, scores []float32) {
	if p.Profile == nil || len(p.Profile.Likes) == 0 {
		return
	}
	held := make([]float32, len(scores))
	r.each(p.Profile, func(item int32, _ *interest.Like, degree float32) {
		held[item]++
		scores[item] += (degree - scores[item]) / held[item]
	})
}

// Explain implements [scorer.Ranker].
func (r *Ranker) Explain(p scorer.Person, items []int32) [][]scorer.Part {
	parts := make([][]scorer.Part, len(items))
	if p.Profile == nil {
		return parts
	}
	wanted := scorer.NewLookup(items)
	r.each(p.Profile, func(item int32, like *interest.Like, degree float32) {
		if n, ok := wanted.Find(item); ok {
			note := "has " + like.Input.Text + ", which you said you like"
			if like.Degree < 0 {
				note = "has " + like.Input.Text + ", which you said you dislike"
			}
			parts[n] = append(parts[n], scorer.Part{Amount: degree, Past: index.None, Note: note, Stated: true})
		}
	})
	for _, own := range parts {
		for n := range own {
			own[n].Amount /= float32(len(own))
		}
	}
	return parts
}

// Of returns the score of an item that is not stored.
func Of(profile *interest.Profile, d *interest.Document) (score float32) {
	var held float32
	for n := range profile.Likes {
		if like := &profile.Likes[n]; d.Value(&like.Input) > 0 {
			held++
			score += (degree(profile, like) - score) / held
		}
	}
	return score
}

// Probability maps a score, which runs from −0.5 to 0.5, onto 0 to 1.
func Probability(score float32) float32 { return 0.5 + score }
