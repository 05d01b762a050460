package rank

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/palate/palate"
	"github.com/palate/palate/internal/eval"
	"github.com/palate/palate/internal/index"
	"github.com/palate/palate/internal/linalg"
	"github.com/palate/palate/internal/parallel"
	"github.com/palate/palate/internal/scorer"
)

// shortHistory is how many likes a person is left with, to stand for a newcomer.
const shortHistory = 3

// Evaluate holds out the end of people's histories, tunes and trains a blend on
// the rest, and measures lists of n items and predicted ratings against what
// was held out. All items take part, on offer or not.
func Evaluate(ctx context.Context, x *index.Index, n int, progress func(palate.Progress)) (palate.Evaluation, error) {
	split := eval.HoldOut(x, eval.Sample{Seed: 2, People: 20_000})
	result := palate.Evaluation{N: n, People: len(split.Rankings)}
	for _, rating := range split.Ratings {
		result.Ratings += len(rating.Items)
	}
	if result.People+result.Ratings == 0 {
		return result, palate.Errorf(palate.ErrInvalid, "there is nothing to hold out: evaluating needs people who favour two or more items")
	}
	b, err := Train(ctx, split.Train, Rating, progress)
	if err != nil {
		return result, err
	}
	e := examiner{blend: b, n: n, whole: split, fresh: split.Among(b.takenAsNew)}
	result.NewPeople = len(e.fresh.Rankings)
	contenders := b.contenders()
	for done, c := range contenders {
		progress(palate.Progress{Step: "measuring " + c.name, Done: done, Total: len(contenders)})
		quality, err := e.examine(ctx, c)
		if err != nil {
			return result, err
		}
		if quality != (palate.Quality{Model: c.name}) {
			result.Models = append(result.Models, quality)
		}
	}
	return result, nil
}

// takenAsNew reports whether an item has no events, or stands in for one that has none.
func (b *Blend) takenAsNew(item int32) bool { return b.bands.of(item) == unmet || seemsNew(item, -1) }

// A scoring leaves a person's scores in the workspace's total.
type scoring func(scorer.Person, *workspace)

// A contender is a way to rank, to rank new items, or to predict ratings.
type contender struct {
	name            string
	score, scoreNew scoring
	predict         func(scorer.Person, []int32) []float32
}

func (b *Blend) contenders() []contender {
	with := func(name string, using ...string) contender {
		c := contender{name: name}
		if lister, err := b.Lister(using); err == nil {
			c.score = func(p scorer.Person, w *workspace) { lister.total(p, w) }
			if readers := lister.forNewItems(); len(readers.team) > 0 {
				c.scoreNew = func(p scorer.Person, w *workspace) { readers.total(p, w) }
			}
		}
		if rater, err := b.Rater(using); err == nil {
			c.predict = rater.Predict
		}
		return c
	}
	all, learning := []contender{popularity(b.Index)}, b.rankers.those(func(m member[scorer.Ranker]) bool { return m.role != stated })
	for _, name := range slices.Concat(learning.names(), b.predictors.names()) {
		if JobFor(name) == Reading && b.Index.Content.Described() == 0 {
			continue
		}
		if !slices.ContainsFunc(all, func(c contender) bool { return c.name == name }) {
			all = append(all, with(name, name))
		}
	}
	return append(all, with("blend"))
}

// forNewItems returns the Lister that treats every item as one that nobody has met.
func (l Lister) forNewItems() Lister {
	l.team = l.team.those(member[scorer.Ranker].reads)
	for n := range l.team {
		m := &l.team[n]
		m.weight, m.rareWeight = m.weights()[unmet], m.weights()[unmet]
	}
	return l
}

// popularity ranks by the number of an item's fans, and so new items by lot. It
// predicts an item's mean rating, drawn towards the mean of all.
func popularity(x *index.Index) contender {
	const prior = 5 // ratings
	fans, ratings, overall := x.Fans(), x.Ratings(), x.MeanRating()
	byItem := ratings.Transpose()
	return contender{
		name:  "popularity",
		score: func(_ scorer.Person, w *workspace) { copy(w.total, fans) },
		scoreNew: func(p scorer.Person, w *workspace) {
			lots := rand.NewPCG(uint64(p.User), 1)
			for item := range w.total {
				w.total[item] = float32(lots.Uint64() >> 40)
			}
		},
		predict: func(_ scorer.Person, items []int32) []float32 {
			means := make([]float32, len(items))
			for n, item := range items {
				given := byItem.Row(item).Values
				means[n] = (linalg.Sum(given) + prior*overall) / float32(len(given)+prior)
			}
			return means
		},
	}
}

// An examiner puts the questions of a split to contenders.
type examiner struct {
	blend        *Blend
	n            int
	whole, fresh eval.Split
}

func (e *examiner) examine(ctx context.Context, c contender) (q palate.Quality, err error) {
	q.Model = c.name
	if c.score != nil {
		if q.Lists, err = e.measure(ctx, &e.whole, c.score); err != nil {
			return q, err
		}
		q.Short, err = e.measure(ctx, &e.whole, func(p scorer.Person, w *workspace) { c.score(eval.Shorten(p, shortHistory), w) })
		if err != nil {
			return q, err
		}
	}
	if c.scoreNew != nil && e.blend.Index.Content.Described() > 0 {
		if q.New, err = e.measure(ctx, &e.fresh, c.scoreNew); err != nil {
			return q, err
		}
	}
	if ratings := e.whole.Ratings; c.predict != nil && len(ratings) > 0 {
		predicted := make([][]float32, len(ratings))
		err = parallel.For(ctx, len(ratings), func(k int) { predicted[k] = c.predict(ratings[k].Person, ratings[k].Items) })
		q.RMSE = new(e.whole.RMSE(predicted))
	}
	return q, err
}

// measure returns nil for a contender that gave nobody any score, as next does
// where events have no times.
func (e *examiner) measure(ctx context.Context, split *eval.Split, score scoring) (*palate.ListQuality, error) {
	lists, spoke := make([][]int32, len(split.Rankings)), make([]bool, len(split.Rankings))
	err := parallel.Workers(ctx, len(lists), func() func(int) {
		w := e.blend.borrow()
		return func(k int) {
			person := split.Rankings[k].Person
			score(person, w)
			spoke[k] = linalg.Norm(w.total) > 0
			excludeMet(w.total, person)
			lists[k] = slices.Clone(w.best(split.Candidates, e.n))
		}
	})
	if err != nil || !slices.Contains(spoke, true) {
		return nil, err
	}
	return new(split.ListQuality(lists, e.n)), nil
}
