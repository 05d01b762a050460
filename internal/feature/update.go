package feature

import (
	"maps"
	"slices"

	"github.com/palate/palate/internal/linalg"
)

// Update adds or replaces the items of a batch, whose numbers are given row by row.
func (c *Catalogue) Update(b *Batch, items []int32) {
	if len(items) == 0 {
		return
	}
	t := b.count(true)
	numbers := c.admit(b)
	c.places = linalg.Extend(c.places, c.Features())
	c.extend(c.Features())
	c.promote(b, numbers, items)
	arrivals := c.measure(c.newWeigher(b, &t, numbers).rows(upTo(b.Len())))
	for row, item := range items {
		if c.replace(item, &arrivals, int32(row)) {
			c.changed++
		}
	}
	c.take(b, items, numbers)
}

// promote gives their full weight to the features that one item had and another
// now has too. Otherwise the words of a breaking story would stay faint.
func (c *Catalogue) promote(b *Batch, numbers, arriving []int32) {
	arriving = slices.Sorted(slices.Values(arriving))
	holders, gains := map[int32]bool{}, map[int32]float32{}
	for own, feature := range numbers {
		if feature == None || !c.traits[feature].lone || b.features[own].items == 0 {
			continue
		}
		having := int(b.features[own].items)
		for item := range c.Having(feature) {
			if _, replaced := slices.BinarySearch(arriving, item); !replaced {
				holders[item] = true
				having++
			}
		}
		if t := &c.traits[feature]; having > 1 {
			weight := t.nature.weight(having, c.described)
			gains[feature], t.weight, t.lone = weight/t.weight, weight, false
		}
	}
	c.reweigh(slices.Sorted(maps.Keys(holders)), gains)
}

// reweigh multiplies the weights of some features in some items.
func (c *Catalogue) reweigh(items []int32, gains map[int32]float32) {
	var rows linalg.Sparse
	sizes := make([]Size, len(items))
	for n, item := range items {
		row := c.Row(item).Clone()
		for k, feature := range row.Index {
			if gain, ok := gains[feature]; ok {
				row.Values[k] *= gain
			}
		}
		sizes[n] = c.sizes[item]
		sizes[n].Length *= linalg.Normalise(row.Values)
		rows.AppendRow(row)
	}
	reweighed := c.measure(rows, sizes)
	for n, item := range items {
		c.replace(item, &reweighed, int32(n))
	}
}
