package engine

import (
	"context"
	"slices"

	"github.com/palate/palate"
	"github.com/palate/palate/interest"
	"github.com/palate/palate/internal/advise"
	"github.com/palate/palate/internal/index"
	"github.com/palate/palate/internal/rank"
	"github.com/palate/palate/internal/scorer"
	"github.com/palate/palate/internal/sift"
)

// withAdviser calls use for a person who has written the given profile.
func (e *Engine) withAdviser(ctx context.Context, user, written string, use func(*index.Index, *advise.Adviser) error) error {
	profile, err := parseProfile(written)
	if err != nil {
		return err
	}
	return e.withEnough(ctx, rank.Reading, func(b *rank.Blend) error {
		person, err := b.Writing(scorer.PersonIn(b.Index, user), profile)
		if err != nil {
			return err
		}
		return use(b.Index, advise.New(b.Index, person))
	})
}

// LearnedProfile is [Engine.Profile] with what the person's events say: their
// interests as their marks have narrowed them, and their strongest tastes.
func (e *Engine) LearnedProfile(ctx context.Context, user string) (palate.Profile, error) {
	profile, err := e.Profile(ctx, user)
	if err != nil {
		return profile, err
	}
	err = e.withAdviser(ctx, user, profile.Written, func(_ *index.Index, a *advise.Adviser) error {
		profile.Learned = a.Learned()
		return nil
	})
	return profile, err
}

// TryProfile returns what each interest of a draft would have delivered to a person
// from the stored items, with the n surest. It stores nothing.
func (e *Engine) TryProfile(ctx context.Context, user, draft string, n int) (trials []palate.Trial, err error) {
	if n, err = listLength(n); err != nil {
		return nil, err
	}
	err = e.withAdviser(ctx, user, draft, func(_ *index.Index, a *advise.Adviser) error {
		trials = a.Try(n)
		return nil
	})
	return trials, err
}

// CheckProfile returns notes on what may be slips in a profile, such as a mute
// that matches no stored item.
func (e *Engine) CheckProfile(ctx context.Context, written string) (notes []string, err error) {
	profile, err := parseProfile(written)
	if err != nil {
		return nil, err
	}
	err = e.withBlend(ctx, rank.Reading, func(b *rank.Blend) error {
		if b.Index.Items.Len() > 0 {
			notes = sift.ProfileNotes(b.Index, profile)
		}
		return nil
	})
	return notes, err
}

// Suggest returns terms to add to a person's interests or exclude from them, by their
// likes and dislikes. It changes nothing; see [Engine.Accept].
func (e *Engine) Suggest(ctx context.Context, user string) (suggestions []palate.Suggestion, err error) {
	profile, err := e.Profile(ctx, user)
	if err != nil {
		return nil, err
	}
	err = e.withAdviser(ctx, user, profile.Written, func(_ *index.Index, a *advise.Adviser) error {
		suggestions = a.Suggest()
		return nil
	})
	return suggestions, err
}

// Accept writes some suggestions into a person's profile, as one revision. It returns
// [palate.ErrNotFound] if one is for an interest that is no longer there.
func (e *Engine) Accept(ctx context.Context, user string, suggestions ...palate.Suggestion) (palate.Profile, error) {
	return e.editProfile(ctx, user, AnyRevision, parsing(func(p *interest.Profile) (*interest.Profile, error) { return advise.Accept(p, suggestions) }))
}

// DraftInterest returns the query of an interest in items like some stored ones, for
// [Engine.SetInterest]. It returns [palate.ErrNotFound] for an unknown item.
func (e *Engine) DraftInterest(ctx context.Context, examples ...string) (query string, err error) {
	err = e.withAdviser(ctx, "", "", func(x *index.Index, a *advise.Adviser) error {
		items := make([]int32, len(examples))
		for n, id := range examples {
			if items[n], err = itemNumber(x, id); err != nil {
				return err
			}
		}
		query, err = a.Draft(slices.Compact(slices.Sorted(slices.Values(items))))
		return err
	})
	return query, err
}
