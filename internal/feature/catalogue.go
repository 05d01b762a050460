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
	scales  scales
	mean    []float32
	square  float32 // of the mean
	changed int
}

// NewCatalogue learns from a batch that has every item of a store. The numbers
// are those of its items, row by row, and have no gaps.
func NewCatalogue(b *Batch, items []int32) *Catalogue {
	c, counts, order := new(Catalogue), b.count(false), make([]int32, len(items))
	for row, item := range items {
		order[item] = int32(row)
		if len(counts.Row(int32(row)).Index) > 0 {
			c.described++
		}
	}
	if c.described == 0 {
		return c
	}
	numbers := c.admit(b)
	c.scales = newScales(b, &c.vocabulary)
	rows, sizes := c.newWeigher(b, &counts, numbers).rows(order)
	c.mean, c.places = make([]float32, c.Features()), make([]int32, c.Features())
	for item := range int32(rows.Rows()) {
		rows.Row(item).AddTo(c.mean, 1/float32(c.described))
	}
	c.square = linalg.Dot(c.mean, c.mean)
	postings := rows.Transpose()
	rows.SetTranspose(&postings) // which puts each row in order
	if c.described >= fewestForTopics {
		c.basis = newBasis(&rows, &postings, c.mean)
	}
	c.Shelf = c.measure(rows, sizes)
	c.postings = postings
	return c
}

// measure returns a shelf that has no postings yet.
func (c *Catalogue) measure(rows linalg.Sparse, sizes []Size) Shelf {
	const usualLength = 100
	s := Shelf{rows: rows, topics: c.project(&rows), sizes: sizes, commonness: make([]float32, len(sizes)), fullness: make([]float32, len(sizes))}
	for item := range sizes {
		row, size := rows.Row(int32(item)), &sizes[item]
		size.Sum, s.commonness[item] = linalg.Sum(row.Values), row.Dot(c.mean)
		s.fullness[item] = linalg.Sqrt(linalg.Sqrt(size.Length / usualLength))
		if s.topics != nil {
			size.Span = linalg.Normalise(s.topics[item][:])
		}
	}
	return s
}

// Update adds or replaces the items of a batch, whose numbers are given row by row.
func (c *Catalogue) Update(b *Batch, items []int32) {
	if len(items) == 0 {
		return
	}
	counts := b.count(true)
	numbers := c.admit(b)
	c.mean, c.places = linalg.Extend(c.mean, c.Features()), linalg.Extend(c.places, c.Features())
	arrivals := c.measure(c.newWeigher(b, &counts, numbers).rows(upTo(b.Len())))
	for row, item := range items {
		if c.replace(item, &arrivals, int32(row)) {
			c.changed++
		}
	}
}

// Shelve returns the vectors of a batch of items that are not to be stored.
func (c *Catalogue) Shelve(b *Batch) *Shelf {
	counts := b.count(true)
	s := c.measure(c.newWeigher(b, &counts, c.find(b)).rows(upTo(b.Len())))
	s.postings = s.rows.Transpose()
	s.rows.SetTranspose(&s.postings)
	return &s
}

// Mean returns the mean of the vectors that the catalogue learned from, by feature.
func (c *Catalogue) Mean() []float32 { return c.mean }

// MeanSquare returns the product of the mean with itself.
func (c *Catalogue) MeanSquare() float32 { return c.square }

// Described returns how many items with features the catalogue learned from.
func (c *Catalogue) Described() int { return c.described }

// Changed returns how many items have come or changed since.
func (c *Catalogue) Changed() int { return c.changed }

// Transfer saves or loads the catalogue.
func (c *Catalogue) Transfer(to *codec.Codec) {
	c.Shelf.transfer(to)
	c.vocabulary.transfer(to)
	c.basis.transfer(to)
	c.scales.transfer(to)
	codec.Slice(to, &c.mean)
	codec.Value(to, &c.square)
	codec.Value(to, &c.changed)
}
