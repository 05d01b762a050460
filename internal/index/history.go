package index

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/palate/palate"
	"github.com/palate/palate/internal/store"
)

// The times of entries that are before and after all others.
const (
	NoTime  = math.MinInt64 // its events have no time
	JustNow = math.MaxInt64 // it was picked for one request, and is not stored
)

// An Entry sums up all that one person did with one item.
type Entry struct {
	First, Time int64 // of the earliest and the latest event, in Unix microseconds
	Item        int32
	Strength    float32 // from −1, wholly against, to 1, wholly for
	Rating      float32 // the latest, if Rated
	Rated       bool
	kind        store.Kind
}

// Kind returns the kind of event that did most to set the entry's strength.
func (e Entry) Kind() palate.Kind { return e.kind.Name() }

// Wanted reports whether recommending the item would have been a success.
func (e Entry) Wanted() bool {
	if e.Kind() == palate.Rate {
		return e.Strength >= wantedRating
	}
	return e.Strength > 0
}

// A History has one entry for each item that a person has met, latest first.
// The order of entries with equal times means nothing.
type History []Entry

// Picking returns a copy of h in which the person has just picked some items,
// as a visitor or a shopper with a cart has.
func (h History) Picking(items []int32) History {
	items = slices.Compact(slices.Sorted(slices.Values(items)))
	like := store.Kind(slices.Index(palate.Kinds(), palate.Like))
	picked := make(History, 0, len(items)+len(h))
	for _, item := range items {
		picked = append(picked, Entry{First: JustNow, Time: JustNow, Item: item, Strength: 1, kind: like})
	}
	for _, entry := range h {
		if _, again := slices.BinarySearch(items, entry.Item); !again {
			picked = append(picked, entry)
		}
	}
	return picked
}

// Until parts the history as it stood at a time from the items first met later.
// An item that was met again later goes back to its first time.
func (h History) Until(time int64) (before, after History) {
	if len(h) == 0 || h[0].Time <= time {
		return h, nil
	}
	for _, entry := range h {
		if entry.First > time {
			after = append(after, entry)
			continue
		}
		if entry.Time > time {
			entry.Time = entry.First
		}
		before = append(before, entry)
	}
	before.sort()
	return before, after
}

// Find returns the place of an item's entry, or −1.
func (h History) Find(item int32) int {
	return slices.IndexFunc(h, func(e Entry) bool { return e.Item == item })
}

// Favours reports whether the history is for any item.
func (h History) Favours() bool {
	return slices.ContainsFunc(h, func(e Entry) bool { return e.Strength > 0 })
}

// Opposes reports whether the history is against any item.
func (h History) Opposes() bool {
	return slices.ContainsFunc(h, func(e Entry) bool { return e.Strength < 0 })
}

// Ages yields the place of each entry and its age: the number of entries that
// came after it. A favoured entry is aged only by other favoured ones, so that a
// run of dismissals cannot push a person's likes into the past. Entries with one
// time share their mean age.
func (h History) Ages() iter.Seq2[int, float32] {
	return func(yield func(int, float32) bool) {
		later := 0 // favoured entries
		for start, end := 0, 0; start < len(h); start = end {
			favoured := 0
			for ; end < len(h) && h[end].Time == h[start].Time; end++ {
				if h[end].Strength > 0 {
					favoured++
				}
			}
			for n := start; n < end; n++ {
				age := float32(start+end-1) / 2
				if h[n].Strength > 0 {
					age = float32(later) + float32(favoured-1)/2
				}
				if !yield(n, age) {
					return
				}
			}
			later += favoured
		}
	}
}

func (h History) sort() { slices.SortFunc(h, latestFirst) }

func latestFirst(a, b Entry) int {
	return cmp.Or(cmp.Compare(b.Time, a.Time), cmp.Compare(a.Item, b.Item))
}

// changesSince counts the entries that an earlier history lacks, or has otherwise.
func (h History) changesSince(earlier History) (changes int) {
	for _, entry := range h {
		for len(earlier) > 0 && latestFirst(earlier[0], entry) < 0 {
			earlier = earlier[1:]
		}
		if len(earlier) == 0 || earlier[0] != entry {
			changes++
		}
	}
	return changes
}
