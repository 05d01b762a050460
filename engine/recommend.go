package engine

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"time"

	"github.com/palate/palate"
	"github.com/palate/palate/interest"
	"github.com/palate/palate/internal/index"
	"github.com/palate/palate/internal/parallel"
	"github.com/palate/palate/internal/rank"
	"github.com/palate/palate/internal/scorer"
)

// DefaultN is the length of a list unless another is asked for.
const DefaultN = 10

// A Query says what kind of list is wanted. The zero Query asks for the ten best
// items, with reasons.
type Query struct {
	N int
	// Items are what a visitor is looking at or has in a cart. They count as the
	// person's latest likes, for this query only.
	Items []string
	// Using names some of [Rankers], in place of the tuned blend. With one name,
	// scores are that scorer's own.
	Using []string
	// Among, unless it is nil, has the only items that may be listed.
	Among []string
	// Where, unless it is empty, is an expression that items must satisfy, as a
	// mute is written: "genre:western AND year >= 1990".
	Where string
	// At is the time at which items must not have ended. The default is now.
	At time.Time
	// Above, unless it is nil, is a score that items must exceed.
	Above *float64
	// NoReasons leaves the reasons out, which makes a list several times faster.
	NoReasons bool
}

// Rankers names the scorers that rank items.
func Rankers() []string { return rank.Rankers() }

// Recommend returns the best items that a person has not met or muted. For a visitor,
// leave user empty and set the query's Items. Someone of whom nothing is known
// gets what is trending, and the list says so.
func (e *Engine) Recommend(ctx context.Context, user string, q Query) (palate.List, error) {
	lists, err := e.lists(ctx, []string{user}, q)
	if err != nil {
		return palate.List{}, err
	}
	return lists[0], nil
}

// RecommendEach yields the list of each of many people, in order, working on all
// cores. It ends after yielding an error.
func (e *Engine) RecommendEach(ctx context.Context, users []string, q Query) iter.Seq2[palate.List, error] {
	// A run is long enough to share among cores, and short enough to hold.
	run := max(4, 20_000/max(q.N, DefaultN))
	return func(yield func(palate.List, error) bool) {
		for some := range slices.Chunk(users, run) {
			lists, err := e.lists(ctx, some, q)
			if err != nil {
				yield(palate.List{}, err)
				return
			}
			for _, list := range lists {
				if !yield(list, nil) {
					return
				}
			}
		}
	}
}

// Users returns the id of everyone who has an event or a profile.
func (e *Engine) Users(ctx context.Context) (users []string, err error) {
	err = e.withBlend(ctx, rank.Ranking, func(b *rank.Blend) error {
		users = b.Index.Users.IDs()
		return nil
	})
	return users, err
}

func (e *Engine) lists(ctx context.Context, users []string, q Query) ([]palate.List, error) {
	lists, errs := make([]palate.List, len(users)), make([]error, len(users))
	return lists, e.withRequest(ctx, rank.Ranking, q, func(r *request) error {
		err := parallel.For(ctx, len(users), func(n int) {
			var person scorer.Person
			if person, errs[n] = r.person(users[n]); errs[n] == nil {
				lists[n] = r.list(users[n], r.lister.List(person, r.cut, !q.NoReasons))
				lists[n].Stranger = !person.Known()
			}
		})
		return cmp.Or(err, cmp.Or(errs...))
	})
}

// Similar returns the items most like one item, without reasons. The user may be
// empty; only their mutes count. Unless the query sets Above, it lists only the items
// for which there is some evidence. It returns [palate.ErrNotFound] for an unknown item.
func (e *Engine) Similar(ctx context.Context, item, user string, q Query) (list palate.List, err error) {
	q.Above = cmp.Or(q.Above, new(0.0))
	err = e.withRequest(ctx, rank.Ranking, q, func(r *request) error {
		number, err := r.item(item)
		if err != nil {
			return err
		}
		person, err := r.person(user)
		if err != nil {
			return err
		}
		if len(q.Using) == 0 {
			r.lister = r.blend.Likeness()
		}
		visitor := scorer.Person{
			User: index.None, History: index.History{}.Picking(append(r.picked, number)),
			Profile: &interest.Profile{Mutes: person.Mutes()}, Opinion: person.Opinion,
		}
		list = r.list(user, r.lister.List(visitor, r.cut, false))
		return nil
	})
	return list, err
}

// Explain takes apart the score that [Engine.Recommend] gives an item under the
// query's Items, Using, Where and At, or says why it is on none of the person's
// lists. It returns [palate.ErrNotFound] for an unknown item.
func (e *Engine) Explain(ctx context.Context, user, item string, q Query) (explanation palate.Explanation, err error) {
	err = e.withRequest(ctx, rank.Ranking, q, func(r *request) error {
		number, err := r.item(item)
		if err != nil {
			return err
		}
		person, err := r.person(user)
		if err != nil {
			return err
		}
		explanation = r.lister.Explain(person, number, r.cut)
		explanation.Stranger = !person.Known()
		return nil
	})
	return explanation, err
}
