package interest

import "strings"

// An InputKind is a sort of [Input].
type InputKind uint8

// The kinds of input.
const (
	Words      InputKind = iota // nasa, "interest rates", title:nasa
	About                       // about(nasa)
	Value                       // genre:comedy
	Comparison                  // price < 800
	Scorer                      // @content
)

// The names that mean more than an attribute of the item.
const (
	titleField         = "title"
	textField          = "text"
	idAttribute        = "id"
	publishedAttribute = "published"
)

// An Input is a leaf of a network: one question to ask of an item.
type Input struct {
	Kind InputKind
	// Text is the input as a person would write it.
	Text string
	// Name is folded. It is the attribute of a Value or Comparison; "", "title"
	// or "text" for Words and About; or the scorer.
	Name string
	// Terms are the consecutive terms of Words and About. An empty one stands
	// for a gap between two characters.
	Terms []string
	// Value is what a Value or Comparison compares with. It is folded and trimmed,
	// unless it is an id.
	Value string

	relation relation
	quantity quantity // Value as a number or date, if it is one
}

// A relation is the set of outcomes that satisfy a comparison.
type relation uint8

const (
	less relation = 1 << iota
	equal
	greater
)

func (r relation) String() string {
	return [...]string{less: "<", less | equal: "<=", equal: "=", greater | equal: ">=", greater: ">", less | greater: "!="}[r]
}

// Accepts reports whether one value of the attribute, as written or folded,
// satisfies a Value or Comparison. An id must be given as written.
func (in *Input) Accepts(value string) bool {
	if in.Kind != Value && in.Kind != Comparison {
		return false
	}
	v := attributeValue{text: canonical(in.Name, value)}
	if !in.Exact() {
		v.quantity = parseQuantity(v.text)
	}
	return in.accepts(v)
}

// Exact reports whether the input is a Value that only an equal folded value
// satisfies, because it is neither a number nor a date.
func (in *Input) Exact() bool { return in.Kind == Value && in.quantity.kind == notQuantity }

func (in *Input) accepts(v attributeValue) bool {
	if in.Exact() {
		return v.text == in.Value
	}
	return v.quantity.compare(in.quantity)&in.relation != 0
}

// An attributeValue is one value of an attribute, ready to compare.
type attributeValue struct {
	text     string
	quantity quantity
}

func readValue(attribute, written string) attributeValue {
	v := attributeValue{text: canonical(attribute, written)}
	if attribute != idAttribute {
		v.quantity = parseQuantity(v.text)
	}
	return v
}

func canonical(attribute, value string) string {
	if attribute == idAttribute {
		return value
	}
	return fold(value)
}

// An inputKey is equal for inputs that ask the same question.
type inputKey struct {
	kind          InputKind
	relation      relation
	name, subject string
}

func (in *Input) key() inputKey {
	key := inputKey{in.Kind, in.relation, in.Name, in.Value}
	if len(in.Terms) > 0 {
		key.subject = strings.Join(in.Terms, "\x00")
	}
	return key
}

// detached returns the input without its Text, and sharing no memory with the
// expression that it came from.
func (in *Input) detached() Input {
	out := *in
	out.Text, out.Name, out.Value = "", strings.Clone(in.Name), strings.Clone(in.Value)
	out.Terms = make([]string, len(in.Terms))
	for i, term := range in.Terms {
		out.Terms[i] = strings.Clone(term)
	}
	return out
}
