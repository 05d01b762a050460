package rank

import (
	"slices"

	"github.com/palate/palate"
	"github.com/palate/palate/internal/linalg"
	"github.com/palate/palate/internal/scorer"
)

// A Rater predicts ratings with some of a blend's scorers.
type Rater struct {
	team  team[scorer.Predictor]
	scale palate.Scale
}

// Rater returns the Rater with the named scorers, or with all if none is named.
func (b *Blend) Rater(using []string) (Rater, error) {
	if b.job < Rating {
		return Rater{}, palate.Errorf(palate.ErrInvalid, "the store has no ratings to predict from")
	}
	t, err := b.predictors.only(using, "predicts ratings")
	t = slices.DeleteFunc(t, func(m member[scorer.Predictor]) bool { return m.weight == 0 })
	return Rater{t, b.Index.Scale}, err
}

// Predict returns a rating for each item, any of which may be unknown.
func (r Rater) Predict(p scorer.Person, items []int32) []float32 {
	return consensus(r.team, opinionsOf(r.team, p, items), r.scale)
}

// opinionsOf returns a row of predictions for each member of a team.
func opinionsOf(t team[scorer.Predictor], p scorer.Person, items []int32) linalg.Dense {
	opinions := linalg.NewDense(len(t), len(items))
	for k, m := range t {
		m.scorer.Predict(p, items, opinions.Row(k))
	}
	return opinions
}

// consensus returns the weighted mean of a team's opinions, within the scale.
func consensus(t team[scorer.Predictor], opinions linalg.Dense, scale palate.Scale) []float32 {
	ratings := make([]float32, opinions.Cols)
	for k, m := range t {
		linalg.AddScaled(ratings, m.weight/t.totalWeight(), opinions.Row(k))
	}
	for n, rating := range ratings {
		ratings[n] = max(float32(scale.Min), min(rating, float32(scale.Max)))
	}
	return ratings
}
