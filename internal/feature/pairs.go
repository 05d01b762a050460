package feature

// findPairs returns the pair that each mention ends, or 0, and how many end one.
//
// Most pairs occur once, and a hash table of them all would miss the cache at every
// word. So it takes them in the order of their first halves, and tells apart those
// with one first half by a table of the second.
func (b *Batch) findPairs(lone bool) (pairs []int32, count int) {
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
			second := b.featureOf(b.mentions[at])
			p := &partners[second]
			if p.pair == 0 && (lone || p.times > 1 || b.features[first].kind == Character) {
				p.pair = b.newPair(int32(first), second)
			}
			if pairs[at] = p.pair; p.pair != 0 {
				count++
			}
		}
		start = end
	}
	return pairs, count
}

// pairsByFirstHalf sorts the mentions that end a pair by counting. It returns
// their positions, and where those that follow each feature end.
func (b *Batch) pairsByFirstHalf() (positions []uint32, ends []int) {
	next := make([]int, len(b.features)+1)
	for at, m := range b.mentions {
		if m.is(paired) {
			next[b.featureOf(b.mentions[at-1])+1]++
		}
	}
	for feature := range b.features {
		next[feature+1] += next[feature]
	}
	positions = make([]uint32, next[len(b.features)])
	for at, m := range b.mentions {
		if m.is(paired) {
			first := b.featureOf(b.mentions[at-1])
			positions[next[first]] = uint32(at)
			next[first]++
		}
	}
	return positions, next[:len(b.features)]
}
