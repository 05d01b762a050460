package related

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"gonum.org/v1/gonum/mat"

	"github.com/palate/palate"
	"github.com/palate/palate/internal/demo"
	"github.com/palate/palate/internal/feature"
	"github.com/palate/palate/internal/index"
	"github.com/palate/palate/internal/index/indextest"
	"github.com/palate/palate/internal/linalg"
	"github.com/palate/palate/internal/scorer"
	"github.com/palate/palate/internal/scorer/scorertest"
)

func TestSuite(t *testing.T) {
	scorertest.Ranker(t, func(*feature.Catalogue) scorer.Ranker { return New() }, scorertest.Expected{NDCG: 0.4, Personal: true})
}

// textbookLinks computes the paper's B in float64, straight from the histories.
func textbookLinks(t *testing.T, x *index.Index, ridge float64) *mat.Dense {
	t.Helper()
	items := x.Items.Len()
	data := mat.NewDense(len(x.Histories), items, nil)
	for user, history := range x.Histories {
		favoured := 0.0
		for _, e := range history {
			if e.Strength > 0 {
				favoured++
				data.Set(user, int(e.Item), float64(e.Strength))
			}
		}
		row := data.RowView(user).(*mat.VecDense)
		row.ScaleVec(math.Pow(max(favoured, 1), -0.25), row)
	}
	var gram, p mat.Dense
	gram.Mul(data.T(), data)
	for i := range items {
		gram.Set(i, i, gram.At(i, i)+ridge)
	}
	if err := p.Inverse(&gram); err != nil {
		t.Fatal(err)
	}
	b := mat.NewDense(items, items, nil)
	b.Apply(func(i, j int, v float64) float64 {
		if i == j {
			return 0
		}
		return -v / p.At(j, j)
	}, &p)
	return b
}

// relativeError compares a form's links with the textbook's.
func relativeError(t *testing.T, x *index.Index, invert form) float64 {
	t.Helper()
	p := newProblem(x)
	ridge, out := 4*p.typicalDiagonal, newPrunedInverse(p)
	if err := invert(t.Context(), p, float32(ridge), out); err != nil {
		t.Fatal(err)
	}
	gap := textbookLinks(t, x, ridge)
	size := gap.Norm(2)
	for i := range out.rows.Rows() {
		for j, value := range out.rows.Row(int32(i)) {
			gap.Set(i, int(j), gap.At(i, int(j))-float64(value*out.factors[j]))
		}
	}
	return gap.Norm(2) / size
}

func TestEveryFormIsExactOnASmallStore(t *testing.T) {
	var events []palate.Event // with times, ratings against, and an item that nobody met
	for _, e := range demo.Films().Events[:3000] {
		if len(e.Item) < 3 && e.Item < "6" {
			events = append(events, e)
		}
	}
	x := indextest.Of(t, events, palate.Item{ID: "0"})
	for name, c := range map[string]struct {
		form      form
		tolerance float64
	}{
		"dense":    {denseForm, 1e-4},
		"woodbury": {woodburyForm, 1e-4},
		"sparse":   {sparseForm, 1e-2}, // a block leaves out the items that share no fan with its core
	} {
		if got := relativeError(t, x, c.form); got > c.tolerance {
			t.Errorf("%s: relative error %.2g", name, got)
		}
	}
}

// scattered returns a store in which people choose among nearby items on a ring.
func scattered(t *testing.T, people, items int) *index.Index {
	t.Helper()
	rng := rand.New(rand.NewPCG(1, 1))
	var events []palate.Event
	for user := range people {
		home := rng.IntN(items)
		for range 12 {
			item := (home + items + int(60*rng.NormFloat64())) % items
			events = append(events, palate.Event{User: fmt.Sprint(user), Item: fmt.Sprint(item), Time: time.Unix(rng.Int64N(1e6), 0)})
		}
	}
	return indextest.Of(t, events)
}

func TestSparseFormIsCloseWhereBlocksCannotHoldAllNeighbours(t *testing.T) {
	x := scattered(t, 1200, 900)
	exact, sparse := relativeError(t, x, denseForm), relativeError(t, x, sparseForm)
	if exact > 0.08 || sparse > 0.25 { // the blocks alone, without the Jacobi step, give 0.5
		t.Errorf("relative errors: %.3g from pruning alone, %.3g with the sparse form", exact, sparse)
	}
}

func TestFormSuitsTheSize(t *testing.T) {
	shaped := func(rows, size int) linalg.Sparse {
		m := linalg.NewSparse(1, size)
		for range size {
			m.Append(0, 1)
		}
		for range rows {
			m.EndRow()
		}
		return m
	}
	for name, c := range map[string]struct {
		people, items, each int
		pairs               float64
		want                form
	}{
		"few items":           {100_000, 200, 5, 3e6, denseForm},
		"few people":          {600, 9000, 100, 4e7, woodburyForm},
		"many of both":        {30_000, 40_000, 25, 6e7, sparseForm},
		"too large in memory": {20_000, 13_000, 20, 1e13, sparseForm},
	} {
		p := &problem{byUser: shaped(c.people, 0), byItem: shaped(c.items, c.people*c.each), pairs: c.pairs}
		if reflect.ValueOf(p.chooseForm()).Pointer() != reflect.ValueOf(c.want).Pointer() {
			t.Errorf("%s: the wrong form was chosen", name)
		}
	}
}
