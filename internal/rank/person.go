package rank

import (
	"errors"
	"fmt"
	"slices"

	"github.com/palate/palate/interest"
	"github.com/palate/palate/internal/index"
	"github.com/palate/palate/internal/scorer"
)

// ErrCannotRank says that an expression asks a scorer that the blend has not fitted.
var ErrCannotRank = errors.New("the blend is fitted only for reading")

// Language returns the options that profiles and expressions are compiled with.
func Language() interest.Options {
	return interest.Options{Scorers: slices.DeleteFunc(Rankers(), func(name string) bool { return name == "rules" })}
}

// CanEvaluate returns [ErrCannotRank] if need be. The network may be nil.
func (b *Blend) CanEvaluate(n *interest.Network) error {
	if n != nil && b.job < Ranking && slices.ContainsFunc(n.Inputs(), func(in interest.Input) bool {
		return in.Kind == interest.Scorer && JobFor(in.Name) > Reading
	}) {
		return ErrCannotRank
	}
	return nil
}

// Person returns someone with their stored profile, who has just picked some items.
// They are for one goroutine. A profile that does not parse is an error, never
// passed over: its mutes would lapse.
func (b *Blend) Person(user string, picked []int32) (p scorer.Person, err error) {
	p = scorer.PersonIn(b.Index, user)
	var profile *interest.Profile
	if p.User != index.None {
		if written := b.Index.Profiles[p.User]; written != "" {
			if profile, err = interest.ParseProfile(written, b.language); err != nil {
				return p, fmt.Errorf("the profile of %q: %w", user, err)
			}
		}
	}
	if len(picked) > 0 {
		p.History = p.History.Picking(picked)
	}
	return b.Writing(p, profile)
}

// Writing returns a person with another profile, which may be nil.
func (b *Blend) Writing(p scorer.Person, profile *interest.Profile) (scorer.Person, error) {
	p.Profile = profile
	p.Remember()
	var known map[string][]float32
	p.Opinion = func(name string) []float32 {
		if known == nil {
			known = map[string][]float32{}
		}
		if known[name] == nil {
			known[name] = b.opinion(name, p)
		}
		return known[name]
	}
	if profile != nil {
		for _, rule := range slices.Concat(profile.Interests, profile.Mutes) {
			if err := b.CanEvaluate(rule.Network); err != nil {
				return p, err
			}
		}
	}
	return p, nil
}
