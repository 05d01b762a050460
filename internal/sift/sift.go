// Package sift evaluates interest networks on all the items of an index at once.
package sift

import (
	"math"
	"slices"

	"github.com/palate/palate/interest"
	"github.com/palate/palate/internal/index"
	"github.com/palate/palate/internal/linalg"
)

// An Opinion returns a scorer's probability for each item, for one person.
type Opinion func(scorer string) []float32

// A Table has the values of a network's inputs for every item. It is for one goroutine.
type Table struct {
	byItem   linalg.Sparse
	opinions [][]float32 // by input, for those that are scorers
	graded   bool        // some input is
	values   []float64
}

// NewTable returns the table for a network, and for any that is learned from it.
func NewTable(x *index.Index, n *interest.Network, opinion Opinion) *Table {
	inputs := n.Inputs()
	t := &Table{opinions: make([][]float32, len(inputs)), values: make([]float64, len(inputs))}
	byInput := linalg.NewSparse(x.Items.Len(), 0)
	for k := range inputs {
		if inputs[k].Kind == interest.Scorer {
			t.opinions[k], t.graded = opinion(inputs[k].Name), true
		}
		byInput.AppendRow(Column(x, &inputs[k]))
	}
	t.byItem = byInput.Transpose()
	return t
}

// Values returns the inputs' values for an item. They are valid until the next call.
func (t *Table) Values(item int32) []float64 {
	for k, opinion := range t.opinions {
		t.values[k] = 0
		if opinion != nil {
			t.values[k] = float64(opinion[item])
		}
	}
	row := t.byItem.Row(item)
	for n, k := range row.Index {
		t.values[k] = float64(row.Values[n])
	}
	return t.values
}

// Each visits every item with a network's probability for it.
func (t *Table) Each(n *interest.Network, visit func(item int32, probability float64)) {
	clear(t.values)
	untouched := n.Probability(t.values)
	var last linalg.Vector // most items that have any input have the same one
	probability := untouched
	for item := range int32(t.byItem.Rows()) {
		row := t.byItem.Row(item)
		if len(row.Index) == 0 && !t.graded {
			visit(item, untouched)
			continue
		}
		if t.graded || !slices.Equal(row.Index, last.Index) || !slices.Equal(row.Values, last.Values) {
			last, probability = row, n.Probability(t.Values(item))
		}
		visit(item, probability)
	}
}

// Passes reports whether a network's probability for an item is above its threshold.
func (t *Table) Passes(n *interest.Network, item int32) bool {
	return n.Probability(t.Values(item)) > n.Threshold()
}

// Learn fits a network to a person's marks on the items that it delivers.
func (t *Table) Learn(n *interest.Network, history index.History) *interest.Network {
	var marks []interest.Mark
	for _, entry := range history {
		if entry.Strength != 0 && t.Passes(n, entry.Item) {
			// A dismissal says little of taste, but much of the rule that delivered the item.
			weight := math.Sqrt(math.Abs(float64(entry.Strength)))
			marks = append(marks, interest.Mark{Values: slices.Clone(t.values), Liked: entry.Strength > 0, Weight: weight})
		}
	}
	if len(marks) == 0 {
		return n
	}
	return n.Learn(marks)
}

// UsesScorers reports whether a network depends on who it is evaluated for.
func UsesScorers(n *interest.Network) bool {
	return slices.ContainsFunc(n.Inputs(), func(in interest.Input) bool { return in.Kind == interest.Scorer })
}
