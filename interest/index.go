package interest

import (
	"encoding/binary"
	"math"
	"sync"
)

// An ID names a network in an [Index]. IDs are small and dense, and one is given
// out again after it is removed.
type ID int32

// An Index matches an item against many networks at once. It files each under
// inputs without which it cannot pass its threshold, and evaluates only those
// that an item touches. It is safe for concurrent use.
type Index struct {
	analyzer Analyzer
	matchers sync.Pool

	mu       sync.RWMutex
	entries  slots[entry]
	always   bitset // the entries that need no input, such as NOT x
	features features
	shapes   map[string]*shape
	planner  planner
}

// An entry is all that is kept of a network.
type entry struct {
	shape *shape // nil if the entry is free
	links []link // one for each input
	// deferred is set if an input is worked out only for a candidate.
	deferred bool
}

// A link ties one input of an entry to its feature.
type link struct {
	feature featureID
	posting int32 // its place among the feature's postings, or notPosted
}

const notPosted = -1

// A shape is a circuit that entries share. Most interests differ only in their
// words, so a few shapes serve them all and stay in the processor's cache.
type shape struct {
	circuit
	key  string
	uses int
}

// NewIndex returns an empty index for networks compiled with the analyzer.
func NewIndex(a Analyzer) *Index {
	return &Index{
		analyzer: a,
		matchers: sync.Pool{New: func() any { return new(matcher) }},
		features: features{ids: map[inputKey]featureID{}, byCue: map[cue][]featureID{}},
		shapes:   map[string]*shape{},
	}
}

// Len returns the number of networks in the index.
func (x *Index) Len() int {
	x.mu.RLock()
	defer x.mu.RUnlock()
	return x.entries.len()
}

// Add puts a network in the index, which keeps a compact form of it.
func (x *Index) Add(n *Network) ID {
	x.mu.Lock()
	defer x.mu.Unlock()
	e := entry{shape: x.acquireShape(&n.circuit), links: make([]link, len(n.inputs))}
	for i := range n.inputs {
		e.links[i] = link{x.features.acquire(&n.inputs[i]), notPosted}
		e.deferred = e.deferred || n.inputs[i].isDeferred()
	}
	id := ID(x.entries.add(e))
	x.always = x.always.covering(len(x.entries.all))
	anchors, guards := x.planner.plan(&e, &x.features)
	if len(anchors) == 0 {
		x.always.add(int32(id))
	}
	for _, anchor := range anchors {
		p := posting{entry: id}
		for i := range p.guards {
			guard := anchor // which the item is sure to have
			if len(guards) > 0 {
				guard = guards[i%len(guards)]
			}
			p.guards[i] = e.links[guard].feature
		}
		e.links[anchor].posting = x.features.post(e.links[anchor].feature, p)
	}
	return id
}

// Remove takes a network out of the index. An ID that is not in it is ignored.
func (x *Index) Remove(id ID) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if id < 0 || int(id) >= len(x.entries.all) || x.entries.all[id].shape == nil {
		return
	}
	e := x.entries.all[id]
	for _, l := range e.links {
		if l.posting != notPosted {
			x.entries.all[x.features.unpost(l)].relink(l)
		}
		x.features.release(l.feature)
	}
	if e.shape.uses--; e.shape.uses == 0 {
		delete(x.shapes, e.shape.key)
	}
	x.always.remove(int32(id))
	x.entries.remove(int32(id))
}

// relink records that the entry's posting under a feature has moved.
func (e *entry) relink(moved link) {
	for i, l := range e.links {
		if l.feature == moved.feature {
			e.links[i] = moved
			return
		}
	}
}

func (x *Index) acquireShape(c *circuit) *shape {
	key := c.appendKey(make([]byte, 0, 256))
	s := x.shapes[string(key)]
	if s == nil {
		s = &shape{circuit: *c, key: string(key)}
		x.shapes[s.key] = s
	}
	s.uses++
	return s
}

// appendKey appends bytes that only an equal circuit has.
func (c *circuit) appendKey(key []byte) []byte {
	key = binary.LittleEndian.AppendUint64(key, math.Float64bits(c.threshold))
	for _, n := range c.nodes {
		key = binary.AppendUvarint(append(key, byte(n.op)), uint64(n.argument))
		key = binary.AppendUvarint(key, uint64(n.end-n.first))
		for _, e := range c.parents(n) {
			key = binary.AppendUvarint(key, uint64(e.parent))
			key = binary.LittleEndian.AppendUint64(key, math.Float64bits(e.strength))
		}
	}
	return key
}
