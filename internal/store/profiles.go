package store

import (
	"context"
	"fmt"

	"github.com/palate/palate"
)

// KeptRevisions is how many revisions of a profile are kept.
const KeptRevisions = 100

// A Profile is a stored revision.
type Profile struct {
	Key Key // of its person
	palate.Profile
}

const (
	selectProfiles = `SELECT user_key, users.id, revision, time, written FROM profiles JOIN users ON users.key = user_key`
	isLatest       = `revision = (SELECT max(revision) FROM profiles AS other WHERE other.user_key = profiles.user_key)`
)

type profileRow struct {
	Profile
	time Time
}

func (row *profileRow) fields() []any {
	return []any{&row.Key, &row.User, &row.Revision, &row.time, &row.Written}
}

func (row *profileRow) passingTo(visit func(Profile) error) func() error {
	return func() error {
		row.Time = row.time.UTC()
		return visit(row.Profile)
	}
}

// Profiles visits the latest revision of everyone who has one.
func (r *Reader) Profiles(ctx context.Context, visit func(Profile) error) error {
	var row profileRow
	return r.query(ctx, selectProfiles+` WHERE `+isLatest, nil, row.fields(), row.passingTo(visit))
}

// ProfilesByKey is [Reader.Profiles] for some people.
func (r *Reader) ProfilesByKey(ctx context.Context, users []Key, visit func(Profile) error) error {
	var row profileRow
	return queryIn(ctx, r, selectProfiles+` WHERE user_key IN (?) AND `+isLatest, sortedSet(users), row.fields(), row.passingTo(visit))
}

// Revisions visits all that are kept of one person's, oldest first.
func (r *Reader) Revisions(ctx context.Context, user string, visit func(Profile) error) error {
	var row profileRow
	return r.query(ctx, selectProfiles+` WHERE users.id = ? ORDER BY revision`, []any{user}, row.fields(), row.passingTo(visit))
}

// AllRevisions is [Reader.Revisions] for everyone, in order of id.
func (r *Reader) AllRevisions(ctx context.Context, visit func(Profile) error) error {
	var row profileRow
	return r.query(ctx, selectProfiles+` ORDER BY users.id, revision`, nil, row.fields(), row.passingTo(visit))
}

// EditProfiles hands edit the latest profile of each of some distinct people, which
// for a newcomer is empty. If that changes what is written, it becomes a new
// revision, with the time that edit leaves and the next number or any later one.
func (w *Writer) EditProfiles(ctx context.Context, users []string, edit func(n int, p *palate.Profile) error) ([]palate.Profile, error) {
	keys, err := w.resolve(ctx, &w.users, users)
	if err != nil {
		return nil, err
	}
	latest := make(map[Key]palate.Profile, len(keys))
	if err := w.ProfilesByKey(ctx, keys, func(p Profile) error { latest[p.Key] = p.Profile; return nil }); err != nil {
		return nil, fmt.Errorf("read profiles: %w", err)
	}
	profiles := make([]palate.Profile, len(keys))
	var args []any
	for n, key := range keys {
		before := latest[key]
		before.User = users[n]
		p := &profiles[n]
		*p = before
		if err := edit(n, p); err != nil {
			return nil, err
		}
		if p.Written == before.Written {
			*p = before
			continue
		}
		p.Revision = max(p.Revision, before.Revision+1)
		args = append(args, int64(key), p.Revision, timeOf(p.Time), p.Written)
		w.note(subjectUser, key)
		if p.Revision > KeptRevisions {
			if _, err := w.exec(ctx, `DELETE FROM profiles WHERE user_key = ? AND revision <= ?`, key, p.Revision-KeptRevisions); err != nil {
				return nil, fmt.Errorf("trim the revisions of user %q: %w", p.User, err)
			}
		}
	}
	if _, err := w.insert(ctx, "profiles (user_key, revision, time, written)", "", args); err != nil {
		return nil, fmt.Errorf("write profiles: %w", err)
	}
	return profiles, nil
}
