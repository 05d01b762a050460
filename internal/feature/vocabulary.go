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
	keys, forms []string
	traits      []traits
	sorted      int              // how many keys are in order
	later       map[string]int32 // the rest
	described   int              // how many items had features at loading
}

type traits struct {
	weight float32
	halves [2]int32
	kind   Kind
}

// Features returns the number of features.
func (v *vocabulary) Features() int { return len(v.keys) }

// Form returns a feature as a person would write it: "interest rates", "利率",
// "genre Comedy" or "price 10 to 25".
func (v *vocabulary) Form(feature int32) string { return v.forms[feature] }

// Kind returns a feature's kind.
func (v *vocabulary) Kind(feature int32) Kind { return v.traits[feature].kind }

// Attribute returns the folded name of the attribute that a value or range is of.
func (v *vocabulary) Attribute(feature int32) string {
	attribute, _ := splitValue(v.keys[feature])
	return attribute
}

// Halves returns the first two words or characters of a feature that is made of
// them, with [None] for any that it lacks.
func (v *vocabulary) Halves(feature int32) [2]int32 { return v.traits[feature].halves }

func (v *vocabulary) number(key string) int32 {
	if number, ok := slices.BinarySearch(v.keys[:v.sorted], key); ok {
		return int32(number)
	}
	if number, ok := v.later[key]; ok {
		return number
	}
	return None
}

func (v *vocabulary) add(key, form string, kind Kind, having int) int32 {
	number := int32(len(v.keys))
	if v.sorted == len(v.keys) && (number == 0 || v.keys[number-1] < key) {
		v.sorted++
	} else {
		put(&v.later, key, number)
	}
	v.keys, v.forms = append(v.keys, key), append(v.forms, form)
	v.traits = append(v.traits, traits{kind.weight(having, max(having, v.described)), [2]int32{None, None}, kind})
	return number
}

// find returns the number of each feature of a batch, or [None].
func (v *vocabulary) find(b *Batch) []int32 {
	numbers := make([]int32, len(b.features))
	for feature, f := range b.features {
		numbers[feature] = None
		if f.items > 0 && v.mayHave(f, numbers) {
			numbers[feature] = v.number(b.key(int32(feature)))
		}
	}
	return numbers
}

// mayHave saves the search for a pair with an unknown half. Halves come before their pair.
func (v *vocabulary) mayHave(f found, numbers []int32) bool {
	return len(v.keys) > 0 && (f.kind != Phrase && f.kind != Bigram || numbers[f.halves[0]] != None && numbers[f.halves[1]] != None)
}

// admit is [vocabulary.find], but it takes in the features that are missing. It
// leaves out a phrase that only one item has: most are accidents of word order.
func (v *vocabulary) admit(b *Batch) []int32 {
	type newcomer struct {
		key     string
		feature int32
	}
	numbers := v.find(b)
	var newcomers []newcomer
	for feature, f := range b.features {
		if numbers[feature] == None && (f.items > 1 || f.items == 1 && f.kind != Phrase) {
			newcomers = append(newcomers, newcomer{b.key(int32(feature)), int32(feature)})
		}
	}
	slices.SortFunc(newcomers, func(a, b newcomer) int { return strings.Compare(a.key, b.key) })
	v.keys, v.forms, v.traits = slices.Grow(v.keys, len(newcomers)), slices.Grow(v.forms, len(newcomers)), slices.Grow(v.traits, len(newcomers))
	for _, n := range newcomers {
		f := b.features[n.feature]
		numbers[n.feature] = v.add(n.key, b.form(n.feature), f.kind, int(f.items))
	}
	for _, n := range newcomers {
		for side, half := range b.features[n.feature].halves {
			if half != None {
				v.traits[numbers[n.feature]].halves[side] = numbers[half]
			}
		}
	}
	return numbers
}

func (v *vocabulary) transfer(c *codec.Codec) {
	codec.Strings(c, &v.keys)
	codec.Strings(c, &v.forms)
	codec.Slice(c, &v.traits)
	codec.Value(c, &v.sorted)
	codec.Value(c, &v.described)
	for number := v.sorted; c.Loading() && number < len(v.keys); number++ {
		put(&v.later, v.keys[number], int32(number))
	}
}
