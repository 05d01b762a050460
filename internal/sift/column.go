package sift

import (
	"math"
	"slices"

	"github.com/palate/palate/interest"
	"github.com/palate/palate/internal/feature"
	"github.com/palate/palate/internal/index"
	"github.com/palate/palate/internal/linalg"
)

// Column returns the items for which an input is above 0, and its value for each.
// It is what [interest.Document.Value] gives, from the postings of the catalogue.
func Column(x *index.Index, in *interest.Input) linalg.Vector {
	switch in.Kind {
	case interest.Words, interest.About:
		return wordsColumn(x.Content, in)
	case interest.Value, interest.Comparison:
		return valuesColumn(x, in)
	default:
		return linalg.Vector{}
	}
}

func wordsColumn(c *feature.Catalogue, in *interest.Input) (column linalg.Vector) {
	field := feature.Anywhere
	switch in.Name {
	case "title":
		field = feature.Title
	case "text":
		field = feature.Text
	}
	sought := c.Seek(in.Terms, field)
	candidates, certain := sought.Candidates()
	for item := range candidates {
		if certain && in.Kind == interest.Words {
			column.Append(item, 1)
			continue
		}
		switch count := sought.Prominence(item); {
		case count == 0:
		case in.Kind == interest.Words:
			column.Append(item, 1)
		default:
			column.Append(item, float32((1+math.Log(float64(count)))/(1+math.Log(float64(max(count, c.Sizes()[item].Peak))))))
		}
	}
	return column
}

func valuesColumn(x *index.Index, in *interest.Input) (column linalg.Vector) {
	c := x.Content
	var accepted []int32
	switch {
	case in.Name == "id":
		if item := x.Items.Number(in.Value); item != index.None {
			column.Append(item, 1)
		}
	case in.Kind == interest.Value && in.Exact():
		accepted = append(accepted, c.Value(in.Name, in.Value))
	default:
		for f, value := range c.Values(in.Name) {
			if in.Accepts(value) {
				accepted = append(accepted, f)
			}
		}
	}
	for _, f := range accepted {
		for item := range c.Having(f) {
			column.Append(item, 1)
		}
	}
	if len(accepted) > 1 { // an item may have several of the values
		slices.Sort(column.Index)
		column.Index = slices.Compact(column.Index)
		column.Values = column.Values[:len(column.Index)]
	}
	return column
}
