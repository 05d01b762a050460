package scorer

import (
	"iter"
	"math"

	"github.com/palate/palate/interest"
	"github.com/palate/palate/internal/index"
	"github.com/palate/palate/internal/sift"
)

// A Person is whom a score is for.
type Person struct {
	User    int32 // [index.None] for a visitor or a stranger
	History index.History
	Profile *interest.Profile // nil if they have written none
	Opinion sift.Opinion      // for the expressions that ask a scorer

	interests *[]*sift.Interest
}

// PersonIn returns a user with their history, and without their profile.
func PersonIn(x *index.Index, user string) Person {
	p := Person{User: x.Users.Number(user)}
	if p.User != index.None {
		p.History = x.Histories[p.User]
	}
	return p
}

// Known reports whether there is anything to rank by for the person.
func (p Person) Known() bool {
	return len(p.History) > 0 || p.Profile != nil && len(p.Profile.Interests)+len(p.Profile.Likes) > 0
}

// Mutes returns the person's mutes.
func (p Person) Mutes() []interest.Rule {
	if p.Profile == nil {
		return nil
	}
	return p.Profile.Mutes
}

// Remember makes the person and their copies work out their interests only once.
func (p *Person) Remember() { p.interests = new([]*sift.Interest) }

// Interests returns the person's interests, as their history has narrowed them.
func (p Person) Interests(x *index.Index) (interests []*sift.Interest) {
	if p.Profile == nil {
		return nil
	}
	if p.interests != nil && *p.interests != nil {
		return *p.interests
	}
	for _, rule := range p.Profile.Interests {
		interests = append(interests, sift.NewInterest(x, rule, p.History, p.Opinion))
	}
	if p.interests != nil {
		*p.interests = interests
	}
	return interests
}

// Fading yields each place in the person's history with how much of its weight
// is left: (1 + age) to the power of −recency.
func (p Person) Fading(recency float64) iter.Seq2[int, float32] {
	return func(yield func(int, float32) bool) {
		lastAge, fade := float32(0), float32(1)
		for n, age := range p.History.Ages() {
			if age != lastAge {
				// This is math.Pow, at a third of the cost.
				lastAge, fade = age, float32(math.Exp(-recency*math.Log(1+float64(age))))
			}
			if !yield(n, fade) {
				return
			}
		}
	}
}
