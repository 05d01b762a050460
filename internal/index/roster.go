package index

import (
	"cmp"
	"slices"
	"strings"

	"github.com/palate/palate/internal/codec"
	"github.com/palate/palate/internal/linalg"
	"github.com/palate/palate/internal/store"
)

// None is the number of a person or item that the index does not have.
const None = -1

// A Roster numbers people or items from 0.
//
// Those that were there at loading are numbered in the order of their ids. So
// two stores with the same content give the same models and break ties alike,
// however they were filled. Later arrivals follow.
type Roster struct {
	ids    []string
	sorted int              // how many ids are in order
	later  map[string]int32 // the rest
	byKey  []int32          // one more than the number for each store key, or 0
}

// Len returns the size of the roster.
func (r *Roster) Len() int { return len(r.ids) }

// ID returns the id that has a number.
func (r *Roster) ID(number int32) string { return r.ids[number] }

// IDs returns every id, in order.
func (r *Roster) IDs() []string { return slices.SortedFunc(slices.Values(r.ids), compareIDs) }

// Number returns the number of an id, or [None].
func (r *Roster) Number(id string) int32 {
	if number, ok := slices.BinarySearchFunc(r.ids[:r.sorted], id, compareIDs); ok {
		return int32(number)
	}
	if number, ok := r.later[id]; ok {
		return number
	}
	return None
}

func (r *Roster) numberOfKey(key store.Key) int32 {
	if int(key) >= len(r.byKey) {
		return None
	}
	return r.byKey[key] - 1
}

// admit returns the number of a key, and gives it one if it is new.
func (r *Roster) admit(key store.Key, id string) int32 {
	if number := r.numberOfKey(key); number != None {
		return number
	}
	number := int32(len(r.ids))
	if r.sorted == len(r.ids) && (number == 0 || compareIDs(r.ids[number-1], id) < 0) {
		r.sorted++
	} else {
		r.noteLater(id, number)
	}
	r.ids = append(r.ids, id)
	r.byKey = linalg.Extend(r.byKey, int(key)+1)
	r.byKey[key] = number + 1
	return number
}

func (r *Roster) noteLater(id string, number int32) {
	if r.later == nil {
		r.later = map[string]int32{}
	}
	r.later[id] = number
}

func (r *Roster) transfer(c *codec.Codec) {
	codec.Strings(c, &r.ids)
	codec.Value(c, &r.sorted)
	codec.Slice(c, &r.byKey)
	for number := r.sorted; c.Loading() && number < len(r.ids); number++ {
		r.noteLater(r.ids[number], int32(number))
	}
}

// compareIDs puts ids of digits first, shorter before longer so that 9 comes
// before 10, and then the others by their bytes.
func compareIDs(a, b string) int {
	return cmp.Or(cmp.Compare(idClass(a), idClass(b)), strings.Compare(a, b))
}

func idClass(id string) uint {
	for i := range len(id) {
		if id[i] < '0' || id[i] > '9' {
			return ^uint(0)
		}
	}
	return uint(len(id))
}
