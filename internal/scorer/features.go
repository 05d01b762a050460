package scorer

import (
	"cmp"
	"slices"

	"github.com/palate/palate/internal/feature"
	"github.com/palate/palate/internal/index"
	"github.com/palate/palate/internal/linalg"
)

// The notes of parts that come from a feature.
const (
	Mentions = "mentions"
	Has      = "has"
)

// AppendFeatureParts appends the parts for the amounts that an item's features add to
// its score. The features are in order. It spoils the amounts.
//
// People read "interest rates" or 利率 as one thing, so a feature that is made of
// two others takes in their amounts.
func AppendFeatureParts(parts []Part, c *feature.Catalogue, amounts linalg.Vector) []Part {
	wholes := make([]int, 0, 64)
	for n, f := range amounts.Index {
		if amounts.Values[n] != 0 && c.Halves(f)[0] != feature.None {
			wholes = append(wholes, n)
		}
	}
	slices.SortFunc(wholes, func(a, b int) int {
		return cmp.Or(cmp.Compare(size(amounts.Values[b]), size(amounts.Values[a])), a-b)
	})
	for _, n := range wholes {
		absorbHalves(c, amounts, n)
	}
	mergeRanges(c, amounts)
	parts = slices.Grow(parts, len(amounts.Index)+1)
	for n, f := range amounts.Index {
		if amounts.Values[n] == 0 {
			continue
		}
		part := Part{Amount: amounts.Values[n], Past: index.None, Note: Mentions, Subject: c.Form(f)}
		if c.Kind(f).OfAttribute() {
			part.Note = Has
		}
		parts = append(parts, part)
	}
	return parts
}

func absorbHalves(c *feature.Catalogue, amounts linalg.Vector, whole int) {
	// A pair that adds less than this share of what a half does is an accident, as "wheat said" is.
	const least = 0.05
	f, own := amounts.Index[whole], amounts.Values[whole]
	for _, half := range c.Halves(f) {
		n, found := slices.BinarySearch(amounts.Index, half)
		if found && (c.Kind(f).OfAttribute() || own/amounts.Values[n] >= least) {
			amounts.Values[whole] += amounts.Values[n]
			amounts.Values[n] = 0
		}
	}
}

// mergeRanges gives the amounts of a number, and of all the ranges that it is in,
// to the one of them that has most.
func mergeRanges(c *feature.Catalogue, amounts linalg.Vector) {
	for n, f := range amounts.Index {
		if c.Kind(f) != feature.Range {
			continue
		}
		var sum, most float32
		keeper := n
		for k, other := range amounts.Index {
			if !c.Kind(other).OfAttribute() || c.Attribute(other) != c.Attribute(f) {
				continue
			}
			if size(amounts.Values[k]) > most {
				keeper, most = k, size(amounts.Values[k])
			}
			sum, amounts.Values[k] = sum+amounts.Values[k], 0
		}
		amounts.Values[keeper] = sum
	}
}

func size(amount float32) float32 { return max(amount, -amount) }
