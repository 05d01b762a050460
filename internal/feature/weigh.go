package feature

import (
	"math"
	"slices"

	"github.com/palate/palate/internal/linalg"
)

// A weigher turns the counts of a batch into vectors of a catalogue's features.
type weigher struct {
	*tally
	targets []target          // by feature of the batch
	bands   map[int32][]int32 // by feature of the batch
	traits  []traits
	size    int // of all rows together, at most
	row     linalg.Vector
}

// A target is a feature of a batch as the catalogue sees it.
type target struct {
	feature int32
	weight  float32
	banded  bool
}

// newWeigher takes the catalogue's number for each feature of the batch.
func (c *Catalogue) newWeigher(b *Batch, counted *tally, numbers []int32) *weigher {
	w := &weigher{tally: counted, targets: make([]target, len(numbers)), traits: c.traits}
	for feature, number := range numbers {
		kind, items := b.features[feature].kind, int(b.features[feature].items)
		t := target{feature: number}
		if number != None {
			t.weight = c.traits[number].weight
			w.size += items
		} else if kind != Phrase {
			t.weight = b.features[feature].weight(1, c.described) // it takes its share of an item, as it would on being stored
		}
		if kind == Value {
			if bands := c.scales.bandsOf(nil, b.key(int32(feature))); len(bands) > 0 {
				t.banded = true
				w.size += items * len(bands)
				put(&w.bands, int32(feature), bands)
			}
		}
		w.targets[feature] = t
	}
	return w
}

// appendRow appends an item's vector, scaled to a length of 1, and returns the
// length that it had.
func (w *weigher) appendRow(rows *linalg.Sparse, row int32) (length float32) {
	var squares float64
	w.row.Clear()
	add := func(feature int32, weight float32) {
		squares += float64(weight * weight)
		if feature != None {
			w.row.Append(feature, weight)
		}
	}
	var bands []int32
	counts := w.counts.Row(row)
	for n, feature := range counts.Index {
		t := w.targets[feature]
		add(t.feature, t.weight*damp(counts.Values[n]))
		if t.banded {
			bands = append(bands, w.bands[feature]...)
		}
	}
	slices.Sort(bands)
	for _, band := range slices.Compact(bands) {
		add(band, w.traits[band].weight*damp(asValue.times()))
	}
	length = float32(math.Sqrt(squares))
	linalg.Scale(w.row.Values, 1/length)
	rows.AppendRow(w.row)
	return length
}

// rows returns the vectors of some rows of the batch, and their sizes as far as it knows them.
func (w *weigher) rows(order []int32) (linalg.Sparse, []Size) {
	rows, sizes := linalg.NewSparse(len(w.traits), w.size), make([]Size, len(order))
	for n, row := range order {
		sizes[n] = w.sizes[row]
		sizes[n].Length = w.appendRow(&rows, row)
	}
	return rows, sizes
}
