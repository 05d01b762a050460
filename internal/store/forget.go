package store

import (
	"context"
	"errors"
	"fmt"

	"github.com/palate/palate"
)

// Forget removes a person, their events and profile, and the items that were known only
// from those events. It returns the number of events, or [palate.ErrNotFound].
//
// No byte of theirs stays in the store's files, which takes time in proportion
// to the store's size. If that step is cut short, the next Forget completes it.
func (s *Store) Forget(ctx context.Context, user string) (events int, err error) {
	err = s.Write(ctx, func(w *Writer) error {
		events, err = w.removeUser(ctx, user)
		return err
	})
	if err != nil && !errors.Is(err, palate.ErrNotFound) {
		return 0, err
	}
	if err := s.eraseForgotten(ctx); err != nil {
		return events, fmt.Errorf("user %q is not in the store, but traces may be until they are forgotten again: %w", user, err)
	}
	return events, err
}

func (w *Writer) removeUser(ctx context.Context, id string) (events int, err error) {
	user, err := w.User(ctx, id)
	if err != nil {
		return 0, err
	}
	const deleteOwnItems = `DELETE FROM items WHERE NOT described AND NOT deleted AND key IN (
		SELECT item_key FROM events WHERE item_key IN (SELECT item_key FROM events WHERE user_key = ?)
		GROUP BY item_key HAVING min(user_key) = max(user_key)) RETURNING key`
	var item Key
	err = w.query(ctx, deleteOwnItems, []any{user.Key}, []any{&item}, func() error {
		w.note(subjectItem, item)
		return nil
	})
	if err != nil {
		return 0, fmt.Errorf("delete the items of user %q: %w", id, err)
	}
	if events, err = w.exec(ctx, `DELETE FROM events WHERE user_key = ?`, user.Key); err != nil {
		return 0, fmt.Errorf("delete the events of user %q: %w", id, err)
	}
	if _, err := w.exec(ctx, `DELETE FROM profiles WHERE user_key = ?`, user.Key); err != nil {
		return 0, fmt.Errorf("delete the profile of user %q: %w", id, err)
	}
	if _, err := w.exec(ctx, `DELETE FROM users WHERE key = ?`, user.Key); err != nil {
		return 0, fmt.Errorf("delete user %q: %w", id, err)
	}
	w.note(subjectUser, user.Key)
	_, err = w.advance(ctx, "forgotten", 1)
	return events, err
}

// eraseForgotten clears the files of deleted rows, if anyone has been forgotten
// since that was last done to the end.
func (s *Store) eraseForgotten(ctx context.Context) error {
	const query = `SELECT f.value, e.value FROM counters f, counters e WHERE f.name = 'forgotten' AND e.name = 'erased'`
	var forgotten, erased int64
	err := s.Read(ctx, func(r *Reader) error { return r.queryRow(ctx, query, nil, &forgotten, &erased) })
	if err != nil || erased == forgotten {
		return err
	}
	if err := s.inTurn(ctx, func() error { return s.db.eraseDeleted(ctx) }); err != nil {
		return err
	}
	return s.Write(ctx, func(w *Writer) error {
		_, err := w.exec(ctx, `UPDATE counters SET value = ? WHERE name = 'erased'`, forgotten)
		return err
	})
}
