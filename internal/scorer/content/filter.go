package content

import (
	"math"

	"github.com/palate/palate/internal/feature"
	"github.com/palate/palate/internal/linalg"
	"github.com/palate/palate/internal/scorer"
)

// A Filter decides which of some new items a person would want. It uses the default
// settings, so its answers do not depend on whether the store has been tuned.
type Filter struct {
	ranker *Ranker
	curves curves
	feature.Arrivals
}

// NewFilter returns the Filter for some items.
func NewFilter(a feature.Arrivals) *Filter { return &Filter{New(a.Catalogue), newCurves(), a} }

// A Match is an item that a person is likely to want.
type Match struct {
	Item       int32
	Confidence float64
	Parts      []scorer.Part // of the model's score, if they were asked for; valid until the next match
}

// Matches yields the items in which the confidence is above a level.
// It runs from 0 to 1, and is a half at the person's own threshold.
func (f *Filter) Matches(p scorer.Person, above float64, explain bool, yield func(Match)) {
	if !p.History.Favours() {
		return
	}
	l := f.ranker.learn(p)
	defer l.release()
	if l.likes == 0 {
		return
	}
	threshold := f.curves.threshold(l.evidence())
	l.scores = linalg.Resize(l.scores, f.Shelf.Len())
	clear(l.scores)
	l.score(f.Shelf, l.scores)
	least := float32(max(0, threshold*(1+softness*math.Log(above/(1-above)))))
	var match Match
	for item, score := range l.scores[f.First:] {
		if score <= least {
			continue
		}
		match.Item, match.Confidence = int32(item), confidence(float64(score), threshold)
		if explain {
			match.Parts = l.explain(match.Parts[:0], f.Shelf, int32(f.First+item))
		}
		yield(match)
	}
}

// evidence scores the store's items, and each judged one by a model that has not
// seen it. It leaves the model as it was.
func (l *learner) evidence() *evidence {
	const folds, leftOut = 5, 1e9
	l.scores = linalg.Resize(l.scores, l.catalogue.Len())
	clear(l.scores)
	l.score(&l.catalogue.Shelf, l.scores)

	// Likes and dislikes are dealt in turn, so that each fold has its share of both.
	var dealt [folds][]*example
	var likes, dislikes int
	for n := range l.examples[:l.judged] {
		e, count := &l.examples[n], &likes
		if e.target < 0 {
			count = &dislikes
		}
		dealt[*count%folds] = append(dealt[*count%folds], e)
		*count++
	}
	ev := new(evidence)
	for _, e := range l.examples {
		if e.target > 0 {
			ev.liking += 1 / float64(e.slack)
		}
	}
	for _, fold := range dealt {
		slacks := make([]float32, len(fold))
		for n, e := range fold {
			l.move(e, -e.amount)
			slacks[n], e.slack = e.slack, leftOut
		}
		l.solve(roughly)
		for n, e := range fold {
			l.scores[e.item], e.slack = l.predict(e), slacks[n]
			ev.addJudged(l.scores[e.item], e.target > 0)
		}
	}
	l.solve(closely)
	for item, size := range l.catalogue.Sizes() {
		if size.Length > 0 {
			ev.all[binOf(l.scores[item])]++
		}
	}
	return ev
}
