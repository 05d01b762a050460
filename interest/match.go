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
	for id := range m.candidates.ascending() {
		e := &x.entries.all[id]
		if p := m.probability(ID(id), e); p > e.shape.threshold {
			m.matches = append(m.matches, Match{ID(id), p})
		}
	}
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
	matches    []Match

	inputs, scratch []float64
	known           []interval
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
	m.found, m.matches, m.document, m.opinion = m.found[:0], m.matches[:0], nil, nil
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

// probability returns that of an entry, or 0 if it is sure not to pass.
func (m *matcher) probability(id ID, e *entry) float64 {
	m.inputs, m.scratch = sized(m.inputs, len(e.links)), sized(m.scratch, 2*len(e.shape.nodes))
	for i, l := range e.links {
		m.inputs[i] = 0
		if m.present.has(int32(l.feature)) {
			m.inputs[i] = m.values[l.feature]
		}
	}
	if e.deferred && !m.resolve(id, e) {
		return 0
	}
	return e.shape.evaluate(m.inputs, m.scratch)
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
