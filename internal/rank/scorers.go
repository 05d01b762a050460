package rank

import (
	"github.com/palate/palate/internal/feature"
	"github.com/palate/palate/internal/scorer"
	"github.com/palate/palate/internal/scorer/bayes"
	"github.com/palate/palate/internal/scorer/content"
	"github.com/palate/palate/internal/scorer/factors"
	"github.com/palate/palate/internal/scorer/neighbors"
	"github.com/palate/palate/internal/scorer/next"
	"github.com/palate/palate/internal/scorer/related"
	"github.com/palate/palate/internal/scorer/trending"
)

// These are all the scorers, each with its weight in a store that is too small
// to tune on. Tuning starts from there, so each weight is a rung of [rungs].

func newRankers(c *feature.Catalogue) team[scorer.Ranker] {
	return team[scorer.Ranker]{
		{scorer: related.New(), weight: 1},
		{scorer: next.New(), weight: 1},
		{scorer: neighbors.NewRanker(), weight: 0.4},
		{scorer: content.New(c), role: reader, weight: 1, rareWeight: 1, unmetWeight: 2.5},
		{scorer: trending.New(), role: fallback, weight: 0.05},
		{scorer: bayes.New(c), role: guest},
	}
}

func newPredictors(c *feature.Catalogue) team[scorer.Predictor] {
	return team[scorer.Predictor]{
		{scorer: factors.New(), weight: 1},
		{scorer: neighbors.NewPredictor(), weight: 0},
		{scorer: bayes.New(c), weight: 0},
	}
}

// likenessScorers say which items are alike. The others lean towards what is
// popular, or what happened to come next.
func likenessScorers() []string { return []string{"related", "content"} }

// Rankers names the scorers that rank items.
func Rankers() []string { return newRankers(nil).names() }

// Predictors names the scorers that predict ratings.
func Predictors() []string { return newPredictors(nil).names() }
