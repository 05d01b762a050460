package rank

import (
	"slices"

	"github.com/palate/palate"
	"github.com/palate/palate/internal/linalg"
	"github.com/palate/palate/internal/scorer"
)

// Training describes a blend that ranks.
func (b *Blend) Training() palate.Training {
	t := palate.Training{Entries: b.Index.Size(), Changed: b.Index.Drift(), Tuned: b.tuned}
	for n, m := range b.rankers.regulars() {
		weight := palate.Weight{Scorer: m.scorer.Name(), Share: float64(b.says[n])}
		if weights := m.weights(); m.role == reader && b.Index.Content.Features() > 0 {
			trust := weights.times(1 / slices.Max(weights[:]))
			weight.Trust = &palate.Trust{Familiar: float64(trust[familiar]), Rare: float64(trust[rare]), New: float64(trust[unmet])}
		}
		t.Ranking = append(t.Ranking, weight)
	}
	for _, m := range b.predictors {
		t.Rating = append(t.Rating, palate.Weight{Scorer: m.scorer.Name(), Share: float64(m.weight / b.predictors.totalWeight())})
	}
	return t
}

// measureSays returns each regular's share of the scores in some people's lists.
// Weights would mislead: a scorer that spreads its scores over every item does
// far less to the top of a list than one that picks a few.
func (b *Blend) measureSays() []float32 {
	const people, listed = 64, 10
	l, w := Lister{blend: b, team: b.rankers.regulars()}, b.borrow()
	defer b.workspaces.Put(w)
	says, users := make([]float32, len(l.team)), len(b.Index.Histories)
	for user := 0; user < users; user += 1 + users/people {
		p := scorer.Person{User: int32(user), History: b.Index.Histories[user]}
		terms := l.total(p, w)
		excludeMet(w.total, p)
		items := slices.Clone(w.best(nil, listed))
		for _, t := range terms {
			w.score(t.scorer, p)
			n := slices.Index(l.team.names(), t.scorer.Name())
			for _, item := range items {
				says[n] += max(0, t.factors[b.bands.of(item)]*w.scores[item])
			}
		}
	}
	if total := linalg.Sum(says); total > 0 {
		linalg.Scale(says, 1/total)
	}
	return says
}
