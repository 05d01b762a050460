package interest

import (
	"iter"
	"math/bits"
	"slices"
)

// slots hold values at small numbers, which are used again once they are free.
type slots[T any] struct {
	all  []T // a free slot holds the zero value
	free []int32
}

func (s *slots[T]) len() int { return len(s.all) - len(s.free) }

func (s *slots[T]) add(value T) int32 {
	if len(s.free) == 0 {
		s.all = append(s.all, value)
		return int32(len(s.all) - 1)
	}
	slot := s.free[len(s.free)-1]
	s.all[slot], s.free = value, s.free[:len(s.free)-1]
	return slot
}

func (s *slots[T]) remove(slot int32) {
	var zero T
	s.all[slot], s.free = zero, append(s.free, slot)
}

// swapOut puts the last element in the place of element i. It gives back memory
// once most of it is unused.
func swapOut[T any](s []T, i int) []T {
	last := len(s) - 1
	s[i] = s[last]
	if last < cap(s)/4 {
		return slices.Clone(s[:last])
	}
	return s[:last]
}

// A bitset is a set of small numbers.
type bitset []uint64

// covering returns the set with room for the numbers below n.
func (b bitset) covering(n int) bitset {
	return append(b, make(bitset, max(0, (n+63)/64-len(b)))...)
}

func (b bitset) has(i int32) bool { return b[i>>6]&(1<<(i&63)) != 0 }
func (b bitset) add(i int32)      { b[i>>6] |= 1 << (i & 63) }
func (b bitset) remove(i int32)   { b[i>>6] &^= 1 << (i & 63) }

// ascending yields the members in order.
func (b bitset) ascending() iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for i, word := range b {
			for ; word != 0; word &= word - 1 {
				if !yield(int32(i<<6 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}
