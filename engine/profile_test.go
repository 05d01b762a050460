package engine_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/palate/palate"
	"github.com/palate/palate/engine"
	"github.com/palate/palate/interest"
	"github.com/palate/palate/internal/demo"
)

func (f *fixture) write(user, text string) palate.Profile {
	f.tb.Helper()
	profile, err := f.SetProfile(f.tb.Context(), user, text, engine.AnyRevision)
	f.must(err)
	return profile
}

func (f *fixture) explain(user, item string, q engine.Query) palate.Explanation {
	f.tb.Helper()
	explanation, err := f.Explain(f.tb.Context(), user, item, q)
	f.must(err)
	return explanation
}

// everyPath returns the ids on each kind of list that a person can get.
func (f *fixture) everyPath(user, where string, stream []palate.Item) map[string][]string {
	f.tb.Helper()
	ctx, q, paths := f.tb.Context(), engine.Query{N: 1000, Where: where}, map[string][]string{}
	add := func(path string, list palate.List, err error) {
		f.must(err)
		for _, r := range list.Items {
			paths[path] = append(paths[path], r.ID)
		}
	}
	for _, using := range append(engine.Rankers(), "") {
		q := engine.Query{N: 1000, Where: where, Using: strings.Fields(using)}
		add("recommend "+using, f.list(user, q), nil)
	}
	list, err := f.Recommend(ctx, user, engine.Query{N: 1000, Where: where, Items: []string{"1"}})
	add("cart", list, err)
	list, err = f.Similar(ctx, "25", user, q)
	add("similar", list, err)
	list, err = f.Search(ctx, "night dry signal kiss II", user, q)
	add("search", list, err)
	options := engine.FilterOptions{Users: []string{user}, Where: where, Above: 0.01}
	deliveries, err := f.Filter(ctx, stream, options)
	f.must(err)
	for path, deliveries := range map[string][]palate.Delivery{"filter": deliveries, "learned": f.filter(stream, options)} {
		for _, d := range deliveries {
			paths[path] = append(paths[path], d.ID)
		}
	}
	return paths
}

func TestNothingMutedOrUnaskedForIsOnAnyPath(t *testing.T) {
	f, films, rng := filmStore(t), demo.Films().Items, rand.New(rand.NewPCG(1, 1))
	const liking = "interest all = NOT nothing\nlike genre:western 0.5\n"
	f.write("viewer1", liking)
	whole := f.everyPath("viewer1", "", films)
	terms := strings.Split(`genre:western|GENRE:"Science Fiction"|night|"of the"|title:in|II|about(dry)|id:26|the`, "|")
	for range 12 {
		expression := fmt.Sprintf([]string{"%s OR %s", "%s AND NOT %s", "sum(%s^2, %s)"}[rng.IntN(3)], terms[rng.IntN(4)], terms[4+rng.IntN(5)])
		network, err := interest.Compile(expression, interest.Options{})
		f.must(err)
		fits := func(id string) bool {
			film := films[slices.IndexFunc(films, func(film palate.Item) bool { return film.ID == id })]
			return network.Probability(network.Values(interest.NewDocument(&film, interest.Standard), nil)) > 0.5
		}
		f.write("viewer1", liking)
		asked := f.everyPath("viewer1", expression, films)
		f.write("viewer1", liking+"mute "+expression)
		muted := f.everyPath("viewer1", "", films)
		for path, ids := range whole {
			// Each list is the whole one, in its order, less exactly what was ruled out.
			if want := slices.DeleteFunc(slices.Clone(ids), fits); !slices.Equal(muted[path], want) {
				t.Fatalf("%s with mute %s: got %v, want %v", path, expression, muted[path], want)
			}
			if want := slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return !fits(id) }); !slices.Equal(asked[path], want) {
				t.Fatalf("%s where %s: got %v, want %v", path, expression, asked[path], want)
			}
		}
	}
	if len(whole) != len(engine.Rankers())+6 {
		t.Errorf("only %d paths gave any items", len(whole))
	}
}

func TestWhatIsWrittenMovesTheListAtOnce(t *testing.T) {
	f, other := filmStore(t), engine.Query{N: 20}
	fits, documentaries := f.fits.Load(), func(user string) (n int) {
		for _, film := range demo.Films().Of("Documentary") {
			if slices.Contains(f.picks(user, other), film.ID) {
				n++
			}
		}
		return n
	}
	for _, user := range []string{"viewer1", "newcomer"} {
		for text, least := range map[string]int{"like genre:documentary 0.5\nweight genre 1": 10, "interest docs = genre:documentary": 18} {
			f.write(user, text)
			if got := documentaries(user); got < least || f.list(user, other).Stranger {
				t.Errorf("%s, with %q, gets %d", user, text, got)
			}
			for _, r := range f.list(user, other).Items {
				sum := 0.0
				for _, part := range f.explain(user, r.ID, other).Parts {
					sum += part.Amount
				}
				if math.Abs(sum-r.Score) > 1e-5 {
					t.Errorf("%s scores %v, and its parts add up to %v", r.ID, r.Score, sum)
				}
			}
		}
	}
	if f.write("newcomer", "dislike genre:documentary"); documentaries("newcomer") > 0 || f.fits.Load() != fits {
		t.Errorf("a dislike leaves %d, after %d fits", documentaries("newcomer"), f.fits.Load()-fits)
	}
}

func TestTheScorersOwnValues(t *testing.T) {
	f := filmStore(t)
	f.write("ann", "weight genre 0.9\nlike genre:western 0.3\ndislike showdown 0.1\ninterest a = dry^0.8 OR gulch^0.5\ninterest b = sum(western, zeppelin^3) above 0.1")
	for using, want := range map[string]float64{"fuzzy": (0.3*2.8/3 - 0.1*2/3) / 2, "rules": 0.9} {
		if got := f.explain("ann", "25", engine.Query{Using: []string{using}}); math.Abs(got.Score-want) > 1e-6 {
			t.Errorf("%s gives %+v, and should %v", using, got, want)
		}
	}
	verdicts := f.explain("ann", "25", engine.Query{}).Verdicts
	if len(verdicts) != 2 || verdicts[1].Line != 5 || verdicts[1].Network.Probability != 0.25 || len(verdicts[1].Network.Parents) != 2 {
		t.Errorf("the verdicts are %+v", verdicts)
	}
}

func TestScorersGiveProbabilitiesInListsAndFilters(t *testing.T) {
	f, films := open(t, newPath(t)), demo.Films()
	f.must(f.AddItems(t.Context(), films.Items...))
	f.record(films.Events[:4000]...)
	f.record(palate.Event{User: "fan", Item: "25"}, palate.Event{User: "fan", Item: "26"}, palate.Event{User: "fan", Item: "27"})
	for _, name := range []string{"related", "neighbors", "content", "bayes", "fuzzy"} {
		f.write("fan", "like genre:western\ninterest x = @"+name+" above 0.001")
		deliveries, err := f.Filter(t.Context(), films.Items, engine.FilterOptions{})
		f.must(err)
		listed := f.list("fan", engine.Query{Using: []string{"rules"}, N: 1000}).Items
		slices.SortStableFunc(deliveries, func(a, b palate.Delivery) int { return int(1e9 * (b.Score - a.Score)) })
		for _, r := range []palate.Recommendation{listed[0], deliveries[0].Recommendation} {
			isWestern := slices.ContainsFunc(films.Of("Western"), func(film palate.Item) bool { return film.ID == r.ID })
			if !isWestern || r.Score <= 0.5 || r.Score > 1 || listed[len(listed)-1].Score > 0.8 {
				t.Errorf("@%s puts %+v first, and %+v last", name, r, listed[len(listed)-1])
			}
		}
	}
}

func TestRevisions(t *testing.T) {
	f, ctx := open(t, newPath(t)), t.Context()
	f.write("ann", "mute cats # sorry\n")
	_, err := f.SetProfile(ctx, "ann", "mute dogs\nmute (", engine.AnyRevision)
	if mistake, ok := errors.AsType[*interest.Error](err); !ok || mistake.Line != 2 {
		t.Errorf("got %v", err)
	}
	_, err = f.SetProfile(ctx, "ann", "mute dogs", 0)
	f.refuses(err, palate.ErrConflict, "changed meanwhile")
	_, err = f.SetProfile(ctx, "nobody", "interest x = @rules", 0)
	f.refuses(err, palate.ErrInvalid, "rules")
	_, err = f.MergeProfile(ctx, "ann", "like birds")
	f.must(err)
	_, err = f.RevertProfile(ctx, "ann", 1)
	f.must(err)
	_, err = f.RevertProfile(ctx, "ann", 9)
	f.refuses(err, palate.ErrNotFound, "revision 9")
	f.write("ann", "mute cats # sorry\n")

	revisions, err := f.Revisions(ctx, "ann")
	if f.must(err); len(revisions) != 3 || revisions[1].Written != "mute cats # sorry\nlike birds\n" || f.status().Users != 1 {
		t.Errorf("the revisions are %+v", revisions)
	}
	folder, other := filepath.Join(t.TempDir(), "export"), open(t, engine.InMemory)
	f.must(f.Export(ctx, folder))
	for range 2 {
		_, err = other.ImportAll(ctx, folder)
		f.must(err)
		copied, err := other.Revisions(ctx, "ann")
		if f.must(err); !cmp.Equal(revisions, copied) {
			t.Errorf("the copy has %+v", copied)
		}
	}
	newer := open(t, engine.InMemory)
	newer.write("ann", "mute newer")
	_, err = newer.ImportAll(ctx, folder)
	f.must(err)
	if kept, err := newer.Profile(ctx, "ann"); err != nil || kept.Written != "mute newer" {
		t.Errorf("an older export left %+v, %v", kept, err)
	}
	f.train()
	_, err = f.Forget(ctx, "ann")
	f.must(err)
	f.mustLack("sorry")
}
