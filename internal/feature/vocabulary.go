package feature

import (
	"slices"
	"strings"

	"github.com/palate/palate/internal/codec"
)

// A vocabulary numbers the features of a store. Those that were there at loading
// are in the order of their keys, so the numbers do not depend on how the store
// was filled, and a saved vocabulary needs no table built. Later ones follow.
type vocabulary struct {
	keys      []string
	traits    []traits
	sorted    int              // how many keys are in order
	later     map[string]int32 // the rest
	described int              // how many items had features at loading
}

type traits struct {
	nature
	lone   bool // it is weighed as the feature of one item
	weight float32
	halves [2]int32 // of a pair
}

// Features returns the number of features.
func (v *vocabulary) Features() int { return len(v.keys) }

// Kind returns a feature's kind.
func (v *vocabulary) Kind(feature int32) Kind { return v.traits[feature].kind }

// IsMinor reports whether a feature is one item's own, or is more grammar than meaning.
func (v *vocabulary) IsMinor(feature int32) bool {
	t := v.traits[feature]
	return t.lone || t.slight || t.stop
}

func (v *vocabulary) number(key string) int32 {
	if number, ok := slices.BinarySearch(v.keys[:v.sorted], key); ok {
		return int32(number)
	}
	if number, ok := v.later[key]; ok {
		return number
	}
	return None
}

func (v *vocabulary) add(key string, n nature, having int) int32 {
	number := int32(len(v.keys))
	if v.sorted == len(v.keys) && (number == 0 || v.keys[number-1] < key) {
		v.sorted++
	} else {
		put(&v.later, key, number)
	}
	v.keys, v.traits = append(v.keys, key), append(v.traits, traits{nature: n, lone: having < 2, weight: n.weight(having, v.described)})
	return number
}

// find returns the number of each feature of a batch, or [None].
func (v *vocabulary) find(b *Batch) []int32 {
	numbers := make([]int32, len(b.features))
	for feature, f := range b.features {
		numbers[feature] = None
		// Halves come before their pair, and one that is unknown saves the search.
		if len(v.keys) > 0 && (!f.kind.isPair() || numbers[f.halves[0]] != None && numbers[f.halves[1]] != None) {
			numbers[feature] = v.number(b.key(int32(feature)))
		}
	}
	return numbers
}

// admit is [vocabulary.find], but it takes in the features that are missing. It
// leaves out a phrase that only one item has: most are accidents of word order.
func (v *vocabulary) admit(b *Batch) []int32 {
	type newcomer struct {
		key     string
		feature int32
	}
	numbers := v.find(b)
	newcomers := make([]newcomer, 0, len(numbers))
	for feature, f := range b.features {
		if number := numbers[feature]; number != None {
			v.traits[number].stop = v.traits[number].stop || f.stop
		} else if f.items > 1 || f.kind != Phrase {
			newcomers = append(newcomers, newcomer{b.key(int32(feature)), int32(feature)})
		}
	}
	slices.SortFunc(newcomers, func(a, b newcomer) int { return strings.Compare(a.key, b.key) })
	v.keys, v.traits = slices.Grow(v.keys, len(newcomers)), slices.Grow(v.traits, len(newcomers))
	for _, n := range newcomers {
		f := b.features[n.feature]
		numbers[n.feature] = v.add(n.key, f.nature, int(f.items))
	}
	for _, n := range newcomers {
		if f := b.features[n.feature]; f.kind.isPair() {
			v.traits[numbers[n.feature]].halves = [2]int32{numbers[f.halves[0]], numbers[f.halves[1]]}
		}
	}
	return numbers
}

func (v *vocabulary) transfer(c *codec.Codec) {
	codec.Strings(c, &v.keys)
	codec.Slice(c, &v.traits)
	codec.Value(c, &v.sorted)
	codec.Value(c, &v.described)
	for number := v.sorted; c.Loading() && number < len(v.keys); number++ {
		put(&v.later, v.keys[number], int32(number))
	}
}
