package interest

import "github.com/palate/palate"

// A Match is a network that an item passes.
type Match struct {
	ID          ID
	Probability float64
}

// Match returns the networks whose probability for the item is above their
// threshold, in ascending order of ID: exactly what evaluating each would give.
//
// It asks opinion for the value of a scorer only if the answer could matter, and
// takes 0 if opinion is nil. The function must not call the index.
func (x *Index) Match(item *palate.Item, opinion func(id ID, scorer string) float64) []Match {
	d := NewDocument(item, x.analyzer)
	x.mu.RLock()
	defer x.mu.RUnlock()
	m := x.matchers.Get().(*matcher)
	m.start(x, d, opinion)
	d.cues(m.follow)
	m.gather()
	m.fetch(x.entries.all)
	m.evaluate()
	matches := append([]Match(nil), m.matches...)
	m.finish()
	x.matchers.Put(m)
	return matches
}

// A matcher is the state of one call of Match.
type matcher struct {
	features *features
	document *Document
	opinion  func(ID, string) float64

	checked    bitset      // the first feature of each cue that has been followed
	found      []featureID // the features that the document has
	present    bitset      // the same, as a set
	values     []float64   // of the features that are present
	candidates bitset
	fetched    []candidate
	asked      []featureID // the inputs of each of those in turn
	matches    []Match

	inputs, scratch []float64
	known           []interval
}

type candidate struct {
	id ID
	entry
}

func (m *matcher) start(x *Index, d *Document, opinion func(ID, string) float64) {
	m.features, m.document, m.opinion = &x.features, d, opinion
	size := len(x.features.all)
	m.checked, m.present = m.checked.covering(size), m.present.covering(size)
	m.values = sized(m.values, cap(x.features.all))
	m.candidates = append(m.candidates[:0], x.always...)
}

func (m *matcher) finish() {
	clear(m.checked)
	clear(m.present)
	m.found, m.fetched, m.asked, m.matches = m.found[:0], m.fetched[:0], m.asked[:0], m.matches[:0]
	m.document, m.opinion = nil, nil
}

// follow works out the features that a cue leads to.
func (m *matcher) follow(c cue) {
	listed := m.features.byCue[c]
	if len(listed) == 0 || m.checked.has(int32(listed[0])) {
		return
	}
	m.checked.add(int32(listed[0]))
	for _, id := range listed {
		if value := m.document.Value(&m.features.all[id].input); value > 0 {
			m.values[id], m.found = value, append(m.found, id)
			m.present.add(int32(id))
		}
	}
}

// gather makes candidates of the entries that have an anchor and a guard.
func (m *matcher) gather() {
	present, candidates := m.present, m.candidates
	for _, id := range m.found {
		for _, p := range m.features.all[id].postings {
			if present.has(int32(p.guards[0])) || present.has(int32(p.guards[1])) || present.has(int32(p.guards[2])) {
				candidates.add(int32(p.entry))
			}
		}
	}
}

// fetch copies out the candidates and their features. In loops this
// short, the processor waits for many cache misses at once.
func (m *matcher) fetch(entries []entry) {
	for id := range m.candidates.ascending() {
		m.fetched = append(m.fetched, candidate{ID(id), entries[id]})
	}
	for i := range m.fetched {
		for _, l := range m.fetched[i].links {
			m.asked = append(m.asked, l.feature)
		}
	}
}

func (m *matcher) evaluate() {
	asked := m.asked
	for i := range m.fetched {
		c := &m.fetched[i]
		m.inputs, m.scratch = sized(m.inputs, len(c.links)), sized(m.scratch, 2*len(c.shape.nodes))
		for j, id := range asked[:len(c.links)] {
			if m.inputs[j] = 0; m.present.has(int32(id)) {
				m.inputs[j] = m.values[id]
			}
		}
		asked = asked[len(c.links):]
		if c.deferred && !m.resolve(c.id, &c.entry) {
			continue
		}
		if p := c.shape.evaluate(m.inputs, m.scratch); p > c.shape.threshold {
			m.matches = append(m.matches, Match{c.id, p})
		}
	}
}

// resolve works out an entry's deferred inputs, and reports whether it may pass.
func (m *matcher) resolve(id ID, e *entry) bool {
	m.known = sized(m.known, len(e.links))
	for i, l := range e.links {
		in := &m.features.all[l.feature].input
		if in.Kind == Comparison {
			m.inputs[i] = m.document.Value(in)
		}
		m.known[i] = interval{m.inputs[i], m.inputs[i]}
		if in.Kind == Scorer && m.opinion != nil {
			m.known[i] = unknown()
		}
	}
	for i, l := range e.links {
		if m.known[i] != unknown() {
			continue
		}
		bounds := e.shape.bound(m.known, m.scratch)
		if !e.shape.mayPass(bounds) {
			return false
		}
		if bounds.low == bounds.high {
			break
		}
		m.inputs[i] = unit(m.opinion(id, m.features.all[l.feature].input.Name))
		m.known[i] = interval{m.inputs[i], m.inputs[i]}
	}
	return true
}
