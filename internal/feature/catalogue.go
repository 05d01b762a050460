package feature

import (
	"github.com/palate/palate/internal/codec"
	"github.com/palate/palate/internal/linalg"
)

// A Catalogue is the features of a store, and the shelf of its items. Weights
// and topics stay as they were learned from the first batch. It may be read by
// many goroutines, but not during [Catalogue.Update].
type Catalogue struct {
	Shelf
	vocabulary
	basis
	background
	scales  scales
	changed int
}

// NewCatalogue learns from a batch that has every item of a store. The numbers
// are those of its items, row by row, and have no gaps.
func NewCatalogue(b *Batch, items []int32) *Catalogue {
	c := new(Catalogue)
	if len(b.mentions) == 0 {
		return c
	}
	t, order := b.count(false), make([]int32, len(items))
	for row, item := range items {
		order[item] = int32(row)
		if len(t.counts.Row(int32(row)).Index) > 0 {
			c.described++
		}
	}
	numbers := c.admit(b)
	c.scales = newScales(b, &c.vocabulary)
	rows, sizes := c.newWeigher(b, &t, numbers).rows(order)
	c.background, c.places = newBackground(&rows, c.Features(), c.described), make([]int32, c.Features())
	postings := rows.Transpose()
	rows.SetTranspose(&postings) // which puts each row in order
	if c.described >= fewestForTopics {
		c.basis = newBasis(&rows, &postings, c.mean)
	}
	c.Shelf = c.measure(rows, sizes)
	c.postings = postings
	c.take(b, items, numbers)
	return c
}

// measure returns a shelf that has no postings or script yet.
func (c *Catalogue) measure(rows linalg.Sparse, sizes []Size) Shelf {
	const usualLength = 100
	s := Shelf{rows: rows, topics: c.project(&rows), sizes: sizes, commonness: make([]float32, len(sizes)), fullness: make([]float32, len(sizes))}
	for item := range sizes {
		row, size := rows.Row(int32(item)), &sizes[item]
		size.Sum, s.commonness[item] = linalg.Sum(row.Values), c.commonnessOf(row)
		s.fullness[item] = linalg.Sqrt(linalg.Sqrt(size.Length / usualLength))
		if s.topics != nil {
			size.Span = linalg.Normalise(s.topics[item][:])
		}
	}
	return s
}

// shelve returns the vectors of a batch of items that are not to be stored.
func (c *Catalogue) shelve(b *Batch) *Shelf {
	t := b.count(true)
	numbers, items := c.find(b), upTo(b.Len())
	s := c.measure(c.newWeigher(b, &t, numbers).rows(items))
	s.postings = s.rows.Transpose()
	s.rows.SetTranspose(&s.postings)
	s.take(b, items, numbers)
	return &s
}

// Described returns how many items with features the catalogue learned from.
func (c *Catalogue) Described() int { return c.described }

// Changed returns how many items have come or changed since.
func (c *Catalogue) Changed() int { return c.changed }

// Transfer saves or loads the catalogue.
func (c *Catalogue) Transfer(to *codec.Codec) {
	c.Shelf.transfer(to)
	c.vocabulary.transfer(to)
	c.basis.transfer(to)
	c.background.transfer(to)
	c.scales.transfer(to)
	codec.Value(to, &c.changed)
}
