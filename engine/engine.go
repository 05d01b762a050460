// Package engine is Palate as a library: it stores items and events, and gives
// recommendations that say why.
//
// [Open] a store, [Engine.Record] or import what people did, and ask for
// [Engine.Recommend]. There is nothing to tune and no need to train: an engine
// fits its models when it has none or the store has grown by a tenth, and saves
// them beside the store. A person's own events count in their very next answer,
// whichever process wrote them.
//
// Errors that a caller can act on match one of the kinds in package palate.
package engine

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/palate/palate"
	"github.com/palate/palate/internal/rank"
	"github.com/palate/palate/internal/store"
)

// InMemory is the path of a store that lasts only until it is closed.
const InMemory = ""

// An Engine is an open store and its models. It is safe for concurrent use, and
// several processes may open one file.
type Engine struct {
	store    *store.Store
	file     modelFile
	now      func() time.Time
	progress func(palate.Progress)
	logger   *slog.Logger

	training *semaphore.Weighted // held for the whole of a fit
	lifetime context.Context     // of the fits that the engine starts by itself
	stop     context.CancelFunc

	mu    sync.RWMutex
	blend *rank.Blend // nil until it is needed; mu guards its index too

	interests sync.Map // a *push.Stored for each interest.Analyzer that has been asked for
}

// An Option changes a default of [Open].
type Option func(*Engine)

// WithClock sets the clock that stamps events and says which items have ended.
func WithClock(now func() time.Time) Option { return func(e *Engine) { e.now = now } }

// WithProgress has each step of a training reported. The function may be called
// from any goroutine, and must not call the engine.
func WithProgress(report func(palate.Progress)) Option {
	return func(e *Engine) { e.progress = report }
}

// WithLogger sets where faults go that cost time but spoil no answer, such as a
// model that could not be saved. The default is [slog.Default].
func WithLogger(logger *slog.Logger) Option { return func(e *Engine) { e.logger = logger } }

// Open opens the store in a file, or [InMemory], and creates it if need be. It
// returns [palate.ErrInvalid] for a file that is not a store or is from a newer
// release, and leaves that file as it is.
func Open(ctx context.Context, path string, options ...Option) (*Engine, error) {
	if scheme, _, isURL := strings.Cut(path, "://"); isURL {
		// The rest may hold a password.
		return nil, palate.Errorf(palate.ErrInvalid, "a store is a file, not a %s:// URL", scheme)
	}
	s, err := store.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	file, err := modelFileOf(path)
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	e := &Engine{
		store:    s,
		file:     file,
		now:      time.Now,
		progress: func(palate.Progress) {},
		logger:   slog.Default(),
		training: semaphore.NewWeighted(1),
	}
	e.lifetime, e.stop = context.WithCancel(context.WithoutCancel(ctx))
	for _, option := range options {
		option(e)
	}
	return e, nil
}

// Close stops any fit that the engine started, waits for a call of [Engine.Train],
// and releases the store. What was written is already on disk.
func (e *Engine) Close() error {
	e.stop()
	if err := e.training.Acquire(context.Background(), 1); err != nil {
		return err
	}
	defer e.training.Release(1)
	return e.store.Close()
}

// Status counts what the store holds, and describes its model without fitting one.
func (e *Engine) Status(ctx context.Context) (palate.Status, error) {
	var status palate.Status
	err := e.store.Read(ctx, func(r *store.Reader) error {
		counts, err := r.Counts(ctx)
		if err != nil {
			return err
		}
		status.Items, status.Users, status.Events = counts.Items, counts.Users, counts.Events
		status.Scale, err = r.Scale(ctx)
		return err
	})
	if err != nil {
		return status, err
	}
	if _, err := e.catchUp(ctx, rank.Ranking); err != nil {
		return status, err
	}
	if status.Training = e.trainingInMemory(); status.Training != nil {
		return status, nil
	}
	saved, err := e.loadSaved(ctx)
	status.Training = trainingOf(saved)
	return status, err
}

// Backup writes a snapshot of the store to a new file, which is a store in its
// own right. Writers carry on meanwhile. It returns [palate.ErrConflict] if the
// file exists.
func (e *Engine) Backup(ctx context.Context, path string) error { return e.store.Backup(ctx, path) }
