package engine_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/sync/errgroup"

	"github.com/palate/palate"
	"github.com/palate/palate/engine"
	"github.com/palate/palate/internal/demo"
)

func TestAnotherEngineUsesTheSavedModelAndSeesWrites(t *testing.T) {
	first := filmStore(t)
	second := open(t, first.path)
	for _, writer := range []*fixture{first, second} {
		writer.record(palate.Event{User: "viewer1", Item: writer.picks("viewer1", engine.Query{})[0]}, palate.Event{User: "new", Item: "new"})
		if diff := cmp.Diff(first.list("viewer1", engine.Query{}), second.list("viewer1", engine.Query{})); diff != "" {
			t.Error(diff)
		}
	}
	if second.fits.Load() != 0 {
		t.Error("the saved model was not used")
	}
}

func TestABadModelFileIsRebuilt(t *testing.T) {
	original, other := filmStore(t), open(t, newPath(t))
	other.record(palate.Event{User: "viewer1", Item: "1"})
	other.train()
	want, path := original.list("viewer1", engine.Query{}), original.path+".model"
	image, err := os.ReadFile(path)
	original.must(err)
	foreign, err := os.ReadFile(other.path + ".model")
	original.must(err)
	changed := slices.Clone(image)
	changed[len(changed)/2]++

	for name, content := range map[string][]byte{"empty": nil, "cut short": image[:len(image)/2], "changed": changed, "of another store": foreign} {
		original.must(os.WriteFile(path, content, 0o600))
		f := open(t, original.path)
		if got := f.list("viewer1", engine.Query{}); !cmp.Equal(want, got) || f.fits.Load() != 1 {
			t.Errorf("%s: after %d fits, got %v", name, f.fits.Load(), got)
		}
	}
}

func TestAModelThatCannotBeSavedStillAnswers(t *testing.T) {
	var log bytes.Buffer
	f := open(t, newPath(t), engine.WithLogger(slog.New(slog.NewTextHandler(&log, nil))))
	f.must(os.MkdirAll(filepath.Join(f.path+".model", "in the way"), 0o700))
	f.record(palate.Event{User: "ann", Item: "a"})
	if got := f.picks("bob", engine.Query{}); len(got) != 1 || !strings.Contains(log.String(), "could not be saved") {
		t.Errorf("got %v, and the log %q", got, log.String())
	}
	if _, err := f.Train(t.Context()); err == nil {
		t.Error("Train hid the fault")
	}
}

func TestGrowthByATenthBringsAFit(t *testing.T) {
	f, more := filmStore(t), demo.Films().Events[4000:]
	for _, step := range []struct {
		events []palate.Event
		fits   int32
	}{{more[:399], 1}, {more[399:400], 2}} {
		f.record(step.events...)
		if f.list("viewer1", engine.Query{}); f.fits.Load() != step.fits {
			t.Errorf("%d fits, want %d", f.fits.Load(), step.fits)
		}
	}
	if got := f.status().Training; got.Entries != 4400 || got.Changed != 0 {
		t.Errorf("got %+v", got)
	}
}

func TestACallerWithADeadlineIsServedWhileTheFitGoesOn(t *testing.T) {
	started, resume, finished := make(chan bool), make(chan bool), make(chan bool)
	f := open(t, filmStore(t).path, engine.WithProgress(func(p palate.Progress) {
		switch p.Done {
		case 0:
			close(started)
			<-resume
		case p.Total:
			close(finished)
		}
	}))
	f.list("viewer1", engine.Query{})
	f.record(demo.Films().Events[4000:5000]...)

	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second)
	_, err := f.Recommend(ctx, "viewer1", engine.Query{})
	cancel()
	<-started
	f.list("viewer2", engine.Query{}) // another caller does not wait at all
	close(resume)
	<-finished
	f.must(err)
}

func TestPredictorsAreFittedOnceAskedForAndKeptFromThenOn(t *testing.T) {
	f, pairs := filmStore(t), []palate.Pair{{User: "viewer1", Item: "1"}}
	lists := f.list("viewer1", engine.Query{})
	if got := f.status().Training.Rating; got != nil {
		t.Errorf("before any prediction: %v", got)
	}
	_, err := f.Predict(t.Context(), pairs)
	f.must(err)
	other := open(t, f.path)
	other.train()
	_, err = other.Predict(t.Context(), pairs)
	if f.must(err); f.fits.Load() != 2 || other.fits.Load() != 1 || !cmp.Equal(lists, other.list("viewer1", engine.Query{})) {
		t.Errorf("%d and %d fits, or the lists changed", f.fits.Load(), other.fits.Load())
	}
}

// mustLack fails if any file beside a store holds a text.
func (f *fixture) mustLack(text string) {
	f.tb.Helper()
	paths, err := filepath.Glob(f.path + "*")
	f.must(err)
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if f.must(err); bytes.Contains(content, []byte(text)) {
			f.tb.Errorf("%s still holds %q", filepath.Base(path), text)
		}
	}
}

func TestForgetLeavesNothing(t *testing.T) {
	f := filmStore(t)
	want := f.list("viewer1", engine.Query{N: 1000})
	f.record(palate.Event{User: "secret-person", Item: "secret-item"}, palate.Event{User: "secret-person", Item: "1"})
	f.train()
	f.must(os.WriteFile(f.path+".model-draft-1", []byte("secret-person"), 0o600))
	f.must(os.Symlink(f.path, f.path+"-link"))
	other := open(t, f.path+"-link")
	other.train()

	events, err := f.Forget(t.Context(), "secret-person")
	if f.must(err); events != 2 {
		t.Errorf("%d events were forgotten", events)
	}
	f.mustLack("secret-")
	for _, e := range []*fixture{other, f} {
		if diff := cmp.Diff(want, e.list("viewer1", engine.Query{N: 1000})); diff != "" {
			t.Error(diff)
		}
	}
	_, err = f.Forget(t.Context(), "secret-person")
	f.refuses(err, palate.ErrNotFound, "secret-person")
}

func TestForgettingDuringAFitLeavesNothing(t *testing.T) {
	f := filmStore(t)
	f.record(palate.Event{User: "secret-person", Item: "1"})
	forget := sync.OnceFunc(func() {
		_, err := f.Forget(t.Context(), "secret-person")
		f.must(err)
	})
	trainer := open(t, f.path, engine.WithProgress(func(palate.Progress) { forget() }))
	trainer.train()
	f.mustLack("secret-")
	if f.status().Training == nil {
		t.Error("training left no model")
	}
	if !trainer.list("secret-person", engine.Query{}).Stranger {
		t.Error("the person is still known")
	}
}

func TestConcurrentCallersReadTheirOwnWrites(t *testing.T) {
	for _, path := range []string{engine.InMemory, newPath(t)} {
		f := open(t, path)
		f.record(demo.Films().Events[:1200]...)
		var callers errgroup.Group
		for caller := range 6 {
			callers.Go(func() error { return dismissAndList(t.Context(), f.Engine, caller) })
		}
		f.must(callers.Wait())
	}
}

// dismissAndList dismisses a person's best pick again and again, and trains once on the way.
func dismissAndList(ctx context.Context, e *engine.Engine, caller int) error {
	user, best := fmt.Sprint("caller", caller), "1"
	for n := range 30 {
		if n == 5*caller {
			if _, err := e.Train(ctx); err != nil {
				return err
			}
		}
		if err := e.Record(ctx, palate.Event{User: user, Item: best, Kind: palate.Dismiss}); err != nil {
			return err
		}
		list, err := e.Recommend(ctx, user, engine.Query{N: 1000})
		if err != nil {
			return err
		}
		if slices.ContainsFunc(list.Items, func(r palate.Recommendation) bool { return r.ID == best }) {
			return errors.New("a dismissed item is listed")
		}
		best = list.Items[0].ID
	}
	return nil
}
