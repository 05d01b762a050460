package scorertest

import (
	"slices"
	"testing"

	"github.com/palate/palate/internal/feature"
	"github.com/palate/palate/internal/index"
	"github.com/palate/palate/internal/linalg"
	"github.com/palate/palate/internal/scorer"
)

// Predictions returns a predictor's ratings for some items.
func Predictions(p scorer.Predictor, person scorer.Person, items ...int32) []float32 {
	ratings := make([]float32, len(items))
	p.Predict(person, items, ratings)
	return ratings
}

// Predictor runs the suite on a predictor.
func Predictor(t *testing.T, create func(*feature.Catalogue) scorer.Predictor, expected Expected) {
	t.Helper()
	s := &suite[scorer.Predictor]{create: create, split: films(t), ownJudge: expected.Untuned}
	s.answer = func(p scorer.Predictor, person scorer.Person, items int) []float32 {
		return Predictions(p, person, append(firstItems(items), index.None)...)
	}
	s.judge = func(p scorer.Predictor) (quality scorer.Quality) {
		for _, c := range s.split.Ratings {
			quality = append(quality, -float32(c.SquaredError(Predictions(p, c.Person, c.Items...))))
		}
		return quality
	}
	s.run(t)

	t.Run("quality", func(t *testing.T) {
		var predicted [][]float32
		for _, c := range s.split.Ratings {
			predicted = append(predicted, Predictions(s.fitted, c.Person, c.Items...))
		}
		if got := s.split.RMSE(predicted); got > expected.RMSE {
			t.Errorf("RMSE is %.4f, above %.4f", got, expected.RMSE)
		}
	})
	t.Run("new ratings count without a fit", func(t *testing.T) {
		c := s.split.Ratings[0]
		harsher := scorer.Person{User: c.User, History: slices.Clone(c.History)}
		for n := range harsher.History {
			harsher.History[n].Rating--
		}
		before, after := Predictions(s.fitted, c.Person, c.Items...), Predictions(s.fitted, harsher, c.Items...)
		if drop := (linalg.Sum(before) - linalg.Sum(after)) / float32(len(before)); drop < 0.5 {
			t.Errorf("ratings a star lower moved the predictions down by %v", drop)
		}
	})
}
