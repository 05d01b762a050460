package feature

import (
	"iter"
	"maps"
	"slices"

	"github.com/palate/palate/internal/codec"
	"github.com/palate/palate/internal/linalg"
)

// A Shelf holds the vectors of some items, by item and by feature. An item that
// is not on it has an empty vector.
type Shelf struct {
	script
	rows, postings linalg.Sparse
	// Items that were added or changed afterwards are kept apart, so that a
	// change costs no more than the item's own size.
	laterRows, laterPostings map[int32]linalg.Vector

	sizes      []Size
	commonness []float32
	fullness   []float32
	topics     []linalg.Block // empty if the catalogue has none
}

// A Size measures an item's content.
type Size struct {
	Length float32 // of its vector before that was scaled to 1
	Sum    float32 // of its vector
	Title  int32   // how many words its title has
	Peak   int32   // the greatest [Sought.Prominence] of any of its words but stop words
	Span   float32 // the length of its topics before they were scaled to 1
}

// Len returns the number of items.
func (s *Shelf) Len() int { return len(s.sizes) }

// Row returns an item's vector, in the order of its features. It has a length
// of 1, or less if the catalogue does not know all of them.
func (s *Shelf) Row(item int32) linalg.Vector {
	if row, ok := s.laterRows[item]; ok {
		return row
	}
	return s.rows.Row(item)
}

// Sizes returns the size of each item.
func (s *Shelf) Sizes() []Size { return s.sizes }

// Commonness returns the product of each item's vector with the mean item's, each
// feature counting by its freedom.
func (s *Shelf) Commonness() []float32 { return s.commonness }

// Fullness returns a mild measure of how much each item says, which is about 1
// for an item of a hundred words.
func (s *Shelf) Fullness() []float32 { return s.fullness }

// Topics returns each item's topics, with a length of 1 or 0. It is empty if the
// catalogue is too small to have any.
func (s *Shelf) Topics() []linalg.Block { return s.topics }

// AddProducts adds to dst the product of each item's vector with v.
func (s *Shelf) AddProducts(dst []float32, v linalg.Vector) {
	for n, feature := range v.Index {
		s.postings.Row(feature).AddTo(dst, v.Values[n])
		if len(s.laterPostings) > 0 {
			s.laterPostings[feature].AddTo(dst, v.Values[n])
		}
	}
}

// Having yields the items that have a feature, and its weight in each.
func (s *Shelf) Having(feature int32) iter.Seq2[int32, float32] {
	return func(yield func(int32, float32) bool) {
		for _, posting := range []linalg.Vector{s.postings.Row(feature), s.laterPostings[feature]} {
			for n, item := range posting.Index {
				if posting.Values[n] != 0 && !yield(item, posting.Values[n]) {
					return
				}
			}
		}
	}
}

// replace gives an item the content of one on another shelf, and reports whether
// that is a change.
func (s *Shelf) replace(item int32, from *Shelf, place int32) (changed bool) {
	set(&s.sizes, item, from.sizes[place])
	set(&s.commonness, item, from.commonness[place])
	set(&s.fullness, item, from.fullness[place])
	if len(from.topics) > 0 {
		set(&s.topics, item, from.topics[place])
	}
	before, row := s.Row(item), from.Row(place).Sorted()
	if slices.Equal(before.Index, row.Index) && slices.Equal(before.Values, row.Values) {
		return false
	}
	for _, feature := range before.Index {
		s.unpost(feature, item)
	}
	s.post(item, row)
	return true
}

func set[T any](s *[]T, item int32, value T) {
	*s = linalg.Extend(*s, int(item)+1)
	(*s)[item] = value
}

func (s *Shelf) post(item int32, row linalg.Vector) {
	put(&s.laterRows, item, row)
	for n, feature := range row.Index {
		posting := s.laterPostings[feature]
		posting.Append(item, row.Values[n])
		put(&s.laterPostings, feature, posting)
	}
}

func (s *Shelf) unpost(feature, item int32) {
	if _, later := s.laterRows[item]; !later {
		posting := s.postings.Row(feature)
		n, _ := slices.BinarySearch(posting.Index, item)
		posting.Values[n] = 0
		return
	}
	posting := s.laterPostings[feature]
	n := slices.Index(posting.Index, item)
	s.laterPostings[feature] = linalg.Vector{Index: slices.Delete(posting.Index, n, n+1), Values: slices.Delete(posting.Values, n, n+1)}
}

func (s *Shelf) transfer(c *codec.Codec) {
	s.script.transfer(c)
	s.rows.Transfer(c)
	s.postings.Transfer(c)
	codec.Slice(c, &s.sizes)
	codec.Slice(c, &s.commonness)
	codec.Slice(c, &s.fullness)
	codec.Slice(c, &s.topics)

	var rows linalg.Sparse
	later := slices.Sorted(maps.Keys(s.laterRows))
	for _, item := range later {
		rows.AppendRow(s.laterRows[item])
	}
	codec.Slice(c, &later)
	rows.Transfer(c)
	for n := 0; c.Loading() && n < len(later); n++ {
		s.post(later[n], rows.Row(int32(n)))
	}
}
