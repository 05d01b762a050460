// Package eval holds events out of an index, and measures answers against them.
package eval

import (
	"math/rand/v2"
	"slices"

	"github.com/palate/palate/internal/index"
	"github.com/palate/palate/internal/scorer"
)

// A Split is an index with some entries held out, and the questions that they pose.
type Split struct {
	Train    *index.Index
	Rankings []Ranking
	Ratings  []Rating
	// Candidates, unless it is nil, has the only items that may be listed, ascending.
	Candidates []int32
}

// A Ranking is a person, and the held-out items that they wanted.
type Ranking struct {
	scorer.Person
	Wanted []int32 // ascending, and at least one
}

// A Rating is a person, and the held-out ratings that they gave.
type Rating struct {
	scorer.Person
	Items   []int32
	Ratings []float32
}

// A Sample says how many people are asked about.
type Sample struct {
	Seed   uint64
	People int // at most
	// Entries, if it is not zero, ends the sample early: once a quarter of the
	// people have been chosen, and their histories have this many entries.
	Entries int
}

// fewestReturning is how many people must come back in a store's last period for
// that period to be held out.
const fewestReturning = 100

// HoldOut hides the end of the index, to ask what is asked in real use.
//
// Of people who come back, it asks what they will want now: the last tenth of
// the whole store is hidden, so that what is trending has to be foreseen. Of the
// others it asks how they will go on: the latest fifth of their own history is
// hidden. The same index and sample give the same split.
func HoldOut(x *index.Index, sample Sample) Split {
	rng := rand.New(rand.NewPCG(sample.Seed, 0))
	order := rng.Perm(len(x.Histories))
	kept, hidden, returning := holdOutPeriod(x, order)
	quota := sample.People
	if len(returning) < fewestReturning {
		kept, hidden, returning = slices.Clone(x.Histories), make([]index.History, len(order)), nil
	} else {
		returning = returning[:min(len(returning), sample.People*2/3)]
		quota = max(len(returning)/2, sample.People/4-len(returning))
	}
	others := slices.DeleteFunc(order, func(user int) bool { return len(hidden[user]) > 0 || len(kept[user]) < 2 })
	chosen := slices.Concat(returning, others[:min(len(others), quota)])
	rng.Shuffle(len(chosen), func(i, j int) { chosen[i], chosen[j] = chosen[j], chosen[i] })

	entries := 0
	for n, user := range chosen {
		if sample.Entries > 0 && entries >= sample.Entries && n >= sample.People/4 {
			chosen = chosen[:n]
			break
		}
		if len(hidden[user]) == 0 {
			kept[user], hidden[user] = holdOutFifth(kept[user], rng)
		}
		entries += len(x.Histories[user])
	}
	split := Split{Train: x.With(kept)}
	for _, user := range slices.Sorted(slices.Values(chosen)) {
		split.pose(scorer.Person{User: int32(user), History: kept[user]}, hidden[user])
	}
	return split
}

// holdOutPeriod parts every history at the start of the last period. It lists,
// in the given order, who has entries on both sides.
func holdOutPeriod(x *index.Index, order []int) (kept, hidden []index.History, returning []int) {
	start := x.LastPeriod()
	kept, hidden = make([]index.History, len(order)), make([]index.History, len(order))
	for _, user := range order {
		kept[user], hidden[user] = x.Histories[user].Until(start)
		if len(kept[user]) > 0 && len(hidden[user]) > 0 {
			returning = append(returning, user)
		}
	}
	return kept, hidden, returning
}

// holdOutFifth hides about the latest fifth of a history of two or more entries.
// It never parts the items of one moment, such as an order, if there are other
// moments: half an order gives away the rest. Otherwise it draws by lot.
func holdOutFifth(h index.History, rng *rand.Rand) (kept, hidden index.History) {
	fifth := max(1, len(h)/5)
	firsts := make([]int64, len(h))
	for n, entry := range h {
		firsts[n] = entry.First
	}
	slices.Sort(firsts)
	if firsts[0] < firsts[len(h)-1] {
		start, _ := slices.BinarySearch(firsts, firsts[len(h)-fifth])
		return h.Until(firsts[max(start-1, 0)])
	}
	drawn := make([]bool, len(h))
	for _, n := range rng.Perm(len(h))[:fifth] {
		drawn[n] = true
	}
	for n, entry := range h {
		if drawn[n] {
			hidden = append(hidden, entry)
		} else {
			kept = append(kept, entry)
		}
	}
	return kept, hidden
}

func (s *Split) pose(person scorer.Person, hidden index.History) {
	ranking, rating := Ranking{Person: person}, Rating{Person: person}
	for _, entry := range hidden {
		if entry.Wanted() {
			ranking.Wanted = append(ranking.Wanted, entry.Item)
		}
		if entry.Rated {
			rating.Items, rating.Ratings = append(rating.Items, entry.Item), append(rating.Ratings, entry.Rating)
		}
	}
	slices.Sort(ranking.Wanted)
	if len(ranking.Wanted) > 0 {
		s.Rankings = append(s.Rankings, ranking)
	}
	if len(rating.Items) > 0 {
		s.Ratings = append(s.Ratings, rating)
	}
}
