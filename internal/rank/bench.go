package rank

import (
	"context"
	"slices"

	"github.com/palate/palate"
	"github.com/palate/palate/internal/eval"
	"github.com/palate/palate/internal/linalg"
	"github.com/palate/palate/internal/parallel"
	"github.com/palate/palate/internal/scorer"
)

const (
	judgedDepth = 40  // places of a list that tuning looks at
	readerCases = 800 // a reader fits a model for each person, and has few settings to tell apart
)

// merit is what tuning raises. The top of a list matters most, but alone it has
// too few hits to tell close settings apart.
func merit(r *eval.Ranking, list []int32) float32 {
	return float32(r.NDCG(list, 10) + r.NDCG(list, judgedDepth))
}

// A rankingBench judges rankers by their lists.
type rankingBench struct {
	blend *Blend
	cases []eval.Ranking
	bands bands // without what was held out
}

// each rates every case, on all cores.
func (b rankingBench) each(ctx context.Context, rate func(n int, w *workspace) float32) (scorer.Quality, error) {
	quality := make(scorer.Quality, len(b.cases))
	return quality, parallel.For(ctx, len(b.cases), func(n int) {
		w := b.blend.borrow()
		defer b.blend.workspaces.Put(w)
		quality[n] = rate(n, w)
	})
}

func (b rankingBench) Judge(ctx context.Context, m member[scorer.Ranker]) (scorer.Quality, error) {
	if m.reads() {
		b.cases = sample(b.cases, readerCases)
	}
	return b.each(ctx, func(n int, w *workspace) float32 {
		w.score(m.scorer, b.cases[n].Person)
		excludeMet(w.scores, b.cases[n].Person)
		return merit(&b.cases[n], w.top.Top(w.scores, judgedDepth))
	})
}

func (b rankingBench) TeamJudge(ctx context.Context, t team[scorer.Ranker]) (scorer.Judge, error) {
	shortlists := make([]shortlist, len(b.cases))
	err := parallel.Workers(ctx, len(b.cases), func() func(int) {
		maker := b.newShortlister(t)
		return func(n int) { shortlists[n] = maker.make(b.cases[n].Person, n) }
	})
	if err != nil {
		return nil, err
	}
	for k := range t {
		if !slices.ContainsFunc(shortlists, func(s shortlist) bool { return linalg.Norm(s.scores.Row(k)) > 0 }) {
			t[k].weight, t[k].rareWeight = 0, 0 // it has nothing to say in this store, so no trial could move it
		}
	}
	return func() (scorer.Quality, error) {
		return b.each(ctx, func(n int, w *workspace) float32 { return merit(&b.cases[n], shortlists[n].rank(t, w)) })
	}, nil
}

// A ratingBench judges predictors by their squared errors.
type ratingBench struct {
	scale palate.Scale
	cases []eval.Rating
}

func (b ratingBench) Judge(ctx context.Context, m member[scorer.Predictor]) (scorer.Quality, error) {
	judge, err := b.TeamJudge(ctx, team[scorer.Predictor]{{scorer: m.scorer, weight: 1}})
	if err != nil {
		return nil, err
	}
	return judge()
}

func (b ratingBench) TeamJudge(ctx context.Context, t team[scorer.Predictor]) (scorer.Judge, error) {
	opinions := make([]linalg.Dense, len(b.cases))
	err := parallel.For(ctx, len(b.cases), func(n int) { opinions[n] = opinionsOf(t, b.cases[n].Person, b.cases[n].Items) })
	return func() (scorer.Quality, error) {
		quality := make(scorer.Quality, len(b.cases))
		for n := range b.cases {
			quality[n] = -float32(b.cases[n].SquaredError(consensus(t, opinions[n], b.scale)))
		}
		return quality, nil
	}, err
}
