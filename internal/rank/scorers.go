package rank

import (
	"github.com/palate/palate/internal/index"
	"github.com/palate/palate/internal/scorer"
	"github.com/palate/palate/internal/scorer/bayes"
	"github.com/palate/palate/internal/scorer/content"
	"github.com/palate/palate/internal/scorer/factors"
	"github.com/palate/palate/internal/scorer/fuzzy"
	"github.com/palate/palate/internal/scorer/neighbors"
	"github.com/palate/palate/internal/scorer/next"
	"github.com/palate/palate/internal/scorer/related"
	"github.com/palate/palate/internal/scorer/rules"
	"github.com/palate/palate/internal/scorer/trending"
)

// These are all the scorers, each with its weight in a store that is too small
// to tune on. Tuning starts from there, so each weight is a rung of [rungs].

func newRankers(x *index.Index) team[scorer.Ranker] {
	return team[scorer.Ranker]{
		{scorer: related.New(), weight: 1},
		{scorer: next.New(), weight: 1},
		{scorer: neighbors.NewRanker(), weight: 0.4},
		{scorer: content.New(x.Content), role: reader, weight: 1, rareWeight: 1, unmetWeight: 2.5},
		{scorer: trending.New(), role: fallback, weight: 0.05},
		{scorer: rules.New(x), role: stated, weight: 1},
		{scorer: fuzzy.New(x), role: stated, weight: 1.5},
		{scorer: bayes.New(x.Content), role: guest},
	}
}

func newPredictors(x *index.Index) team[scorer.Predictor] {
	return team[scorer.Predictor]{
		{scorer: factors.New(), weight: 1},
		{scorer: neighbors.NewPredictor(), weight: 0},
		{scorer: bayes.New(x.Content), weight: 0},
	}
}

// likenessScorers say which items are alike. The others lean towards what is
// popular, or what happened to come next.
func likenessScorers() []string { return []string{"related", "content"} }

// readingScorers can give their opinion of an item with no fit.
func readingScorers() []string { return []string{"content", "bayes", "fuzzy"} }

// Rankers names the scorers that rank items.
func Rankers() []string { return newRankers(new(index.Index)).names() }

// Predictors names the scorers that predict ratings.
func Predictors() []string { return newPredictors(new(index.Index)).names() }
