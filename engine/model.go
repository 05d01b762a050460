package engine

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/palate/palate"
	"github.com/palate/palate/internal/index"
	"github.com/palate/palate/internal/rank"
	"github.com/palate/palate/internal/store"
)

const (
	// A model is refitted once this share of its entries or items has changed, or after
	// any change if it has so few entries and items that a fit is instant.
	refitShare = 0.1
	tinyStore  = 1000

	// A saved model that is this many rows behind is saved again once it has
	// caught up, so that each new process need not read them.
	resaveRows = 5000
)

// A freshness says how well a blend that has caught up serves its store.
type freshness int

const (
	unusable freshness = iota
	stale
	fresh
)

// freshnessFor judges a blend for a job. Most stores are never asked for a rating,
// and some not even for a list, so a blend is fitted for no more than has been asked.
func freshnessFor(j rank.Job, b *rank.Blend) freshness {
	if b == nil || b.Job() < min(j, rank.MostFor(b.Index)) {
		return unusable
	}
	x := b.Index
	outgrown := func(changed, size int) bool {
		return changed > 0 && (float64(changed) >= refitShare*float64(size) || x.Size()+x.Items.Len() <= tinyStore)
	}
	if outgrown(x.Content.Changed(), x.Items.Len()) || j > rank.Reading && outgrown(x.Drift(), x.Size()) {
		return stale
	}
	return fresh
}

// withBlend calls use with a blend whose index has every write that came before.
func (e *Engine) withBlend(ctx context.Context, j rank.Job, use func(*rank.Blend) error) error {
	head, err := e.store.Head(ctx)
	if err != nil {
		return err
	}
	e.mu.RLock()
	ready := freshnessFor(j, e.blend) == fresh && e.blend.Index.Position == head
	for !ready {
		e.mu.RUnlock()
		if err := e.refresh(ctx, j); err != nil {
			return err
		}
		e.mu.RLock()
		ready = freshnessFor(j, e.blend) != unusable && e.blend.Index.Position.Seq >= head.Seq
	}
	defer e.mu.RUnlock()
	return use(e.blend)
}

// refresh brings the blend up to date, or starts to. A new blend is made under
// the engine's own context, so that it is finished even if this caller leaves.
// Until then, a stale one goes on serving.
func (e *Engine) refresh(ctx context.Context, j rank.Job) error {
	state, err := e.catchUp(ctx, j)
	if err != nil || state == fresh || state == stale && !e.training.TryAcquire(1) {
		return err
	}
	if state == unusable {
		if err := e.training.Acquire(ctx, 1); err != nil {
			return err
		}
	}
	done := make(chan error, 1)
	go func() {
		defer e.training.Release(1)
		err := e.renew(e.lifetime, j)
		if err != nil && state == stale && e.lifetime.Err() == nil {
			e.logger.Warn("the model could not be refitted, so the one before is still in use", "error", err)
			err = nil
		}
		done <- err
	}()
	var patience <-chan time.Time
	if deadline, ok := ctx.Deadline(); ok && state == stale {
		patience = time.After(time.Until(deadline) / 2)
	}
	select {
	case err := <-done:
		return err
	case <-patience:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// renew installs what another process has fitted, if that is fresh, or else fits.
func (e *Engine) renew(ctx context.Context, j rank.Job) error {
	if state, err := e.catchUp(ctx, j); err != nil || state == fresh {
		return err // another caller got here first
	}
	b, err := e.loadSaved(ctx)
	if err != nil {
		return err
	}
	if freshnessFor(j, b) != fresh {
		if b, err = e.fit(ctx, e.widen(j, b)); err != nil {
			return err
		}
		e.saveOrWarn(ctx, b)
	}
	_, err = e.install(ctx, b)
	return err
}

// Train fits the models now and saves them. It is never needed, but it lets a
// caller choose when the time is spent, and it brings in the latest events of
// everyone else. Answers go on meanwhile, from the models before. Those that
// predict ratings are included once [Engine.Predict] has been called on the store.
func (e *Engine) Train(ctx context.Context) (palate.Training, error) {
	if err := e.training.Acquire(ctx, 1); err != nil {
		return palate.Training{}, err
	}
	defer e.training.Release(1)
	job := e.widen(rank.Ranking, e.file.load())
	for {
		b, err := e.fit(ctx, job)
		if err != nil {
			return palate.Training{}, err
		}
		training := b.Training()
		if err := e.file.save(b); err != nil {
			return training, fmt.Errorf("saving the model: %w", err)
		}
		if installed, err := e.install(ctx, b); installed || err != nil {
			return training, err
		}
	}
}

// Evaluate measures popularity, each scorer and the blend, with lists of n
// items, on the store's latest events. It tunes and trains on the
// rest, apart from the models in use. It returns [palate.ErrInvalid] if the store
// has too little to hold out.
func (e *Engine) Evaluate(ctx context.Context, n int) (palate.Evaluation, error) {
	n, err := listLength(n)
	if err != nil {
		return palate.Evaluation{}, err
	}
	x, err := e.loadIndex(ctx)
	if err != nil {
		return palate.Evaluation{}, err
	}
	return rank.Evaluate(ctx, x, n, e.progress)
}

func (e *Engine) fit(ctx context.Context, job rank.Job) (*rank.Blend, error) {
	x, err := e.loadIndex(ctx)
	if err != nil {
		return nil, err
	}
	return rank.Train(ctx, x, job, e.progress)
}

// widen returns a job that includes those of the blend in use and of a saved one.
func (e *Engine) widen(j rank.Job, saved *rank.Blend) rank.Job {
	e.mu.RLock()
	defer e.mu.RUnlock()
	for _, b := range []*rank.Blend{e.blend, saved} {
		if b != nil {
			j = max(j, b.Job())
		}
	}
	return j
}

func (e *Engine) loadIndex(ctx context.Context) (x *index.Index, err error) {
	err = e.store.Read(ctx, func(r *store.Reader) error {
		x, err = index.Load(ctx, r)
		return err
	})
	return x, err
}

// install puts a blend to use. If someone was forgotten while it was being
// fitted, it drops the blend and its file instead.
func (e *Engine) install(ctx context.Context, b *rank.Blend) (installed bool, err error) {
	// Once the blend is saved, nothing may cut short the check that it is fit to keep.
	if _, err := e.follow(context.WithoutCancel(ctx), b); errors.Is(err, store.ErrLost) {
		return false, e.file.remove()
	} else if err != nil {
		return false, err
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.blend = b
	return true, nil
}

// catchUp applies the store's changes to the blend in use, or drops it if it is lost.
func (e *Engine) catchUp(ctx context.Context, j rank.Job) (freshness, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.blend == nil {
		return unusable, nil
	}
	_, err := e.follow(ctx, e.blend)
	if errors.Is(err, store.ErrLost) {
		e.blend, err = nil, nil
	}
	return freshnessFor(j, e.blend), err
}

// loadSaved returns the saved blend, caught up, or nil. It removes a file that
// is of no use, since that may hold someone who has been forgotten.
func (e *Engine) loadSaved(ctx context.Context) (*rank.Blend, error) {
	if b := e.file.load(); b != nil {
		rows, err := e.follow(ctx, b)
		if err == nil && rows >= resaveRows && freshnessFor(b.Job(), b) == fresh {
			e.saveOrWarn(ctx, b)
			_, err = e.follow(context.WithoutCancel(ctx), b) // as in install
		}
		if err == nil {
			return b, nil
		} else if !errors.Is(err, store.ErrLost) {
			return nil, err
		}
	}
	if err := e.file.remove(); err != nil {
		e.logger.WarnContext(ctx, "an outdated model could not be removed", "error", err)
	}
	return nil, nil
}

func (e *Engine) follow(ctx context.Context, b *rank.Blend) (rows int, err error) {
	err = e.store.Read(ctx, func(r *store.Reader) error {
		rows, err = b.Index.CatchUp(ctx, r)
		return err
	})
	return rows, err
}

func (e *Engine) saveOrWarn(ctx context.Context, b *rank.Blend) {
	if err := e.file.save(b); err != nil {
		e.logger.WarnContext(ctx, "the model could not be saved, so it will be fitted again", "error", err)
	}
}

func (e *Engine) trainingInMemory() *palate.Training {
	e.mu.RLock()
	defer e.mu.RUnlock()
	return trainingOf(e.blend)
}

func trainingOf(b *rank.Blend) *palate.Training {
	if b == nil || b.Job() < rank.Ranking {
		return nil
	}
	return new(b.Training())
}
