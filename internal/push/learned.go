package push

import (
	"cmp"
	"context"
	"slices"

	"github.com/palate/palate"
	"github.com/palate/palate/internal/parallel"
	"github.com/palate/palate/internal/rank"
	"github.com/palate/palate/internal/scorer/content"
)

// Learned returns who would want each of some items by what they have liked, in the
// order of the items, and the surest first.
func Learned(ctx context.Context, b *rank.Blend, items []palate.Item, s Screening) ([]palate.Delivery, error) {
	st, err := newStream(b, items, s)
	if err != nil {
		return nil, err
	}
	users := slices.Compact(slices.Sorted(slices.Values(s.Users)))
	if s.Users == nil {
		users = b.Index.Users.IDs()
	}
	type match struct {
		item int32
		palate.Delivery
	}
	filter, byUser, errs := content.NewFilter(st.arrivals()), make([][]match, len(users)), make([]error, len(users))
	err = parallel.For(ctx, len(users), func(n int) {
		r, err := st.recipient(users[n])
		if errs[n] = err; err != nil {
			return
		}
		filter.Matches(r.Person, s.Above, s.Reasons, func(m content.Match) {
			if r.takes(int(m.Item)) {
				delivery := deliveryOf(users[n], &items[m.Item], m.Confidence)
				delivery.Reason = rank.WordedReason(m.Parts)
				byUser[n] = append(byUser[n], match{m.Item, delivery})
			}
		})
	})
	if err = cmp.Or(err, cmp.Or(errs...)); err != nil {
		return nil, err
	}
	matches := slices.Concat(byUser...)
	slices.SortFunc(matches, func(a, b match) int {
		if a.item != b.item {
			return cmp.Compare(a.item, b.item)
		}
		return surestFirst(a.Delivery, b.Delivery)
	})
	deliveries := make([]palate.Delivery, len(matches))
	for n := range matches {
		deliveries[n] = matches[n].Delivery
	}
	return deliveries, nil
}
