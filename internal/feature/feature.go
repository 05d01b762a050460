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

// OfAttribute reports whether features of the kind are had, and not mentioned.
func (k Kind) OfAttribute() bool { return k >= Value }

// None is the number of no feature.
const None = -1

// A place is where a feature stands in an item.
type place uint8

const (
	inText place = iota
	inTitle
	asValue
	inValue // a word of a value, which the value itself speaks for
)

// times returns how many times a feature counts for standing there.
func (p place) times() float32 {
	return [...]float32{inText: 1, inTitle: 3, asValue: 3, inValue: 0.5}[p]
}

// weight is how much a feature that some of a store's items have says of each.
// It is the inverse document frequency, sharpened and scaled by kind.
func (k Kind) weight(having, items int) float32 {
	weight := math.Pow(1+math.Log(float64(items+1)/float64(having+1)), 1.3)
	if having < 2 {
		weight *= 0.3 // it links the item to no other, and at full weight would drown those that do
	}
	switch k {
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
