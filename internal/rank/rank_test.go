package rank_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/palate/palate"
	"github.com/palate/palate/internal/codec"
	"github.com/palate/palate/internal/demo"
	"github.com/palate/palate/internal/index"
	"github.com/palate/palate/internal/index/indextest"
	"github.com/palate/palate/internal/rank"
	"github.com/palate/palate/internal/scorer"
)

func quietly(palate.Progress) {}

func train(t *testing.T, events []palate.Event, items ...palate.Item) *rank.Blend {
	t.Helper()
	b, err := rank.Train(t.Context(), indextest.Of(t, events, items...), rank.Rating, quietly)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func listerOf(t *testing.T, b *rank.Blend, using ...string) rank.Lister {
	t.Helper()
	l, err := b.Lister(using)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func personOf(b *rank.Blend, id string) scorer.Person {
	user := b.Index.Users.Number(id)
	return scorer.Person{User: user, History: b.Index.Histories[user]}
}

func top(n int) rank.Cut { return rank.Cut{N: n, Above: math.Inf(-1)} }

func TestListsAndExplanationsAgree(t *testing.T) {
	films := demo.Films()
	b := train(t, films.Events, films.Items...)
	people := []scorer.Person{{User: index.None}, personOf(b, "viewer1"), personOf(b, "viewer2")}
	for _, using := range [][]string{nil, {"related"}, {"neighbors", "trending"}, {"content"}, {"bayes"}, {"bayes", "next"}} {
		l := listerOf(t, b, using...)
		for _, p := range people {
			list := l.List(p, top(1000), true)
			if len(list) != len(films.Items)-len(p.History) {
				t.Fatalf("%v: %d items are listed", using, len(list))
			}
			for n, r := range list {
				e, sum := l.Explain(p, b.Index.Items.Number(r.ID), rank.Cut{}), 0.0
				for _, part := range e.Parts {
					sum += part.Amount
				}
				if e.Recommendation != r || math.Abs(sum-r.Score) > 1e-5*max(1, r.Score) || n > 0 && r.Score > list[n-1].Score {
					t.Fatalf("%v: place %d is %+v, explained as %+v with parts of %v", using, n, r, e.Recommendation, sum)
				}
			}
		}
	}
}

func TestTrainingIsTheSameOnAnyCoresAndInAnyOrder(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	events, items := demo.Films().Events, demo.Films().Items
	var answers []string
	for _, cores := range []int{1, 3} {
		runtime.GOMAXPROCS(cores)
		slices.Reverse(events)
		slices.Reverse(items)
		var image bytes.Buffer
		b := new(rank.Blend)
		if err := errors.Join(codec.Save(&image, train(t, events, items...).Transfer), codec.Load(image.Bytes(), b.Transfer)); err != nil {
			t.Fatal(err)
		}
		rater, err := b.Rater(nil)
		if err != nil {
			t.Fatal(err)
		}
		p := personOf(b, "viewer7")
		answers = append(answers, fmt.Sprint(b.Training().Rating, listerOf(t, b).List(p, top(50), true), rater.Predict(p, []int32{1, 2, 3})))
	}
	if answers[0] != answers[1] {
		t.Errorf("the answers differ:\n%s\n%s", answers[0], answers[1])
	}
}

func TestTheBlendIsFarAheadOfPopularity(t *testing.T) {
	result, err := rank.Evaluate(t.Context(), indextest.Of(t, demo.Films().Events), 10, quietly)
	if err != nil {
		t.Fatal(err)
	}
	popularity, blend := result.Models[0], result.Models[len(result.Models)-1]
	if popularity.Lists.NDCG > 0.06 || blend.Lists.NDCG < 0.32 || *popularity.RMSE < 0.8 || *blend.RMSE > 0.7 {
		t.Errorf("popularity: %+v, %v; blend: %+v, %v", popularity.Lists, *popularity.RMSE, blend.Lists, *blend.RMSE)
	}
}

// If held-out events leaked into training, noise could be foretold.
func TestNothingIsLearnedFromNoise(t *testing.T) {
	result, err := rank.Evaluate(t.Context(), indextest.Of(t, noise(500, 400, 20)), 10, quietly)
	if err != nil {
		t.Fatal(err)
	}
	for _, model := range result.Models {
		if chance := 10.0 / 380; model.Lists != nil && model.Lists.Recall > 1.6*chance {
			t.Errorf("%s has a recall of %v", model.Model, model.Lists.Recall)
		}
	}
}

func TestWhatIsOutOfSeasonGivesWay(t *testing.T) {
	// Each person keeps to one of ten shelves, on which ten of forty items are in season.
	rng := rand.New(rand.NewPCG(2, 2))
	var events []palate.Event
	for n := range 12_000 {
		person, season := rng.IntN(1000), n/3000
		item := fmt.Sprint(person%10, "-", season*10+rng.IntN(10))
		events = append(events, palate.Event{User: fmt.Sprint(person), Item: item, Time: time.Unix(int64(n), 0)})
	}
	b := train(t, events)
	visitor := scorer.Person{User: index.None, History: index.History{}.Picking([]int32{b.Index.Items.Number("3-0")})}
	for _, using := range [][]string{nil, {"related"}, {"neighbors"}} {
		l := listerOf(t, b, using...)
		for _, r := range l.List(visitor, top(5), false) {
			sum := 0.0
			for _, part := range l.Explain(visitor, b.Index.Items.Number(r.ID), rank.Cut{}).Parts {
				sum += part.Amount
			}
			if len(r.ID) != 4 || !strings.HasPrefix(r.ID, "3-3") || math.Abs(sum/r.Score-1) > 1e-4 {
				t.Errorf("%v: got %+v, with parts of %v", using, r, sum)
			}
		}
	}
}

func TestTheBlendTurnsToTheScorerThatKnows(t *testing.T) {
	// Everyone has the same taste, so a short history is only noise.
	popular := rand.NewZipf(rand.New(rand.NewPCG(3, 3)), 1.1, 20, 2000)
	var events []palate.Event
	for n := range 4000 {
		events = append(events, palate.Event{User: fmt.Sprint(n / 4), Item: fmt.Sprint(popular.Uint64())})
	}
	shares := train(t, events).Training().Ranking
	if last := shares[len(shares)-1]; last.Scorer != "trending" || last.Share < 0.5 { // by default it has 2%
		t.Errorf("the shares are %v", shares)
	}
}

func TestAScorerWithNothingToSayEarnsNoWeight(t *testing.T) {
	events := demo.Films().Events
	for n := range events {
		events[n].Time = time.Time{}
	}
	if shares := train(t, events).Training().Ranking; !slices.Contains(shares, palate.Weight{Scorer: "next"}) {
		t.Errorf("without times, the shares are %v", shares)
	}
}

func TestReasonsReadAsAPersonWouldSayThem(t *testing.T) {
	var events []palate.Event
	for n := range 6 {
		for _, item := range []string{"alien", "blade", "solaris"} {
			events = append(events, palate.Event{User: fmt.Sprint(n), Item: item})
		}
	}
	histories := map[string][]palate.Event{
		"because you liked Alien and Blade Runner":              {{Item: "alien"}, {Item: "blade", Kind: palate.Rate, Value: 4}},
		"because you bought Alien and quite liked Blade Runner": {{Item: "alien", Kind: palate.Purchase}, {Item: "blade", Kind: palate.Rate, Value: 3.5}},
		"because you liked Alien":                               {{Item: "alien"}, {Item: "blade", Kind: palate.Dismiss}},
		"held back because you disliked Alien":                  {{Item: "alien", Kind: palate.Dislike}, {Item: "unrelated"}},
		"because it is popular":                                 {{Item: "unrelated", Kind: palate.Dislike}},
	}
	for want, own := range histories {
		for n := range own {
			own[n].User = "ann"
		}
		b := train(t, slices.Concat(events, own), palate.Item{ID: "alien", Title: "Alien"}, palate.Item{ID: "blade", Title: "Blade Runner"})
		if got := listerOf(t, b).Explain(personOf(b, "ann"), b.Index.Items.Number("solaris"), rank.Cut{}).Reason; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func noise(people, items, each int) (events []palate.Event) {
	rng := rand.New(rand.NewPCG(1, 1))
	for n := range people * each {
		events = append(events, palate.Event{User: fmt.Sprint(n / each), Item: fmt.Sprint(rng.IntN(items)), Time: time.Unix(rng.Int64N(1e6), 0)})
	}
	return events
}
