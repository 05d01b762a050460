package eval

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/palate/palate/internal/index"
	"github.com/palate/palate/internal/scorer"
)

// Among returns the split's rankings with only some items as candidates.
func (s *Split) Among(allowed func(item int32) bool) Split {
	among := Split{Train: s.Train, Candidates: []int32{}}
	for item := range int32(s.Train.Items.Len()) {
		if allowed(item) {
			among.Candidates = append(among.Candidates, item)
		}
	}
	for _, r := range s.Rankings {
		if r.Wanted = slices.DeleteFunc(slices.Clone(r.Wanted), func(item int32) bool { return !allowed(item) }); len(r.Wanted) > 0 {
			among.Rankings = append(among.Rankings, r)
		}
	}
	return among
}

// Shorten returns a person with only the latest few entries that they favour,
// drawn by lot where times are equal.
func Shorten(p scorer.Person, entries int) scorer.Person {
	h := slices.DeleteFunc(slices.Clone(p.History), func(e index.Entry) bool { return e.Strength <= 0 })
	rand.New(rand.NewPCG(uint64(p.User), 0)).Shuffle(len(h), func(i, j int) { h[i], h[j] = h[j], h[i] })
	slices.SortStableFunc(h, func(a, b index.Entry) int { return cmp.Compare(b.Time, a.Time) })
	p.History = h[:min(len(h), entries)]
	return p
}
