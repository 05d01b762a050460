package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"

	"github.com/palate/palate"
)

// A Reader sees one snapshot of a store. It is for one goroutine, and lasts
// until the function that was given it returns.
//
// A method that takes a visit function stops at the first error from it, and
// returns that error.
type Reader struct {
	tx       *sql.Tx
	prepared map[string]*sql.Stmt
}

// Scale returns the scale of ratings, or the zero Scale if none has been set.
func (r *Reader) Scale(ctx context.Context) (palate.Scale, error) {
	var scale palate.Scale
	if err := r.queryRow(ctx, `SELECT scale_min, scale_max FROM settings`, nil, &scale.Min, &scale.Max); err != nil {
		return palate.Scale{}, fmt.Errorf("read the scale: %w", err)
	}
	return scale, nil
}

// Counts are the size of a store.
type Counts struct {
	Items  int // described or known only from events, but not deleted
	Users  int
	Events int
}

// Counts takes time in proportion to the size of the store.
func (r *Reader) Counts(ctx context.Context) (Counts, error) {
	const query = `SELECT (SELECT count(*) FROM items WHERE NOT deleted),
		(SELECT count(*) FROM users), (SELECT count(*) FROM events)`
	var c Counts
	if err := r.queryRow(ctx, query, nil, &c.Items, &c.Users, &c.Events); err != nil {
		return Counts{}, fmt.Errorf("count the store: %w", err)
	}
	return c, nil
}

// A User is a person who has events or a profile.
type User struct {
	Key Key
	ID  string
}

// User returns the person with an id, or [palate.ErrNotFound].
func (r *Reader) User(ctx context.Context, id string) (User, error) {
	user := User{ID: id}
	switch err := r.queryRow(ctx, `SELECT key FROM users WHERE id = ?`, []any{id}, &user.Key); {
	case errors.Is(err, sql.ErrNoRows):
		return User{}, palate.Errorf(palate.ErrNotFound, "there is no user %q", id)
	case err != nil:
		return User{}, fmt.Errorf("read user %q: %w", id, err)
	}
	return user, nil
}

// Users visits every person, in order of key.
func (r *Reader) Users(ctx context.Context, visit func(User) error) error {
	var user User
	return r.query(ctx, `SELECT key, id FROM users ORDER BY key`, nil,
		[]any{&user.Key, &user.ID}, func() error { return visit(user) })
}

// UsersByKey visits those of the given people who exist, in order of key.
func (r *Reader) UsersByKey(ctx context.Context, keys []Key, visit func(User) error) error {
	var user User
	return queryIn(ctx, r, `SELECT key, id FROM users WHERE key IN (?) ORDER BY key`, sortedSet(keys),
		[]any{&user.Key, &user.ID}, func() error { return visit(user) })
}

func sortedSet(keys []Key) []Key {
	return slices.Compact(slices.Sorted(slices.Values(keys)))
}
