// Package scorertest is the suite that every scorer passes. A scorer joins it
// with one call of [Ranker] or [Predictor].
package scorertest

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/palate/palate"
	"github.com/palate/palate/internal/codec"
	"github.com/palate/palate/internal/demo"
	"github.com/palate/palate/internal/eval"
	"github.com/palate/palate/internal/feature"
	"github.com/palate/palate/internal/index"
	"github.com/palate/palate/internal/index/indextest"
	"github.com/palate/palate/internal/scorer"
)

// A suite has what rankers and predictors are both held to.
type suite[S scorer.Scorer] struct {
	create func(*feature.Catalogue) S
	// answer returns the scorer's figure for each of the first items.
	answer   func(s S, p scorer.Person, items int) []float32
	judge    func(s S) scorer.Quality
	ownJudge bool // or it has nothing to tune

	split  eval.Split // of the synthetic film store
	fitted S
}

func films(t *testing.T) eval.Split {
	t.Helper()
	store := demo.Films()
	return eval.HoldOut(indextest.Of(t, store.Events, store.Items...), eval.Sample{Seed: 1, People: 600})
}

func (s *suite[S]) fit(t *testing.T, x *index.Index) S {
	t.Helper()
	fresh := s.create(x.Content)
	if err := fresh.Fit(t.Context(), x); err != nil {
		t.Fatal(err)
	}
	return fresh
}

func (s *suite[S]) run(t *testing.T) {
	t.Helper()
	s.fitted = s.fit(t, s.split.Train)
	t.Run("tiny and odd stores", s.oddStores)
	t.Run("people and items that came later", s.latecomers)
	t.Run("saved and loaded", s.reloads)
	t.Run("any number of cores", s.anyCores)
	t.Run("concurrent use", s.concurrentUse)
	t.Run("cancelled", s.cancels)
	t.Run("tuning does no harm", s.tunes)
	if !s.ownJudge {
		t.Run("tuning follows the judge", s.followsJudge)
	}
}

// sample returns a scorer's answers for some people of the film store.
func (s *suite[S]) sample(model S) (answers []float32) {
	for _, r := range s.split.Ratings[:20] {
		answers = append(answers, s.answer(model, r.Person, s.split.Train.Items.Len())...)
	}
	return answers
}

func mustBeFinite(t *testing.T, what string, figures []float32) {
	t.Helper()
	if slices.ContainsFunc(figures, func(x float32) bool { return math.IsNaN(float64(x)) || math.IsInf(float64(x), 0) }) {
		t.Errorf("%s: got %v", what, figures)
	}
}

func (s *suite[S]) oddStores(t *testing.T) {
	grid := func(people, items int, rating float64) (events []palate.Event) {
		for n := range people * items {
			events = append(events, palate.Event{
				User: fmt.Sprint(n / items), Item: fmt.Sprint(n % items), Kind: palate.Rate, Value: rating, Time: time.Unix(int64(n/2), 0),
			})
		}
		return events
	}
	for name, events := range map[string][]palate.Event{
		"empty": nil, "one event": grid(1, 1, 5), "one person": grid(1, 40, 4), "one item": grid(40, 1, 4),
		"all equal": grid(40, 40, 3.7), "all neutral": grid(5, 5, 2.5), "all against": grid(5, 5, 0),
		"no ratings": {{User: "a", Item: "b", Kind: palate.View}},
	} {
		x := indextest.Of(t, events, palate.Item{ID: "untouched", Title: "Untouched"}, palate.Item{ID: "0", Title: "Touched or untouched"})
		model := s.fit(t, x)
		mustBeFinite(t, name+", for a stranger", s.answer(model, scorer.Person{User: index.None}, x.Items.Len()))
		for user, history := range x.Histories {
			mustBeFinite(t, name, s.answer(model, scorer.Person{User: int32(user), History: history}, x.Items.Len()))
		}
	}
}

func (s *suite[S]) latecomers(t *testing.T) {
	x := s.split.Train
	history := slices.Clone(x.Histories[0])
	history[0].Item = int32(x.Items.Len() + 1)
	mustBeFinite(t, "answers", s.answer(s.fitted, scorer.Person{User: int32(x.Users.Len()), History: history}, x.Items.Len()+3))
}

func (s *suite[S]) reloads(t *testing.T) {
	var image bytes.Buffer
	loaded := s.create(s.split.Train.Content)
	if err := errors.Join(codec.Save(&image, s.fitted.Transfer), codec.Load(image.Bytes(), loaded.Transfer)); err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(s.sample(loaded), s.sample(s.fitted)) {
		t.Error("the answers changed")
	}
}

func (s *suite[S]) anyCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, cores := range []int{1, 3} {
		runtime.GOMAXPROCS(cores)
		if !slices.Equal(s.sample(s.fit(t, s.split.Train)), s.sample(s.fitted)) {
			t.Errorf("the answers changed on %d cores", cores)
		}
	}
}

func (s *suite[S]) concurrentUse(t *testing.T) {
	want := s.sample(s.fitted)
	var callers sync.WaitGroup
	for range 4 {
		callers.Go(func() {
			if !slices.Equal(s.sample(s.fitted), want) {
				t.Error("the answers changed")
			}
		})
	}
	callers.Wait()
}

func (s *suite[S]) cancels(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := s.create(s.split.Train.Content).Fit(ctx, s.split.Train); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func (s *suite[S]) tunes(t *testing.T) {
	tuned := s.create(s.split.Train.Content)
	if err := tuned.Tune(t.Context(), s.split.Train, func() (scorer.Quality, error) { return s.judge(tuned), nil }); err != nil {
		t.Fatal(err)
	}
	if s.judge(s.fitted).Beats(s.judge(tuned)) {
		t.Error("the defaults beat the tuned settings")
	}
}

// followsJudge has a judge who likes every trial more than the last.
func (s *suite[S]) followsJudge(t *testing.T) {
	tuned, praise := s.create(s.split.Train.Content), float32(0)
	if err := tuned.Tune(t.Context(), s.split.Train, func() (scorer.Quality, error) { praise++; return scorer.Quality{praise}, nil }); err != nil {
		t.Fatal(err)
	}
	after := s.sample(tuned)
	if err := tuned.Fit(t.Context(), s.split.Train); err != nil {
		t.Fatal(err)
	}
	if slices.Equal(after, s.sample(s.fitted)) || !slices.Equal(after, s.sample(tuned)) {
		t.Error("the settings did not move, or a fit with them gives another model")
	}
}
