// Package rank blends the scorers: it tunes and trains them on an index, and
// turns their scores into lists, reasons and ratings.
package rank

import (
	"context"
	"slices"
	"sync"

	"github.com/palate/palate"
	"github.com/palate/palate/interest"
	"github.com/palate/palate/internal/codec"
	"github.com/palate/palate/internal/eval"
	"github.com/palate/palate/internal/index"
	"github.com/palate/palate/internal/scorer"
	"github.com/palate/palate/internal/scorer/links"
)

// Tuning a scorer needs so many held-out people to trust what it finds. The few
// weights of the blend can be had from fewer, if they wanted enough items.
const (
	fewestTuningPeople   = 30
	fewestWeighingPeople = 8
	fewestWeighingItems  = 60
)

// A Job is what a blend can do. Each includes those before it, and takes longer to fit.
type Job int

// The jobs.
const (
	Reading Job = iota // searching and filtering, which need only the index
	Ranking
	Rating
)

// A Blend is every scorer, fitted and weighted, and the index that they were
// fitted on. It is safe for concurrent use while the index stays as it is.
type Blend struct {
	Index      *index.Index
	job        Job
	rankers    team[scorer.Ranker]
	predictors team[scorer.Predictor]
	bands      bands
	obscurity  []float32 // by item
	says       []float32 // each regular ranker's share of the scores of some lists
	tuned      bool
	workspaces sync.Pool
	language   interest.Options
	readers    func() *Readers
}

func (b *Blend) recruit() {
	b.language = Language()
	b.readers = sync.OnceValue(func() *Readers { return NewReaders(b.Index, b.Index.Content.Own()) })
	if b.job >= Ranking {
		b.rankers = newRankers(b.Index)
	}
	if b.job >= Rating {
		b.predictors = newPredictors(b.Index)
	}
}

// Train tunes each scorer and the weights on a held-out slice of the index, and
// then fits the scorers on all of it. The result depends only on the index.
func Train(ctx context.Context, x *index.Index, job Job, progress func(palate.Progress)) (*Blend, error) {
	if x.Items.Len() > links.MaxItems {
		return nil, palate.Errorf(palate.ErrTooLarge, "the store has %d items, and a model can hold %d", x.Items.Len(), links.MaxItems)
	}
	b := &Blend{Index: x, job: min(job, MostFor(x)), obscurity: obscurity(x)}
	b.recruit()
	if job == Reading {
		return b, nil
	}
	b.bands = bandsOf(x)
	steps := slices.Concat(b.tuningSteps(ctx), fittingSteps(ctx, b.rankers, x), fittingSteps(ctx, b.predictors, x))
	for n, step := range steps {
		progress(palate.Progress{Step: step.name, Done: n, Total: len(steps)})
		if err := step.run(); err != nil {
			return nil, err
		}
	}
	b.says = b.measureSays()
	progress(palate.Progress{Step: "trained", Done: len(steps), Total: len(steps)})
	return b, nil
}

// MostFor returns the last job that an index has the data for.
func MostFor(x *index.Index) Job {
	if x.Scale == (palate.Scale{}) {
		return Ranking
	}
	return Rating
}

func (b *Blend) tuningSteps(ctx context.Context) (steps []step) {
	split := eval.HoldOut(b.Index, eval.Sample{Seed: 1, People: 4000, Entries: 150_000})
	people, wanted := len(split.Rankings), 0
	for _, r := range split.Rankings {
		wanted += len(r.Wanted)
	}
	if b.tuned = people >= fewestTuningPeople || people >= fewestWeighingPeople && wanted >= fewestWeighingItems; b.tuned {
		bench := rankingBench{b, split.Rankings, bandsOf(split.Train)}
		steps = tuningSteps(ctx, b.rankers.regulars(), split.Train, bench, people >= fewestTuningPeople)
		steps = append(steps, step{"calibrating", func() error { return bench.calibrate(ctx, b.rankers.regulars()) }})
	}
	if b.job == Rating && len(split.Ratings) >= fewestTuningPeople {
		steps = append(steps, tuningSteps(ctx, b.predictors, split.Train, ratingBench{b.Index.Scale, split.Ratings}, true)...)
	}
	return steps
}

type step struct {
	name string
	run  func() error
}

// A bench judges scorers of one kind, alone and together.
type bench[S scorer.Scorer] interface {
	Judge(ctx context.Context, m member[S]) (scorer.Quality, error)
	// TeamJudge records the members' answers once, to judge any weights quickly.
	TeamJudge(ctx context.Context, t team[S]) (scorer.Judge, error)
}

// tuningSteps tune a team's weights and, if asked, its members' settings before that.
func tuningSteps[S scorer.Scorer](ctx context.Context, t team[S], x *index.Index, b bench[S], settings bool) []step {
	var steps []step
	for _, m := range t {
		steps = append(steps, step{"tuning " + m.scorer.Name(), func() error {
			if !settings {
				return m.scorer.Fit(ctx, x)
			}
			return m.scorer.Tune(ctx, x, func() (scorer.Quality, error) { return b.Judge(ctx, m) })
		}})
	}
	return append(steps, step{"tuning the blend", func() error {
		judge, err := b.TeamJudge(ctx, t)
		if err != nil {
			return err
		}
		return t.tuneWeights(judge)
	}})
}

func fittingSteps[S scorer.Scorer](ctx context.Context, t team[S], x *index.Index) []step {
	var steps []step
	for _, m := range t {
		steps = append(steps, step{"fitting " + m.scorer.Name(), func() error { return m.scorer.Fit(ctx, x) }})
	}
	return steps
}

// Job returns the most that the blend can do.
func (b *Blend) Job() Job { return b.job }

// Transfer saves a blend and its index, or loads them into a zero Blend.
func (b *Blend) Transfer(c *codec.Codec) {
	codec.Value(c, &b.job)
	codec.Value(c, &b.tuned)
	codec.Slice(c, &b.says)
	codec.Slice(c, &b.obscurity)
	codec.Slice(c, (*[]band)(&b.bands))
	if c.Loading() {
		b.Index = new(index.Index)
	}
	b.Index.Transfer(c)
	if c.Loading() {
		b.recruit()
	}
	b.rankers.transfer(c)
	b.predictors.transfer(c)
}
