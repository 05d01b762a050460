package rank

import (
	"math"
	"slices"

	"github.com/palate/palate"
	"github.com/palate/palate/internal/index"
	"github.com/palate/palate/internal/scorer"
)

// The most that a person's taste, and an item's fame, can change a match by, as a
// share of it. What was asked for comes first.
const (
	tasteInSearch = 0.3
	fameInSearch  = 0.2
)

// obscurity returns the share of its match that each item loses for having fewer
// fans than the best known. It puts a famous film before its namesakes.
func obscurity(x *index.Index) []float32 {
	if x.Content.Features() == 0 {
		return nil
	}
	fans := x.Fans()
	most := math.Log1p(float64(max(slices.Max(fans), fewestForFame)))
	for item, n := range fans {
		fans[item] = fameInSearch * float32(1-math.Log1p(float64(n))/most)
	}
	return fans
}

// fewestForFame keeps one like, in a store that has few, from counting as fame.
const fewestForFame = 100

// Search returns the items that best match some words, in the light of the
// person's taste if anything is known of it. Items that they have met are included.
func (l Lister) Search(words string, p scorer.Person, cut Cut) ([]palate.Recommendation, error) {
	w := l.blend.borrow()
	defer l.blend.workspaces.Put(w)
	personal := p.Known()
	if personal {
		l.total(p, w)
	}
	clear(w.scores)
	if !l.blend.Index.Content.Match(words, w.scores) {
		return nil, palate.Errorf(palate.ErrInvalid, "there is no word to search for in %.60q", words)
	}
	for item, match := range w.scores {
		loss := float32(fameInSearch)
		if item < len(l.blend.obscurity) {
			loss = l.blend.obscurity[item]
		}
		w.scores[item] = match * (1 - loss)
	}
	if personal {
		applyTaste(w.scores, w.total, p)
	}
	w.total, w.scores = w.scores, w.total
	cut.Above = max(cut.Above, 0)
	return l.recommendations(cut.best(l.blend.Index, p, w), w), nil
}

// applyTaste multiplies matches by how their items stand among all that match.
// An item that the person has met stands as they judged it, but is no discovery.
func applyTaste(matches, taste []float32, p scorer.Person) {
	for _, entry := range p.History {
		taste[entry.Item] = 0
	}
	for item, match := range matches {
		if match == 0 {
			taste[item] = 0
		}
	}
	reach := max(slices.Max(taste), -slices.Min(taste), 1e-20)
	for _, entry := range p.History {
		taste[entry.Item] = reach * min(entry.Strength, entry.Strength/2)
	}
	for item := range matches {
		matches[item] *= 1 + tasteInSearch*taste[item]/reach
	}
}
