package feature

import (
	"slices"

	"github.com/palate/palate/internal/linalg"
)

// A tally is what was counted in a batch, with a row for each item.
type tally struct {
	counts linalg.Sparse
	sizes  []Size // as far as counting tells
}

// count finds the pairs of a batch, and counts all its features. A phrase that
// occurs once is left out unless lone is set.
func (b *Batch) count(lone bool) tally {
	pairs, paired := b.findPairs(lone)
	t := tally{linalg.NewSparse(len(b.features), len(b.mentions)+paired), make([]Size, b.Len())}
	c := counter{Batch: b, places: make([]int32, len(b.features))}
	for row := range t.sizes {
		wording := b.wording(row)
		t.sizes[row] = c.countItem(wording, pairs[:len(wording)])
		t.counts.AppendRow(c.row)
		pairs = pairs[len(wording):]
	}
	return t
}

// A counter counts the features of one item at a time.
type counter struct {
	*Batch
	row    linalg.Vector
	said   []int32 // beside the row: the counts that [Size.Peak] is the greatest of
	places []int32 // of each feature in the last row that had it
}

func (c *counter) countItem(wording []mention, pairs []int32) (size Size) {
	c.row.Clear()
	c.said = c.said[:0]
	// A title keeps its stop words if it has no other words, as in "It" and "The Who".
	keepsStops := true
	for _, m := range wording {
		if m.place() != inTitle {
			break
		}
		if !m.is(stop) {
			size.Title++
			keepsStops = keepsStops && c.features[c.featureOf(m)].kind == Number
		}
	}
	for n, m := range wording {
		if m.is(stop) {
			if keepsStops && m.place() == inTitle {
				c.add(c.featureOf(m), inTitle)
				size.Title++
			}
			continue
		}
		place := c.add(c.featureOf(m), m.place())
		c.said[place] += m.place().prominence()
		if pairs[n] != 0 {
			c.add(pairs[n], m.place())
		}
	}
	if len(c.said) > 0 {
		size.Peak = slices.Max(c.said)
	}
	return size
}

func (c *counter) add(feature int32, where place) (place int32) {
	if place = c.places[feature]; int(place) >= len(c.row.Index) || c.row.Index[place] != feature {
		place = int32(len(c.row.Index))
		c.places[feature] = place
		c.features[feature].items++
		c.row.Append(feature, 0)
		c.said = append(c.said, 0)
	}
	c.row.Values[place] += where.times()
	return place
}
