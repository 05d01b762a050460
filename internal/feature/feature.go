// Package feature turns what items say into sparse vectors, once for all that
// reads them.
//
// A [Batch] finds the features of some items. A [Catalogue] is made from the
// batch of a whole store: it numbers and weighs the features, finds topics, and
// keeps the items' vectors on a [Shelf]. Later batches are weighed by it, so a
// new item has a vector at once.
package feature

import (
	"math"
	"slices"
)

// A Kind is a sort of feature.
type Kind uint8

// The kinds of feature.
const (
	Word      Kind = iota // or an emoji
	Number                // in running text
	Character             // of a script that is written without spaces
	Phrase                // two words side by side
	Bigram                // two characters side by side
	Value                 // of an attribute
	Range                 // of the numbers or dates of an attribute
)

func (k Kind) isPair() bool { return k == Phrase || k == Bigram }

// None is the number of no feature.
const None = -1

// A nature is what can be told of a feature without counting.
type nature struct {
	kind   Kind
	slight bool // it is more grammar than meaning
	stop   bool // some spelling of it is a stop word
}

// weight is how much a feature that some of a store's items have says of each.
// It is the inverse document frequency, sharpened and scaled by its nature.
func (n nature) weight(having, items int) float32 {
	having = max(having, 1)
	weight := math.Pow(1+math.Log(float64(max(items, having)+1)/float64(having+1)), 1.3)
	if having == 1 {
		// In a large store it is likely to stay alone, and would drown the features that link items.
		weight *= 0.3 + 0.7/(1+float64(items)/100)
	}
	if n.slight {
		weight *= 0.3
	}
	switch n.kind {
	case Number, Phrase:
		weight *= 0.35
	case Range:
		weight *= 0.7
	case Value:
		weight *= 1.2
	case Word, Character, Bigram:
	}
	return float32(weight)
}

// damp makes each repeat of a feature count for less than the one before.
func damp(count float32) float32 {
	if count <= 1 {
		return count
	}
	return 1 + float32(math.Log(float64(count)))
}

// push is append that doubles the room when it runs out. On a large slice, append
// would copy five times as much.
func push[T any](s []T, value T) []T {
	if len(s) == cap(s) {
		s = slices.Grow(s, len(s))
	}
	return append(s, value)
}

func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}
