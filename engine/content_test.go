package engine_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/palate/palate"
	"github.com/palate/palate/engine"
	"github.com/palate/palate/internal/demo"
)

// newsStore returns a store in a file that has no model yet.
func newsStore(tb testing.TB) *fixture {
	tb.Helper()
	f, news := open(tb, newPath(tb)), demo.News()
	f.must(f.AddItems(tb.Context(), news.Items...))
	f.record(news.Events...)
	return f
}

func (f *fixture) search(words, user string) (ids []string) {
	f.tb.Helper()
	list, err := f.Search(f.tb.Context(), words, user, engine.Query{})
	f.must(err)
	for _, r := range list.Items {
		ids = append(ids, r.ID)
	}
	return ids
}

func (f *fixture) filter(items []palate.Item, options engine.FilterOptions) []palate.Delivery {
	f.tb.Helper()
	deliveries, err := f.FilterLearned(f.tb.Context(), items, options)
	f.must(err)
	return deliveries
}

func TestANewItemNeedsNoTraining(t *testing.T) {
	f, ctx := filmStore(t), t.Context()
	f.must(f.AddItems(ctx, palate.Item{ID: "new", Title: "Showdown at Dry Gulch III", Attrs: palate.Attrs{"genre": {"western"}}}))
	f.record(palate.Event{User: "fan", Item: "25"}, palate.Event{User: "pioneer", Item: "new"})
	for _, e := range []*fixture{f, open(t, f.path)} {
		fits := e.fits.Load()
		similar, err := e.Similar(ctx, "new", "", engine.Query{N: 2})
		if e.must(err); !strings.HasPrefix(similar.Items[1].Title, "Showdown at Dry Gulch") {
			t.Errorf("it is like %v", similar.Items)
		}
		if picks := e.picks("fan", engine.Query{}); !slices.Contains(picks, "new") {
			t.Errorf("a fan of the first gets %v", picks)
		}
		if picks := e.picks("pioneer", engine.Query{N: 2}); !slices.Contains(picks, "25") {
			t.Errorf("someone who likes only it gets %v", picks)
		}
		if found := e.search("gulch III", ""); found[0] != "new" || e.fits.Load() != fits {
			t.Errorf("a search finds %v, after %d fits", found, e.fits.Load()-fits)
		}
	}
}

func TestManyNewItemsBringAFit(t *testing.T) {
	f := newsStore(t)
	f.train()
	for _, step := range []struct{ first, count, fits int }{{0, 2400, 1}, {2400, 200, 1}, {2600, 100, 2}} {
		f.must(f.AddItems(t.Context(), demo.Stories(step.first, step.count)...))
		if f.list("space-reader1", engine.Query{}); int(f.fits.Load()) != step.fits {
			t.Errorf("%+v: there were %d fits", step, f.fits.Load())
		}
	}
}

func TestSearch(t *testing.T) {
	f, ctx := newsStore(t), t.Context()
	f.must(f.AddItems(ctx,
		palate.Item{ID: "1", Title: "Zeppelin guitarists"}, palate.Item{ID: "2", Title: "Zeppelin astronauts"},
		palate.Item{ID: "3", Title: "Zeppelin", Hidden: true}, palate.Item{ID: "4", Title: "Zeppelin"}))
	f.must(f.DeleteItem(ctx, "4"))
	if got := f.search("zeppelins", ""); len(got) != 2 || f.fits.Load() != 0 || f.status().Training != nil {
		t.Errorf("got %v, after %d fits", got, f.fits.Load())
	}
	for user, want := range map[string][]string{"music-reader1": {"1", "2"}, "space-reader1": {"2", "1"}} {
		if got := f.search("zeppelin", user); !slices.Equal(got, want) {
			t.Errorf("%s got %v", user, got)
		}
	}
	f.record(palate.Event{User: "space-reader1", Item: "2", Kind: palate.Dislike})
	if got := f.search("zeppelin", "space-reader1"); !slices.Equal(got, []string{"1", "2"}) {
		t.Errorf("after a dislike, got %v", got)
	}
	_, err := f.Search(ctx, " ", "", engine.Query{})
	f.refuses(err, palate.ErrInvalid, "no word")
	_, err = f.Search(ctx, strings.Repeat("a ", 5001), "", engine.Query{})
	f.refuses(err, palate.ErrTooLarge, "10000")
}

func TestFilterLearned(t *testing.T) {
	f, stream := newsStore(t), demo.Stories(2400, 160)
	before := f.filter(stream, engine.FilterOptions{})
	right := 0
	for _, d := range before {
		if subject, _, _ := strings.Cut(d.ID, "-"); strings.HasPrefix(d.User, subject) && strings.HasPrefix(d.Reason, "because it mentions ") {
			right++
		}
	}
	if wanted := 160 * 6; right < wanted*9/10 || len(before)-right > wanted/20 {
		t.Errorf("of %d deliveries, %d are right; %d were wanted", len(before), right, wanted)
	}
	if status := f.status(); status.Items != 2400 || f.fits.Load() != 0 {
		t.Errorf("the store has %d items, after %d fits", status.Items, f.fits.Load())
	}
	f.train()
	if diff := cmp.Diff(before, f.filter(stream, engine.FilterOptions{})); diff != "" {
		t.Errorf("training changed the deliveries:\n%.1000s", diff)
	}
}

func TestFilterLeavesOutWhatIsNotOnOffer(t *testing.T) {
	f, news := newsStore(t), demo.News()
	liked := news.Items[slices.IndexFunc(news.Items, func(item palate.Item) bool { return item.ID == news.Events[0].Item })]
	like := func(id string, hidden bool, ends time.Time) palate.Item {
		return palate.Item{ID: id, Title: liked.Title, Text: liked.Text, Hidden: hidden, Ends: ends}
	}
	items := []palate.Item{
		liked, like("hidden", true, time.Time{}), like("ended", false, time.Unix(0, 0)),
		like("twice", false, time.Time{}), like("twice", false, time.Now().Add(time.Hour)),
	}
	if got := f.filter(items, engine.FilterOptions{Users: []string{news.Events[0].User}}); len(got) != 1 || got[0].ID != "twice" {
		t.Errorf("got %v", got)
	}
	_, err := f.FilterLearned(t.Context(), items, engine.FilterOptions{Users: []string{"nobody"}})
	f.refuses(err, palate.ErrNotFound, "nobody")
	_, err = f.FilterLearned(t.Context(), items, engine.FilterOptions{Above: math.NaN()})
	f.refuses(err, palate.ErrInvalid, "between 0 and 1")
}

func TestOddText(t *testing.T) {
	f, ctx := open(t, engine.InMemory), t.Context()
	odd := []palate.Item{{ID: "empty1"}, {ID: "rockets", Title: "🚀🚀"}, {ID: "rocket", Text: "🚀"}, {ID: "long", Text: strings.Repeat("x", 3<<20)}}
	f.must(f.AddItems(ctx, odd...))
	f.record(palate.Event{User: "ann", Item: "rockets"}, palate.Event{User: "ann", Item: "empty1"})
	for _, using := range [][]string{nil, {"content"}, {"bayes"}} {
		if got := f.picks("ann", engine.Query{Using: using}); !slices.Equal(got, []string{"rocket", "long"}) {
			t.Errorf("%v: got %v", using, got)
		}
	}
	if got := f.search("\xff🚀", "ann"); len(got) != 2 {
		t.Errorf("a search finds %v", got)
	}
	if got := f.filter(odd, engine.FilterOptions{}); len(got) != 1 || got[0].ID != "rocket" {
		t.Errorf("the filter gives %v", got)
	}
	_, err := f.FilterLearned(ctx, []palate.Item{{ID: "1", Text: "\xff"}}, engine.FilterOptions{})
	f.refuses(err, palate.ErrInvalid, "UTF-8")
	_, err = f.FilterLearned(ctx, []palate.Item{{ID: "1", Text: strings.Repeat("x", 10<<20)}}, engine.FilterOptions{})
	f.refuses(err, palate.ErrTooLarge, "limit is 4194304")
}
