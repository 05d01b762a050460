// Package sift evaluates interest networks on all the items of an index at once.
package sift

import (
	"slices"

	"github.com/palate/palate/interest"
	"github.com/palate/palate/internal/index"
	"github.com/palate/palate/internal/linalg"
)

// An Opinion returns a scorer's probability for each item, for one person.
type Opinion func(scorer string) []float32

// A Table has the values of a network's inputs for every item. Its size is that of
// the inputs' postings, not of the catalogue. It is for one goroutine.
type Table struct {
	items    int
	touched  []int32       // the items that have some input, in order
	rows     linalg.Sparse // of those
	opinions [][]float32   // by input, for those that are scorers
	graded   bool          // some input is
	values   []float64
}

// NewTable returns the table for a network, and for any that is learned from it.
func NewTable(x *index.Index, n *interest.Network, opinion Opinion) *Table {
	inputs := n.Inputs()
	t := &Table{items: x.Items.Len(), opinions: make([][]float32, len(inputs)), values: make([]float64, len(inputs))}
	var cells linalg.Vector // an input and its value
	var order []uint64      // an item, and the place of one of its cells
	for k := range inputs {
		if inputs[k].Kind == interest.Scorer {
			t.opinions[k], t.graded = opinion(inputs[k].Name), true
		}
		column := Column(x, &inputs[k])
		for n, item := range column.Index {
			order = append(order, uint64(item)<<32|uint64(len(order)))
			cells.Append(int32(k), column.Values[n])
		}
	}
	slices.Sort(order)
	t.rows = linalg.NewSparse(len(inputs), len(order))
	for n, key := range order {
		t.rows.Append(cells.Index[uint32(key)], cells.Values[uint32(key)])
		if n+1 == len(order) || order[n+1]>>32 != key>>32 {
			t.touched = append(t.touched, int32(key>>32))
			t.rows.EndRow()
		}
	}
	return t
}

// Values returns the inputs' values for an item. They are valid until the next call.
func (t *Table) Values(item int32) []float64 {
	var row linalg.Vector
	if n, found := slices.BinarySearch(t.touched, item); found {
		row = t.rows.Row(int32(n))
	}
	return t.fill(item, row)
}

func (t *Table) fill(item int32, row linalg.Vector) []float64 {
	for k, opinion := range t.opinions {
		t.values[k] = 0
		if opinion != nil {
			t.values[k] = float64(opinion[item])
		}
	}
	for n, k := range row.Index {
		t.values[k] = float64(row.Values[n])
	}
	return t.values
}

// Each visits in order, with a network's probability, the items for which that may be above 0.
func (t *Table) Each(n *interest.Network, visit func(item int32, probability float64)) {
	clear(t.values)
	untouched, next := n.Probability(t.values), int32(0)
	visitUntouched := func(end int32) {
		for ; next < end && t.graded; next++ {
			visit(next, n.Probability(t.fill(next, linalg.Vector{})))
		}
		for ; next < end && untouched > 0; next++ {
			visit(next, untouched)
		}
		next = end + 1
	}
	var last linalg.Vector // most items that have any input have the same one
	var probability float64
	for k, item := range t.touched {
		visitUntouched(item)
		if row := t.rows.Row(int32(k)); t.graded || !slices.Equal(row.Index, last.Index) || !slices.Equal(row.Values, last.Values) {
			last, probability = row, n.Probability(t.fill(item, row))
		}
		visit(item, probability)
	}
	visitUntouched(int32(t.items))
}

// Passes reports whether a network's probability for an item is above its threshold.
func (t *Table) Passes(n *interest.Network, item int32) bool {
	return n.Probability(t.Values(item)) > n.Threshold()
}

// Passing returns the items that pass, in order. It is never nil.
func (t *Table) Passing(n *interest.Network) []int32 {
	passing := make([]int32, 0, len(t.touched))
	t.Each(n, func(item int32, probability float64) {
		if probability > n.Threshold() {
			passing = append(passing, item)
		}
	})
	return passing
}

// UsesScorers reports whether a network depends on who it is evaluated for.
func UsesScorers(n *interest.Network) bool {
	return slices.ContainsFunc(n.Inputs(), func(in interest.Input) bool { return in.Kind == interest.Scorer })
}
