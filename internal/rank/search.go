package rank

import (
	"slices"

	"github.com/palate/palate"
	"github.com/palate/palate/internal/scorer"
)

// tasteInSearch is the most that a person's taste adds to or takes from a match,
// as a share of it. What they asked for comes first.
const tasteInSearch = 0.3

// Search returns the items that best match some words, in the light of the
// person's taste if they have a history. Items that they have met are included.
func (l Lister) Search(words string, p scorer.Person, cut Cut) ([]palate.Recommendation, error) {
	w := l.blend.borrow()
	defer l.blend.workspaces.Put(w)
	personal := len(p.History) > 0
	if personal {
		l.total(p, w)
	}
	clear(w.scores)
	if !l.blend.Index.Content.Match(words, w.scores) {
		return nil, palate.Errorf(palate.ErrInvalid, "there is no word to search for in %.60q", words)
	}
	if personal {
		applyTaste(w.scores, w.total, p)
	}
	w.total, w.scores = w.scores, w.total
	cut.Above = max(cut.Above, 0)
	return l.recommendations(l.best(scorer.Person{}, cut, w), w), nil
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
