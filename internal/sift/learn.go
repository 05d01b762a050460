package sift

import (
	"math"
	"slices"

	"github.com/palate/palate/interest"
	"github.com/palate/palate/internal/index"
)

// Where dislikes are more than so many times the likes, the unmarked deliveries count
// as likes, which come to a share of the excess.
const usualDislikes, silentLikes = 3, 0.3

// Learn fits a network to a person's marks on the items that it delivers.
func (t *Table) Learn(n *interest.Network, history index.History) *interest.Network {
	const mostInputs = 500 // no person's marks could tell more apart
	if !history.Opposes() || len(n.Inputs()) > mostInputs {
		return n
	}
	var marks []interest.Mark
	var marked []int32
	var excess float64
	for _, entry := range history {
		if entry.Strength != 0 && t.Passes(n, entry.Item) {
			// A dismissal says little of taste, but much of the rule that delivered the item.
			weight := math.Sqrt(math.Abs(float64(entry.Strength)))
			marks = append(marks, interest.Mark{Values: slices.Clone(t.values), Liked: entry.Strength > 0, Weight: weight})
			marked = append(marked, entry.Item)
			if entry.Strength > 0 {
				weight *= -usualDislikes
			}
			excess += weight
		}
	}
	if len(marks) == 0 {
		return n
	}
	return n.Learn(append(marks, t.unmarked(n, marked, silentLikes*excess)...))
}

// unmarked returns a sample of the other deliveries, as likes that weigh so much in
// all. Many people mark only what is wrong. By their marks alone, the word that
// brings most deliveries, and so most dislikes, would be the first to go.
func (t *Table) unmarked(n *interest.Network, marked []int32, weight float64) (marks []interest.Mark) {
	const sample = 128
	if weight <= 0 {
		return nil
	}
	slices.Sort(marked)
	others := slices.DeleteFunc(t.Passing(n), func(item int32) bool { _, found := slices.BinarySearch(marked, item); return found })
	count := min(len(others), sample)
	for k := range count {
		marks = append(marks, interest.Mark{Values: slices.Clone(t.Values(others[k*len(others)/count])), Liked: true, Weight: weight / float64(count)})
	}
	return marks
}
