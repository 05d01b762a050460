package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/palate/palate"
	"github.com/palate/palate/interest"
	"github.com/palate/palate/internal/index"
	"github.com/palate/palate/internal/rank"
	"github.com/palate/palate/internal/scorer"
	"github.com/palate/palate/internal/sift"
)

// A request is a query in the numbers of one index.
type request struct {
	blend          *rank.Blend
	lister         rank.Lister
	cut            rank.Cut
	picked         []int32
	unknown, notes []string
}

func (e *Engine) withRequest(ctx context.Context, job rank.Job, q Query, use func(*request) error) error {
	cut, err := e.cutOf(q)
	if err != nil {
		return err
	}
	where, err := compileWhere(q.Where, rank.Language)
	if err != nil {
		return err
	}
	return e.withEnough(ctx, job, func(b *rank.Blend) error {
		lister, err := b.Lister(q.Using)
		if err = cmp.Or(err, b.CanEvaluate(where)); err != nil {
			return err
		}
		r := &request{blend: b, lister: lister, cut: cut}
		r.picked = r.items(q.Items)
		if q.Among != nil {
			r.cut.Among = r.items(q.Among)
		}
		if where != nil {
			r.cut.Where(b.Index, where)
			r.notes = sift.Notes(b.Index, where.Inputs())
		}
		return use(r)
	})
}

// withEnough is [Engine.withBlend] for work that may turn out to need more than reading.
func (e *Engine) withEnough(ctx context.Context, job rank.Job, use func(*rank.Blend) error) error {
	err := e.withBlend(ctx, job, use)
	if errors.Is(err, rank.ErrCannotRank) {
		return e.withBlend(ctx, rank.Ranking, use)
	}
	return err
}

func (e *Engine) cutOf(q Query) (cut rank.Cut, err error) {
	cut = rank.Cut{At: q.At, Above: math.Inf(-1)}
	if q.At.IsZero() {
		cut.At = e.now()
	}
	if q.Above != nil {
		cut.Above = *q.Above
		if math.IsNaN(cut.Above) {
			return cut, palate.Errorf(palate.ErrInvalid, "the score to exceed is not a number")
		}
	}
	cut.N, err = listLength(q.N)
	return cut, err
}

// compileWhere returns nil if there is no expression.
func compileWhere(where string, language func() interest.Options) (network *interest.Network, err error) {
	if strings.TrimSpace(where) != "" {
		if network, err = interest.Compile(where, language()); err != nil {
			err = fmt.Errorf("where: %w", err)
		}
	}
	return network, err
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

func (r *request) item(id string) (int32, error) { return itemNumber(r.blend.Index, id) }

func itemNumber(x *index.Index, id string) (int32, error) {
	number := x.Items.Number(id)
	if number == index.None {
		return number, palate.Errorf(palate.ErrNotFound, "there is no item %q", id)
	}
	return number, nil
}

func (r *request) person(user string) (scorer.Person, error) { return r.blend.Person(user, r.picked) }

func (r *request) list(user string, items []palate.Recommendation) palate.List {
	return palate.List{User: user, Items: items, Unknown: r.unknown, Notes: r.notes}
}
