package rank

import (
	"cmp"
	"math"
	"slices"

	"github.com/palate/palate/internal/linalg"
	"github.com/palate/palate/internal/scorer"
)

// A workspace is the memory for ranking for one person at a time.
type workspace struct {
	scores, total []float32 // by item: one scorer's, and the blend's
	top           linalg.Selector
}

// borrow returns a workspace, to be put back in b.workspaces.
func (b *Blend) borrow() *workspace {
	w, ok := b.workspaces.Get().(*workspace)
	if !ok {
		w = new(workspace)
	}
	items := b.Index.Items.Len()
	w.scores, w.total = linalg.Resize(w.scores, items), linalg.Resize(w.total, items)
	return w
}

func (w *workspace) score(r scorer.Ranker, p scorer.Person) {
	clear(w.scores)
	r.Score(p, w.scores)
}

// commonScale returns the factor that gives a scorer's scores for the items that
// the person has not met a length of 1, or else 0 if it has nothing to say.
func (w *workspace) commonScale(p scorer.Person) float32 {
	for _, entry := range p.History {
		w.scores[entry.Item] = 0
	}
	if length := linalg.Norm(w.scores); length > 0 {
		return 1 / length
	}
	return 0
}

// reach returns the size of the best total for an item that the person has not
// met, or 1 if there is none. It spoils w.scores.
func (w *workspace) reach(p scorer.Person) float32 {
	copy(w.scores, w.total)
	for _, entry := range p.History {
		w.scores[entry.Item] = 0
	}
	if len(w.scores) == 0 {
		return 1
	}
	return cmp.Or(max(slices.Max(w.scores), -slices.Min(w.scores)), 1)
}

// best returns the n items with the highest totals, best first. Unless among is
// nil, they are some of its items. It spoils w.scores.
func (w *workspace) best(among []int32, n int) []int32 {
	if among == nil {
		return w.top.Top(w.total, n)
	}
	allowed := w.scores[:len(among)]
	for place, item := range among {
		allowed[place] = w.total[item]
	}
	items := w.top.Top(allowed, n)
	for rank, place := range items {
		items[rank] = among[place]
	}
	return items
}

// excluded is the score of an item that must not be listed.
func excluded() float32 { return float32(math.Inf(-1)) }

func excludeMet(scores []float32, p scorer.Person) {
	for _, entry := range p.History {
		scores[entry.Item] = excluded()
	}
}
