package engine_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/palate/palate"
	"github.com/palate/palate/engine"
	"github.com/palate/palate/internal/demo"
)

func TestFeedbackCountsAtOnce(t *testing.T) {
	f, westerns := filmStore(t), demo.Films().Of("Western")
	countWesterns := func() int {
		return len(slices.DeleteFunc(f.picks("newcomer", engine.Query{}), func(id string) bool {
			return !slices.ContainsFunc(westerns, func(film palate.Item) bool { return film.ID == id })
		}))
	}
	if list := f.list("newcomer", engine.Query{}); !list.Stranger || list.Items[0].Reason != "because it is trending" {
		t.Errorf("a stranger got %+v", list)
	}
	f.record(palate.Event{User: "newcomer", Item: westerns[0].ID}, palate.Event{User: "newcomer", Item: westerns[1].ID})
	if got := countWesterns(); got < 8 {
		t.Errorf("liking westerns gave %d of them", got)
	}
	f.record(palate.Event{User: "newcomer", Item: westerns[0].ID, Kind: palate.Dislike},
		palate.Event{User: "newcomer", Item: westerns[1].ID, Kind: palate.Rate, Value: 1})
	if got := countWesterns(); got > 0 {
		t.Errorf("turning against westerns left %d of them", got)
	}
	if f.fits.Load() != 1 {
		t.Errorf("%d fits", f.fits.Load())
	}
}

func TestWithheldItemsAreOnNoList(t *testing.T) {
	f, ctx := filmStore(t), t.Context()
	best, now := f.picks("viewer1", engine.Query{}), time.Now()
	f.must(f.AddItems(ctx, palate.Item{ID: best[0], Hidden: true}, palate.Item{ID: best[1], Ends: now}))
	f.must(f.DeleteItem(ctx, best[2]))
	f.record(palate.Event{User: "other", Item: best[2]}, palate.Event{User: "viewer1", Item: best[3], Kind: palate.Dismiss})

	for n, why := range []string{"it is hidden", "it has ended", "it has been deleted", "you already dismissed it"} {
		for _, q := range []engine.Query{{N: 1000}, {Among: best}, {N: 1000, Using: []string{"trending"}}} {
			if slices.Contains(f.picks("viewer1", q), best[n]) {
				t.Errorf("an item is listed though %s", why)
			}
		}
		explanation, err := f.Explain(ctx, "viewer1", best[n], engine.Query{})
		if f.must(err); explanation.Excluded != why {
			t.Errorf("got %q, want %q", explanation.Excluded, why)
		}
	}
	similar, err := f.Similar(ctx, best[4], "", engine.Query{N: 1000})
	if f.must(err); slices.ContainsFunc(similar.Items, func(r palate.Recommendation) bool { return slices.Contains(best[:3], r.ID) }) {
		t.Error("a withheld item is similar to another")
	}
	if !slices.Contains(f.picks("viewer1", engine.Query{N: 1000, At: now.Add(-time.Hour)}), best[1]) {
		t.Error("an item is withheld before it ends")
	}
	f.refuses(f.DeleteItem(ctx, best[2]), palate.ErrNotFound, "deleted")
}

func TestQueriesCutTheSameRanking(t *testing.T) {
	f := filmStore(t)
	all := f.list("viewer2", engine.Query{N: math.MaxInt}).Items
	among := f.list("viewer2", engine.Query{Among: []string{all[30].ID, "nothing", all[3].ID, all[30].ID}})
	if diff := cmp.Diff(palate.List{User: "viewer2", Items: []palate.Recommendation{all[3], all[30]}, Unknown: []string{"nothing"}}, among); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff(all[:4], f.list("viewer2", engine.Query{Above: &all[4].Score}).Items); diff != "" {
		t.Error(diff)
	}
	if got := f.picks("viewer2", engine.Query{Among: []string{}}); len(got) > 0 {
		t.Errorf("among nothing: got %v", got)
	}
	for list, err := range f.RecommendEach(t.Context(), []string{"viewer2"}, engine.Query{N: math.MaxInt}) {
		if f.must(err); !slices.Equal(list.Items, all) {
			t.Error("RecommendEach differs from Recommend")
		}
	}
}

func TestBadQueries(t *testing.T) {
	f, ctx := open(t, engine.InMemory), t.Context()
	for says, q := range map[string]engine.Query{"-1 items": {N: -1}, "related, next": {Using: []string{"factors"}}, "number": {Above: new(math.NaN())}} {
		_, err := f.Recommend(ctx, "ann", q)
		f.refuses(err, palate.ErrInvalid, says)
	}
	_, err := f.Similar(ctx, "nothing", "", engine.Query{})
	f.refuses(err, palate.ErrNotFound, `"nothing"`)
	_, err = f.Predict(ctx, []palate.Pair{{User: "ann", Item: "a"}})
	f.refuses(err, palate.ErrInvalid, "no ratings")
	_, err = f.Evaluate(ctx, 10)
	f.refuses(err, palate.ErrInvalid, "nothing to hold out")
}

func TestTinyStoresGiveSensibleAnswers(t *testing.T) {
	f := open(t, engine.InMemory)
	for _, step := range []struct {
		event palate.Event
		want  []string // for bob
	}{
		{palate.Event{User: "ann", Item: "b"}, []string{"b"}},
		{palate.Event{User: "bob", Item: "b"}, nil},
		{palate.Event{User: "cy", Item: "a"}, []string{"a"}},
		{palate.Event{User: "ann", Item: "c"}, []string{"c", "a"}},
	} {
		if f.record(step.event); !slices.Equal(f.picks("bob", engine.Query{}), step.want) {
			t.Errorf("after %+v: got %v", step.event, f.picks("bob", engine.Query{}))
		}
	}
}

func TestEqualRatingsArePredictedAsSuch(t *testing.T) {
	f := open(t, engine.InMemory)
	for n := range 400 {
		f.record(palate.Event{User: fmt.Sprint(n / 8), Item: fmt.Sprint(n * 7 % 30), Kind: palate.Rate, Value: 3})
	}
	for _, using := range [][]string{nil, {"neighbors"}} {
		got, err := f.Predict(t.Context(), []palate.Pair{{User: "1", Item: "2"}, {User: "?", Item: "2"}, {User: "1", Item: "?"}}, using...)
		if f.must(err); !slices.Equal(got, []float64{3, 3, 3}) {
			t.Errorf("%v: got %v", using, got)
		}
	}
}
