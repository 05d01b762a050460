package engine

import (
	"context"
	"slices"
	"time"

	"github.com/palate/palate"
	"github.com/palate/palate/internal/format"
	"github.com/palate/palate/internal/index"
	"github.com/palate/palate/internal/rank"
)

// DefaultConfidence is the confidence at a person's own threshold.
const DefaultConfidence = 0.5

// FilterOptions change what is delivered. The zero value asks for everyone's
// deliveries at their own thresholds, with reasons.
type FilterOptions struct {
	// Users, unless it is nil, has the only people to filter for.
	Users []string
	// Above is the confidence, between 0 and 1, that a delivery must exceed. Go
	// below [DefaultConfidence] for more deliveries, and above it for fewer.
	Above float64
	// At is the time at which items must not have ended. The default is now.
	At        time.Time
	NoReasons bool
}

// FilterLearned returns who would want each of some items, by what people have
// liked and disliked. It stores nothing. Deliveries are in the order of the items,
// the surest first, and their scores are confidences. Nobody gets an item that they
// have met, or one that is hidden or has ended. Of items with one id, the last counts.
//
// It returns [palate.ErrInvalid] or [palate.ErrTooLarge] for an item that could
// not be stored, and [palate.ErrNotFound] for a named person who has no events.
func (e *Engine) FilterLearned(ctx context.Context, items []palate.Item, options FilterOptions) (deliveries []palate.Delivery, err error) {
	screening := rank.Screening{Above: options.Above, Reasons: !options.NoReasons}
	if screening.Above == 0 {
		screening.Above = DefaultConfidence
	} else if !(screening.Above > 0 && screening.Above < 1) {
		return nil, palate.Errorf(palate.ErrInvalid, "the confidence to exceed is %v, and must be between 0 and 1", options.Above)
	}
	if options.At.IsZero() {
		options.At = e.now()
	}
	if items, err = onOffer(items, options.At); err != nil {
		return nil, err
	}
	err = e.withBlend(ctx, rank.Reading, func(b *rank.Blend) error {
		if screening.Users, err = numbersOf(b.Index, options.Users); err != nil {
			return err
		}
		deliveries, err = rank.Filter(ctx, b.Index, items, screening)
		return err
	})
	return deliveries, err
}

func onOffer(items []palate.Item, at time.Time) ([]palate.Item, error) {
	last := make(map[string]int, len(items))
	for n := range items {
		if err := items[n].Validate(); err != nil {
			return nil, blame("item", n, len(items), err)
		}
		last[items[n].ID] = n
	}
	offered := make([]palate.Item, 0, len(last))
	for n, item := range items {
		if last[item.ID] == n && !item.Hidden && (item.Ends.IsZero() || item.Ends.After(at)) {
			offered = append(offered, item)
		}
	}
	return offered, nil
}

// numbersOf returns the numbers of some people, or of everyone for nil.
func numbersOf(x *index.Index, users []string) ([]int32, error) {
	if users == nil {
		users = x.Users.IDs()
	}
	numbers := make([]int32, len(users))
	for n, user := range users {
		if numbers[n] = x.Users.Number(user); numbers[n] == index.None {
			return nil, palate.Errorf(palate.ErrNotFound, "there is no user %q", user)
		}
	}
	slices.Sort(numbers)
	return slices.Compact(numbers), nil
}

// ReadItems reads a file as [Engine.ImportItems] does, and stores nothing. A bad
// row is a [*palate.RowError].
func ReadItems(file palate.File) (items []palate.Item, err error) {
	err = readBatches(&fileImport{file: file}, format.Items, itemBatch, (*palate.Item).Validate, func(batch []palate.Item, _ []int) error {
		items = append(items, batch...)
		return nil
	})
	return items, err
}
