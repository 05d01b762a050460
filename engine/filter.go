package engine

import (
	"cmp"
	"context"
	"iter"
	"time"

	"github.com/palate/palate"
	"github.com/palate/palate/interest"
	"github.com/palate/palate/internal/format"
	"github.com/palate/palate/internal/push"
	"github.com/palate/palate/internal/rank"
)

// DefaultConfidence is the confidence at a person's own learned threshold.
const DefaultConfidence = 0.5

// FilterOptions change what is delivered. The zero value asks for everyone's
// deliveries at their own thresholds, with reasons.
//
// Whatever they are, deliveries come in the order of the items. Nobody gets an item
// twice, or one that is hidden or has ended. Of items with one id, the last counts.
// An item that could not be stored is [palate.ErrInvalid] or [palate.ErrTooLarge].
type FilterOptions struct {
	// Users, unless it is nil, has the only people to filter for.
	Users []string
	// Where is as in [Query].
	Where string
	// Above, between 0 and 1, is a score that deliveries must exceed. For learned
	// tastes, go below [DefaultConfidence] for more, and above it for fewer.
	Above float64
	// At is the time at which items must not have ended. The default is now.
	At time.Time
	// Analyzer is how [Engine.Filter] reads words.
	Analyzer  interest.Analyzer
	NoReasons bool
}

// prepare returns the items that are on offer, and how to screen them.
func (o FilterOptions) prepare(items []palate.Item, now time.Time, language func() interest.Options) (offered []palate.Item, s push.Screening, err error) {
	s = push.Screening{Users: o.Users, Above: o.Above, Reasons: !o.NoReasons}
	if !(o.Above >= 0 && o.Above < 1) {
		return nil, s, palate.Errorf(palate.ErrInvalid, "the score to exceed is %v, and must be between 0 and 1", o.Above)
	}
	last := make(map[string]int, len(items))
	for n := range items {
		if err := items[n].Validate(); err != nil {
			return nil, s, blame("item", n, len(items), err)
		}
		last[items[n].ID] = n
	}
	if !o.At.IsZero() {
		now = o.At
	}
	for n, item := range items {
		if last[item.ID] == n && !item.Hidden && (item.Ends.IsZero() || item.Ends.After(now)) {
			offered = append(offered, item)
		}
	}
	s.Where, err = compileWhere(o.Where, language)
	return offered, s, err
}

// Filter returns who would get each of some items by the interests in their
// profiles, the surest first. It stores nothing. Nobody gets an item that they have
// met or muted. It returns [palate.ErrNotFound] for a named person who is unknown.
func (e *Engine) Filter(ctx context.Context, items []palate.Item, options FilterOptions) (deliveries []palate.Delivery, err error) {
	items, screening, err := options.prepare(items, e.now(), rank.Language)
	if err != nil {
		return nil, err
	}
	stored, ok := e.interests.Load(options.Analyzer)
	if !ok {
		stored, _ = e.interests.LoadOrStore(options.Analyzer, push.NewStored(options.Analyzer))
	}
	err = e.withEnough(ctx, rank.Reading, func(b *rank.Blend) error {
		deliveries, err = stored.(*push.Stored).Deliver(ctx, b, items, screening)
		return err
	})
	return deliveries, err
}

// FilterLearned is [Engine.Filter] by what people have liked and disliked. Its
// scores are confidences.
func (e *Engine) FilterLearned(ctx context.Context, items []palate.Item, options FilterOptions) (deliveries []palate.Delivery, err error) {
	options.Above = cmp.Or(options.Above, DefaultConfidence)
	items, screening, err := options.prepare(items, e.now(), rank.Language)
	if err != nil {
		return nil, err
	}
	err = e.withEnough(ctx, rank.Reading, func(b *rank.Blend) error {
		deliveries, err = push.Learned(ctx, b, items, screening)
		return err
	})
	return deliveries, err
}

// Interests are some interests that belong to no store, and so can ask no scorer.
// Once they are added, they may filter on many goroutines.
type Interests struct {
	given    *push.Given
	analyzer interest.Analyzer
}

// NewInterests returns an empty set that reads words by an analyzer.
func NewInterests(a interest.Analyzer) *Interests { return &Interests{push.NewGiven(a), a} }

// Add adds an interest. A mistake in its query is an [*interest.Error].
func (s *Interests) Add(in palate.Interest) error {
	if err := in.Validate(); err != nil {
		return err
	}
	return s.given.Add(in)
}

// Read adds the interests in a table with the columns user, query and perhaps name.
// A bad row is a [*palate.RowError], and those before it have been added.
func (s *Interests) Read(file palate.File) error {
	add := func(in *palate.Interest) error { return s.Add(*in) }
	return readBatches(&fileImport{file: file}, format.Interests, itemBatch, add, func([]palate.Interest, []int) error { return nil })
}

// Filter yields who would get each of some items, in the order of the interests. It
// ends after yielding an error.
func (s *Interests) Filter(ctx context.Context, items []palate.Item, options FilterOptions) iter.Seq2[palate.Delivery, error] {
	items, screening, err := options.prepare(items, time.Now(), func() interest.Options { return interest.Options{Analyzer: s.analyzer} })
	if err != nil {
		return func(yield func(palate.Delivery, error) bool) { yield(palate.Delivery{}, err) }
	}
	return s.given.Deliver(ctx, items, screening)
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
