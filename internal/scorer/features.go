package scorer

import (
	"slices"

	"github.com/palate/palate/internal/feature"
	"github.com/palate/palate/internal/index"
)

// The notes of parts that come from a feature.
const (
	Mentions = "mentions"
	Has      = "has"
)

// AppendQuotes appends a part for each quote from an item.
func AppendQuotes(parts []Part, quotes []feature.Quote) []Part {
	parts = slices.Grow(parts, len(quotes)+1)
	for _, quote := range quotes {
		part := Part{Amount: quote.Amount, Past: index.None, Note: Mentions, Subject: quote.Text}
		if quote.Attribute {
			part.Note = Has
		}
		parts = append(parts, part)
	}
	return parts
}
