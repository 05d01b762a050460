package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/palate/palate"
	"github.com/palate/palate/internal/rank"
	"github.com/palate/palate/internal/store"
)

// AddItems stores items, all or none. An item replaces an earlier one with its
// id, and revives a deleted one.
func (e *Engine) AddItems(ctx context.Context, items ...palate.Item) error {
	for n := range items {
		if err := items[n].Validate(); err != nil {
			return blame("item", n, len(items), err)
		}
	}
	return e.store.Write(ctx, func(w *store.Writer) error {
		_, err := w.PutItems(ctx, items)
		return err
	})
}

// Item returns a stored item, or [palate.ErrNotFound]. One that is known only
// from events has only its id.
func (e *Engine) Item(ctx context.Context, id string) (item palate.Item, err error) {
	err = e.store.Read(ctx, func(r *store.Reader) error {
		item, err = liveItem(ctx, r, id)
		return err
	})
	return item, err
}

// DeleteItem drops an item's description and stops it being offered, whatever
// events follow. Its events stay. It returns [palate.ErrNotFound] for an item
// that is unknown or already deleted.
func (e *Engine) DeleteItem(ctx context.Context, id string) error {
	return e.store.Write(ctx, func(w *store.Writer) error {
		if _, err := liveItem(ctx, w.Reader, id); err != nil {
			return err
		}
		return w.DeleteItem(ctx, id)
	})
}

func liveItem(ctx context.Context, r *store.Reader, id string) (palate.Item, error) {
	item, err := r.Item(ctx, id)
	if item.Deleted {
		return palate.Item{}, palate.Errorf(palate.ErrNotFound, "item %q has been deleted", id)
	}
	return item.Item, err
}

// Record stores events, all or none, and stamps those that have no time with the
// present. They are on disk when it returns.
//
// An event with an id may be sent again, and is stored once. The same id with
// other content is [palate.ErrConflict]. Ratings must be on the store's scale,
// which the first of them fixes at 0 to 5 unless [Engine.SetScale] came before.
func (e *Engine) Record(ctx context.Context, events ...palate.Event) error {
	return e.store.Write(ctx, func(w *store.Writer) error {
		stored, err := w.Scale(ctx)
		if err != nil {
			return err
		}
		scale := cmp.Or(stored, palate.DefaultScale())
		for n := range events {
			if err := events[n].Validate(scale); err != nil {
				return blame("event", n, len(events), err)
			}
		}
		if scale != stored && slices.ContainsFunc(events, func(e palate.Event) bool { return e.Kind == palate.Rate }) {
			if err := w.SetScale(ctx, scale); err != nil {
				return err
			}
		}
		appended, err := w.Appender(e.now()).Append(ctx, events)
		if err == nil && len(appended.Conflicts) > 0 {
			n := appended.Conflicts[0]
			return blame("event", n, len(events), idConflict(events[n]))
		}
		return err
	})
}

func idConflict(event palate.Event) error {
	return palate.Errorf(palate.ErrConflict, "%q already has an event with the id %q, and other content", event.User, event.ID)
}

// blame names the entry of a batch that an error is about.
func blame(what string, n, of int, err error) error {
	if of == 1 {
		return err
	}
	return fmt.Errorf("%s %d of %d: %w", what, n+1, of, err)
}

// SetScale fixes the range of the store's ratings. It returns
// [palate.ErrConflict] if the store already has another.
func (e *Engine) SetScale(ctx context.Context, scale palate.Scale) error {
	return e.store.Write(ctx, func(w *store.Writer) error { return settleScale(ctx, w, scale) })
}

func settleScale(ctx context.Context, w *store.Writer, scale palate.Scale) error {
	if err := scale.Validate(); err != nil {
		return err
	}
	switch stored, err := w.Scale(ctx); {
	case err != nil || stored == scale:
		return err
	case stored != palate.Scale{}:
		return palate.Errorf(palate.ErrConflict, "the store's ratings run from %v, not from %v", stored, scale)
	}
	return w.SetScale(ctx, scale)
}

// Forget removes a person, their events and their profile, from the store's files and from the
// models, which are fitted again when they are next needed. It returns the
// number of events, or [palate.ErrNotFound].
func (e *Engine) Forget(ctx context.Context, user string) (events int, err error) {
	events, err = e.store.Forget(ctx, user)
	e.interests.Clear()
	var drafts error
	if !errors.Is(err, palate.ErrNotFound) {
		drafts = e.file.removeDrafts(0)
	}
	// Models are checked even after an error, in case an earlier call was cut short.
	_, inMemory := e.catchUp(ctx, rank.Reading)
	_, saved := e.loadSaved(ctx)
	return events, errors.Join(err, drafts, inMemory, saved)
}
