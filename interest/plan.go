package interest

import (
	"cmp"
	"slices"
)

// A planner chooses the inputs that an entry is filed under.
//
// A cover is a set of inputs of which an item must have one to pass. The bounds
// of the circuit decide what is a cover, so the choice is sound for every kind of
// node, strength and threshold.
type planner struct {
	circuit *circuit
	// These are kept from one entry to the next.
	frequencies   []int
	inputs        []interval
	scratch       []float64
	first, second []int32
}

// plan returns the rarest cover that it finds, or none if there is none, and a
// second cover if there is one that fits in a posting. Both hold places among the
// entry's inputs, and last until the next call.
func (p *planner) plan(e *entry, fs *features) (anchors, guards []int32) {
	p.circuit = &e.shape.circuit
	p.frequencies, p.inputs = sized(p.frequencies, len(e.links)), sized(p.inputs, len(e.links))
	p.scratch = sized(p.scratch, 2*len(p.circuit.nodes))
	p.first = p.first[:0]
	for i, l := range e.links {
		if f := &fs.all[l.feature]; f.input.Kind != Scorer {
			p.frequencies[i] = f.frequency()
			p.first = append(p.first, int32(i))
		}
	}
	slices.SortFunc(p.first, func(a, b int32) int {
		return cmp.Or(cmp.Compare(p.frequencies[b], p.frequencies[a]), cmp.Compare(a, b))
	})
	p.second = append(p.second[:0], p.first...)

	isDeferred := func(i int32) bool { return fs.all[e.links[i].feature].input.isDeferred() }
	anchors = p.cover(p.first)
	guards = p.cover(slices.DeleteFunc(p.second, func(i int32) bool { return p.inputs[i] != unknown() || isDeferred(i) }))
	if len(guards) > 0 && p.total(guards) < p.total(anchors) {
		anchors, guards = guards, anchors
	}
	if len(guards) > maxGuards || slices.ContainsFunc(guards, isDeferred) {
		guards = nil
	}
	return anchors, guards
}

// frequency guesses how common a feature is among items. What many interests ask
// for is usually common, and a wrong guess costs only the check of a guard.
func (f *feature) frequency() int {
	const ofComparison, wordOverPhrase = 1 << 30, 4
	switch {
	case f.input.Kind == Comparison:
		return ofComparison
	case len(f.input.Terms) > 1:
		return f.uses
	}
	return wordOverPhrase * f.uses
}

func (p *planner) total(inputs []int32) (sum int64) {
	for _, i := range inputs {
		sum += int64(p.frequencies[i])
	}
	return sum
}

// cover whittles candidates down to a cover, in place, trying to do without the
// earliest first. It leaves the inputs outside the cover unknown.
func (p *planner) cover(candidates []int32) []int32 {
	for i := range p.inputs {
		p.inputs[i] = unknown()
	}
	for _, i := range candidates {
		p.inputs[i] = interval{}
	}
	if len(candidates) == 0 || p.mayPass() {
		return nil
	}
	// Each try evaluates the circuit, so a huge one keeps a larger cover.
	const work = 1 << 20
	tries := work / len(p.circuit.nodes)
	cover := candidates[:0]
	for n, i := range candidates {
		isOnlyHope := len(cover) == 0 && n == len(candidates)-1
		if n < tries && !isOnlyHope {
			if p.inputs[i] = unknown(); !p.mayPass() {
				continue
			}
			p.inputs[i] = interval{}
		}
		cover = append(cover, i)
	}
	return cover
}

func (p *planner) mayPass() bool { return p.circuit.mayPass(p.circuit.bound(p.inputs, p.scratch)) }
