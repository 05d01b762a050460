package feature

import "github.com/palate/palate"

// Arrivals are items to be scored, and the catalogue that weighed them.
type Arrivals struct {
	Catalogue *Catalogue
	Shelf     *Shelf
	First     int // the number of the first of them on the shelf; the rest follow
}

// fewestToGoBy is how many items a store needs to show what is usual.
const fewestToGoBy = 1000

// Own returns the catalogue's own items.
func (c *Catalogue) Own() Arrivals { return Arrivals{c, &c.Shelf, 0} }

// Receive weighs some items that are not to be stored. If the store, which has so
// many items, is small or smaller than they are, it learns from them too.
func (c *Catalogue) Receive(stored int, items []palate.Item) Arrivals {
	joint, batch := c.described < max(fewestToGoBy, len(items)), new(Batch)
	if joint {
		batch = c.batch(stored)
	}
	for n := range items {
		batch.Add(&items[n])
	}
	if !joint {
		return Arrivals{c, c.shelve(batch), 0}
	}
	both := NewCatalogue(batch, upTo(batch.Len()))
	return Arrivals{both, &both.Shelf, stored}
}
