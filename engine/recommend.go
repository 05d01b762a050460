package engine

import (
	"cmp"
	"context"
	"iter"
	"math"
	"slices"
	"time"

	"github.com/palate/palate"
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
	// At is the time at which items must not have ended. The default is now.
	At time.Time
	// Above, unless it is nil, is a score that items must exceed.
	Above *float64
	// NoReasons leaves the reasons out, which makes a list several times faster.
	NoReasons bool
}

// Rankers names the scorers that rank items.
func Rankers() []string { return rank.Rankers() }

// Recommend returns the best items that a person has not met. For a visitor,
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

// Users returns the id of everyone who has an event.
func (e *Engine) Users(ctx context.Context) (users []string, err error) {
	err = e.withBlend(ctx, rank.Ranking, func(b *rank.Blend) error {
		users = b.Index.Users.IDs()
		return nil
	})
	return users, err
}

func (e *Engine) lists(ctx context.Context, users []string, q Query) ([]palate.List, error) {
	lists := make([]palate.List, len(users))
	return lists, e.withRequest(ctx, rank.Ranking, q, func(r *request) error {
		return parallel.For(ctx, len(users), func(n int) {
			person := r.person(users[n])
			lists[n] = palate.List{
				User:     users[n],
				Items:    r.lister.List(person, r.cut, !q.NoReasons),
				Stranger: len(person.History) == 0,
				Unknown:  r.unknown,
			}
		})
	})
}

// Similar returns the items most like one item, without reasons. Unless the
// query sets Above, it lists only those for which there is some evidence. It
// returns [palate.ErrNotFound] for an unknown item.
func (e *Engine) Similar(ctx context.Context, item string, q Query) (list palate.List, err error) {
	q.Above = cmp.Or(q.Above, new(0.0))
	err = e.withRequest(ctx, rank.Ranking, q, func(r *request) error {
		number, err := r.item(item)
		if err != nil {
			return err
		}
		r.picked = append(r.picked, number)
		if len(q.Using) == 0 {
			r.lister = r.blend.Likeness()
		}
		list = palate.List{Items: r.lister.List(r.person(""), r.cut, false), Unknown: r.unknown}
		return nil
	})
	return list, err
}

// Explain takes apart the score that [Engine.Recommend] gives an item under the
// query's Items, Using and At, or says why it is on none of the person's lists.
// It returns [palate.ErrNotFound] for an unknown item.
func (e *Engine) Explain(ctx context.Context, user, item string, q Query) (explanation palate.Explanation, err error) {
	err = e.withRequest(ctx, rank.Ranking, q, func(r *request) error {
		number, err := r.item(item)
		if err != nil {
			return err
		}
		person := r.person(user)
		explanation = r.lister.Explain(person, number, r.cut.At)
		explanation.Stranger = len(person.History) == 0
		return nil
	})
	return explanation, err
}

// A request is a query in the numbers of one index.
type request struct {
	blend   *rank.Blend
	lister  rank.Lister
	cut     rank.Cut
	picked  []int32
	unknown []string
}

func (e *Engine) withRequest(ctx context.Context, job rank.Job, q Query, use func(*request) error) error {
	n, err := listLength(q.N)
	if err != nil {
		return err
	}
	cut := rank.Cut{N: n, At: q.At, Above: math.Inf(-1)}
	if q.At.IsZero() {
		cut.At = e.now()
	}
	if q.Above != nil {
		cut.Above = *q.Above
		if math.IsNaN(cut.Above) {
			return palate.Errorf(palate.ErrInvalid, "the score to exceed is not a number")
		}
	}
	return e.withBlend(ctx, job, func(b *rank.Blend) error {
		lister, err := b.Lister(q.Using)
		if err != nil {
			return err
		}
		r := &request{blend: b, lister: lister, cut: cut}
		r.picked = r.items(q.Items)
		if q.Among != nil {
			r.cut.Among = r.items(q.Among)
		}
		return use(r)
	})
}

func listLength(n int) (int, error) {
	if n < 0 {
		return 0, palate.Errorf(palate.ErrInvalid, "a list cannot have %d items", n)
	}
	return cmp.Or(n, DefaultN), nil
}

// items returns the numbers of some ids, ascending, and notes those that have none.
func (r *request) items(ids []string) []int32 {
	numbers := make([]int32, 0, len(ids))
	for _, id := range ids {
		if number := r.blend.Index.Items.Number(id); number != index.None {
			numbers = append(numbers, number)
		} else {
			r.unknown = append(r.unknown, id)
		}
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

func (r *request) item(id string) (int32, error) {
	number := r.blend.Index.Items.Number(id)
	if number == index.None {
		return number, palate.Errorf(palate.ErrNotFound, "there is no item %q", id)
	}
	return number, nil
}

func (r *request) person(user string) scorer.Person {
	p := personOf(r.blend.Index, user)
	if len(r.picked) > 0 {
		p.History = p.History.Picking(r.picked)
	}
	return p
}

func personOf(x *index.Index, user string) scorer.Person {
	p := scorer.Person{User: x.Users.Number(user)}
	if p.User != index.None {
		p.History = x.Histories[p.User]
	}
	return p
}
