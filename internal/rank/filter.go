package rank

import (
	"cmp"
	"context"
	"slices"

	"github.com/palate/palate"
	"github.com/palate/palate/internal/index"
	"github.com/palate/palate/internal/parallel"
	"github.com/palate/palate/internal/scorer"
	"github.com/palate/palate/internal/scorer/content"
)

// A Screening says whom to filter items for, and how.
type Screening struct {
	Users   []int32
	Above   float64 // the confidence must exceed it
	Reasons bool
}

// Filter returns who would want each of some items, in their order, and the
// surest first. Nobody gets an item that they have met.
func Filter(ctx context.Context, x *index.Index, items []palate.Item, s Screening) ([]palate.Delivery, error) {
	filter := content.NewFilter(x, items)

	type match struct {
		item, user int32
		confidence float64
		reason     string
	}
	byUser := make([][]match, len(s.Users))
	err := parallel.For(ctx, len(s.Users), func(n int) {
		p := scorer.Person{User: s.Users[n], History: x.Histories[s.Users[n]]}
		filter.Matches(p, s.Above, s.Reasons, func(m content.Match) {
			if stored := x.Items.Number(items[m.Item].ID); stored == index.None || p.History.Find(stored) < 0 {
				byUser[n] = append(byUser[n], match{m.Item, p.User, m.Confidence, wordedReason(m.Parts)})
			}
		})
	})
	if err != nil {
		return nil, err
	}
	matches := slices.Concat(byUser...)
	slices.SortStableFunc(matches, func(a, b match) int {
		return cmp.Or(cmp.Compare(a.item, b.item), cmp.Compare(b.confidence, a.confidence))
	})
	deliveries := make([]palate.Delivery, len(matches))
	for n, m := range matches {
		item := &items[m.item]
		deliveries[n] = palate.Delivery{
			User:           x.Users.ID(m.user),
			Recommendation: palate.Recommendation{ID: item.ID, Title: cmp.Or(item.Title, item.ID), Score: m.confidence, Reason: m.reason},
		}
	}
	return deliveries, nil
}

func wordedReason(parts []scorer.Part) string {
	var words wording
	for _, part := range parts {
		if part.Subject != "" {
			words.add(part)
		}
	}
	if words.total == 0 {
		return ""
	}
	return "because " + words.String()
}
