package interest

import "slices"

type featureID int32

// A feature is an input that the networks of an index share.
type feature struct {
	postings []posting
	uses     int
	input    Input
}

// A posting files an entry under a feature.
type posting struct {
	entry ID
	// The entry also needs one of these. To check that here costs far less than
	// to fetch the entry.
	guards [maxGuards]featureID
}

const maxGuards = 3

// features are the distinct inputs of an index.
type features struct {
	slots[feature]
	ids   map[inputKey]featureID
	byCue map[cue][]featureID
}

// A cue is something that a document must have to satisfy an input: a term, two
// consecutive terms, an attribute, or an attribute and its value. Cues of
// different sorts may coincide, which only costs a look.
type cue struct{ first, second string }

func (in *Input) cue() cue {
	switch {
	case len(in.Terms) > 1:
		return cue{in.Terms[0], in.Terms[1]}
	case len(in.Terms) == 1:
		return cue{first: in.Terms[0]}
	case in.Exact():
		return cue{in.Name, in.Value}
	case in.Kind == Value:
		return cue{in.Name, in.quantity.rough()}
	}
	return cue{first: in.Name}
}

// cues calls visit with every cue that the document has, some more than once.
func (d *Document) cues(visit func(cue)) {
	for i, term := range d.terms {
		if term == fieldEnd {
			continue
		}
		if d.previous[i] == 0 {
			visit(cue{first: term})
		}
		if next := d.terms[i+1]; next != fieldEnd {
			visit(cue{term, next})
		}
	}
	for name, values := range d.attributes {
		visit(cue{first: name})
		for _, v := range values {
			visit(cue{name, v.text})
			if v.quantity.kind != notQuantity {
				visit(cue{name, v.quantity.rough()})
			}
		}
	}
}

// isDeferred reports whether the input is worked out only when a candidate needs
// it. All the comparisons of an attribute share a cue, so one is listed under it
// only while it has postings.
func (in *Input) isDeferred() bool { return in.Kind == Comparison || in.Kind == Scorer }

// acquire returns the feature for an input, and counts a use of it.
func (fs *features) acquire(in *Input) featureID {
	id, ok := fs.ids[in.key()]
	if !ok {
		id = featureID(fs.add(feature{input: in.detached()}))
		fs.ids[fs.all[id].input.key()] = id
		if !in.isDeferred() {
			fs.list(id)
		}
	}
	fs.all[id].uses++
	return id
}

// release undoes acquire, and forgets a feature that is no longer used.
func (fs *features) release(id featureID) {
	f := &fs.all[id]
	if f.uses--; f.uses > 0 {
		return
	}
	if !f.input.isDeferred() {
		fs.unlist(id)
	}
	delete(fs.ids, f.input.key())
	fs.remove(int32(id))
}

func (fs *features) list(id featureID) {
	c := fs.all[id].input.cue()
	fs.byCue[c] = append(fs.byCue[c], id)
}

func (fs *features) unlist(id featureID) {
	c := fs.all[id].input.cue()
	if listed := fs.byCue[c]; len(listed) > 1 {
		fs.byCue[c] = swapOut(listed, slices.Index(listed, id))
	} else {
		delete(fs.byCue, c)
	}
}

// post returns the place of the new posting.
func (fs *features) post(id featureID, p posting) int32 {
	f := &fs.all[id]
	if len(f.postings) == 0 && f.input.isDeferred() {
		fs.list(id)
	}
	f.postings = append(f.postings, p)
	return int32(len(f.postings) - 1)
}

// unpost removes a posting, and returns the entry whose posting takes its place.
func (fs *features) unpost(l link) ID {
	f := &fs.all[l.feature]
	last := f.postings[len(f.postings)-1]
	f.postings = swapOut(f.postings, int(l.posting))
	if len(f.postings) == 0 && f.input.isDeferred() {
		fs.unlist(l.feature)
	}
	return last.entry
}
