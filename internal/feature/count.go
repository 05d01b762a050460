package feature

import (
	"cmp"
	"strings"

	"github.com/palate/palate/internal/linalg"
)

// count returns how often each item has each feature, and leaves the batch with
// its lexicon complete. A phrase that occurs once is left out unless lone is set.
func (b *Batch) count(lone bool) linalg.Sparse {
	pairs, paired := b.findPairs(lone)
	counts := linalg.NewSparse(len(b.features), len(b.mentions)+paired)
	places := make([]int32, len(b.features)) // in the last row that had each
	var row linalg.Vector
	add := func(feature int32, times float32) {
		if place := places[feature]; int(place) < len(row.Index) && row.Index[place] == feature {
			row.Values[place] += times
			return
		}
		places[feature] = int32(len(row.Index))
		b.features[feature].items++
		row.Append(feature, times)
	}
	next := 0
	for _, end := range b.ends {
		for ; next < end; next++ {
			m := b.mentions[next]
			add(b.featureOf(m), m.place().times())
			if pairs[next] != 0 {
				add(pairs[next], m.place().times())
			}
		}
		counts.AppendRow(row)
		row.Clear()
	}
	b.mentions = nil
	b.chooseForms()
	return counts
}

// findPairs returns the pair that each mention ends, or 0, and how many end one.
//
// Most pairs occur once, and a hash table of them all would miss the cache at every
// word. So it takes them in the order of their first halves, and tells apart those
// with one first half by a table of the second.
func (b *Batch) findPairs(lone bool) (pairs []int32, paired int) {
	type partner struct{ first, times, pair int32 } // first is one more than a feature
	positions, ends := b.pairsByFirstHalf()
	pairs, partners, start := make([]int32, len(b.mentions)), make([]partner, len(ends)), 0
	for first, end := range ends {
		for _, at := range positions[start:end] {
			p := &partners[b.featureOf(b.mentions[at])]
			if p.first != int32(first+1) {
				*p = partner{first: int32(first + 1)}
			}
			p.times++
		}
		for _, at := range positions[start:end] {
			if p := &partners[b.featureOf(b.mentions[at])]; lone || p.times > 1 || b.features[first].kind == Character {
				p.pair = b.notePair(p.pair, b.mentions[at-1], b.mentions[at])
				pairs[at] = p.pair
				paired++
			}
		}
		start = end
	}
	return pairs, paired
}

// pairsByFirstHalf sorts the mentions that end a pair by counting. It returns
// their positions, and where those that follow each feature end.
func (b *Batch) pairsByFirstHalf() (positions []uint32, ends []int) {
	next := make([]int, len(b.features)+1)
	for at, m := range b.mentions {
		if m.paired() {
			next[b.featureOf(b.mentions[at-1])+1]++
		}
	}
	for feature := range b.features {
		next[feature+1] += next[feature]
	}
	positions = make([]uint32, next[len(b.features)])
	for at, m := range b.mentions {
		if m.paired() {
			first := b.featureOf(b.mentions[at-1])
			positions[next[first]] = uint32(at)
			next[first]++
		}
	}
	return positions, next[:len(b.features)]
}

// notePair makes a pair if it is given 0. A pair keeps the greatest of its
// spellings, which does not depend on the order of the items, and favours
// "interest rates" over "Interest Rate".
func (b *Batch) notePair(pair int32, first, second mention) int32 {
	spelled := [2]int32{first.spelling(), second.spelling()}
	if pair == 0 {
		f := found{kind: Phrase, halves: [2]int32{b.featureOf(first), b.featureOf(second)}, spelled: spelled}
		if b.features[f.halves[0]].kind == Character {
			f.kind = Bigram
		}
		b.features = push(b.features, f)
		return int32(len(b.features) - 1)
	}
	compare := func(side int) int {
		return strings.Compare(b.spellings[spelled[side]].text, b.spellings[b.features[pair].spelled[side]].text)
	}
	if kept := &b.features[pair].spelled; *kept != spelled && cmp.Or(compare(0), compare(1)) > 0 {
		*kept = spelled
	}
	return pair
}
