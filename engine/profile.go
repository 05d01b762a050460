package engine

import (
	"context"
	"slices"
	"time"

	"github.com/palate/palate"
	"github.com/palate/palate/interest"
	"github.com/palate/palate/internal/format"
	"github.com/palate/palate/internal/rank"
	"github.com/palate/palate/internal/store"
)

// AnyRevision lets [Engine.SetProfile] replace whatever is there.
const AnyRevision = -1

// Profile returns what a person has written. Its revision is 0 if that is nothing.
// [Engine.LearnedProfile] adds what has been learned.
func (e *Engine) Profile(ctx context.Context, user string) (palate.Profile, error) {
	revisions, err := e.Revisions(ctx, user)
	if len(revisions) == 0 {
		return palate.Profile{User: user}, err
	}
	return revisions[len(revisions)-1], nil
}

// Revisions returns a person's latest hundred profiles, oldest first.
func (e *Engine) Revisions(ctx context.Context, user string) (revisions []palate.Profile, err error) {
	err = e.store.Read(ctx, func(r *store.Reader) error {
		return r.Revisions(ctx, user, func(p store.Profile) error {
			revisions = append(revisions, p.Profile)
			return nil
		})
	})
	return revisions, err
}

// Revision returns one of a person's profiles; 0 is the empty one before their first.
// It returns [palate.ErrNotFound] for a revision that is not kept.
func (e *Engine) Revision(ctx context.Context, user string, revision int) (palate.Profile, error) {
	revisions, err := e.Revisions(ctx, user)
	if err != nil {
		return palate.Profile{}, err
	}
	revisions = append(revisions, palate.Profile{User: user})
	n := slices.IndexFunc(revisions, func(p palate.Profile) bool { return p.Revision == revision })
	if n < 0 || len(revisions) == 1 {
		return palate.Profile{}, palate.Errorf(palate.ErrNotFound, "the profile of %q has no revision %d", user, revision)
	}
	return revisions[n], nil
}

// SetProfile replaces what a person has written, which counts in their next answer.
// The same text again makes no new revision.
//
// A mistake in the text is an [*interest.Error]. Unless replacing is [AnyRevision], it
// is the revision that the caller last saw, and any other is [palate.ErrConflict].
// After an error, the profile before is still in force.
func (e *Engine) SetProfile(ctx context.Context, user, written string, replacing int) (palate.Profile, error) {
	return e.editProfile(ctx, user, replacing, func(string) (*interest.Profile, error) { return parseProfile(written) })
}

// MergeProfile adds some statements to a person's profile. Each replaces any about the
// same interest, pattern, feature or attribute.
func (e *Engine) MergeProfile(ctx context.Context, user, statements string) (palate.Profile, error) {
	return e.editProfile(ctx, user, AnyRevision, parsing(func(p *interest.Profile) (*interest.Profile, error) { return p.Merge(statements) }))
}

// SetInterest adds an interest to a person's profile, or replaces the one with its name.
func (e *Engine) SetInterest(ctx context.Context, in palate.Interest) (palate.Profile, error) {
	return e.editProfile(ctx, in.User, AnyRevision, parsing(func(p *interest.Profile) (*interest.Profile, error) {
		return p.WithInterest(in.Name, in.Query)
	}))
}

// RevertProfile makes a new revision with the text of an earlier [Engine.Revision].
func (e *Engine) RevertProfile(ctx context.Context, user string, revision int) (palate.Profile, error) {
	earlier, err := e.Revision(ctx, user, revision)
	if err != nil {
		return earlier, err
	}
	return e.SetProfile(ctx, user, earlier.Written, AnyRevision)
}

// A profileEdit makes a profile from the text of the one before.
type profileEdit func(written string) (*interest.Profile, error)

func parsing(edit func(*interest.Profile) (*interest.Profile, error)) profileEdit {
	return func(written string) (*interest.Profile, error) {
		profile, err := parseProfile(written)
		if err != nil {
			return nil, err
		}
		return edit(profile)
	}
}

func parseProfile(written string) (*interest.Profile, error) {
	return interest.ParseProfile(written, rank.Language())
}

func (e *Engine) editProfile(ctx context.Context, user string, replacing int, edit profileEdit) (saved palate.Profile, err error) {
	err = e.store.Write(ctx, func(w *store.Writer) error {
		if err := (&palate.Profile{User: user}).Validate(); err != nil {
			return err
		}
		profiles, err := w.EditProfiles(ctx, []string{user}, func(_ int, p *palate.Profile) error {
			if replacing != AnyRevision && replacing != p.Revision {
				return palate.Errorf(palate.ErrConflict, "the profile of %q has changed meanwhile, from revision %d to %d", user, replacing, p.Revision)
			}
			edited, err := edit(p.Written)
			if err != nil {
				return err
			}
			p.Written, p.Time = edited.String(), e.now().UTC().Truncate(time.Microsecond)
			return p.Validate()
		})
		if err == nil {
			saved = profiles[0]
		}
		return err
	})
	return saved, err
}

// ReadProfile reads the text of a profile from a file, and does not parse it.
func ReadProfile(file palate.File) (string, error) {
	return format.Text(file, interest.MaxBytes)
}
