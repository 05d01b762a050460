package feature

import (
	"iter"
	"slices"
	"strings"
)

// A Field is the part of an item that a phrase is looked for in.
type Field int

// The fields.
const (
	Anywhere Field = iota // the title, the text or a value
	Title
	Text
)

func (f Field) has(p place) bool {
	return f == Anywhere || f == Title && p == inTitle || f == Text && p == inText
}

// prominence is how much an occurrence says that an item is about a word.
func (p place) prominence() int32 {
	return [8]int32{inText: 1, inTitle: 3, inValue: 1, inLongValue: 1}[p]
}

// A Sought is a phrase in the numbers of one catalogue.
type Sought struct {
	c      *Catalogue
	field  Field
	terms  []int32 // nil if one is unknown
	gapped []bool  // whether a gap comes before each
}

// Seek prepares to find some terms side by side in one field. An empty term stands
// for a gap between two characters.
func (c *Catalogue) Seek(terms []string, field Field) Sought {
	s := Sought{c: c, field: field}
	for n, term := range terms {
		if term == "" {
			continue
		}
		number := c.number(term)
		if number == None {
			return Sought{c: c}
		}
		s.terms, s.gapped = append(s.terms, number), append(s.gapped, n > 0 && terms[n-1] == "")
	}
	return s
}

// Candidates yields the items that may have the phrase, and reports whether they all do.
func (s *Sought) Candidates() (items iter.Seq[int32], certain bool) {
	rarest := int32(None)
	for _, term := range s.terms {
		// A stop word is in no postings.
		if t := s.c.traits[term]; !t.stop && (rarest == None || t.weight > s.c.traits[rarest].weight || t.lone) {
			rarest = term
		}
	}
	if rarest == None && len(s.terms) > 0 {
		return slices.Values(upTo(s.c.Len())), false
	}
	return func(yield func(int32) bool) {
		for item := range s.c.Having(rarest) {
			if !yield(item) {
				return
			}
		}
	}, len(s.terms) == 1 && s.field == Anywhere
}

// Prominence returns how often an item has the phrase, once in its title counting
// as three. [Size.Peak] is in the same terms.
func (s *Sought) Prominence(item int32) (sum int32) {
	if len(s.terms) == 0 || int(item) >= len(s.c.wordings) {
		return 0
	}
	wording := s.c.wordings[item]
	for n := 0; n+len(s.terms) <= len(wording); n++ {
		if m := wording[n]; s.c.termOf(m) == s.terms[0] && s.field.has(m.place()) && s.goesOn(wording[n:]) {
			sum += m.place().prominence()
		}
	}
	return sum
}

func (s *Sought) goesOn(wording []mention) bool {
	for n := 1; n < len(s.terms); n++ {
		m := wording[n]
		if s.c.termOf(m) != s.terms[n] || m.is(opens) {
			return false
		}
		if gap := s.c.Kind(s.terms[n-1]) == Character && s.c.Kind(s.terms[n]) == Character && !m.is(paired); gap != s.gapped[n] {
			return false
		}
	}
	return true
}

// Value returns the feature of an attribute's value, both folded, or [None].
func (v *vocabulary) Value(attribute, value string) int32 {
	return v.number(valueKey(attribute, value))
}

// Values yields the feature and the folded text of each value of a folded attribute.
func (v *vocabulary) Values(attribute string) iter.Seq2[int32, string] {
	prefix := valueKey(attribute, "")
	return func(yield func(int32, string) bool) {
		first, _ := slices.BinarySearch(v.keys[:v.sorted], prefix)
		for feature := first; feature < len(v.keys); feature++ {
			value, ok := strings.CutPrefix(v.keys[feature], prefix)
			if ok && !yield(int32(feature), value) {
				return
			}
			if !ok && feature < v.sorted {
				feature = v.sorted - 1 // the later ones are in no order
			}
		}
	}
}

// Attributes returns the folded name of every attribute, in order.
func (v *vocabulary) Attributes() (names []string) {
	for feature, key := range v.keys {
		if v.traits[feature].kind == Value {
			if name, _ := splitValue(key); len(names) == 0 || names[len(names)-1] != name {
				names = append(names, name)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// Words returns a word or pair as an item writes it. For a value, it returns the
// folded attribute and value. It returns nothing for a range, or a word that is mostly
// part of a value.
func (c *Catalogue) Words(feature int32) (attribute, words string) {
	t := c.traits[feature]
	switch t.kind {
	case Range:
		return "", ""
	case Value:
		return splitValue(c.keys[feature])
	default:
	}
	// The commonest spelling among a few items is nearly always the usual one.
	const sample = 16
	uses, seen := map[string]int{}, 0
	for item := range c.Having(feature) {
		spelled := c.spellingIn(item, feature)
		if uses[spelled]++; uses[spelled] > uses[words] || uses[spelled] == uses[words] && spelled > words {
			words = spelled
		}
		if seen++; seen == sample {
			break
		}
	}
	return "", words
}

func (c *Catalogue) spellingIn(item, feature int32) string {
	t, wording := c.traits[feature], c.wordings[item]
	for n, m := range slices.Backward(wording) { // the text, which is in the usual case, follows the title
		switch {
		case m.place() == inValue: // the value says it better
		case c.termOf(m) == feature:
			return c.written[m.spelling()]
		case t.kind.isPair() && m.is(paired) && t.halves == [2]int32{c.termOf(wording[n-1]), c.termOf(m)}:
			if t.kind == Bigram {
				return c.written[wording[n-1].spelling()] + c.written[m.spelling()]
			}
			return c.written[wording[n-1].spelling()] + " " + c.written[m.spelling()]
		}
	}
	return ""
}
