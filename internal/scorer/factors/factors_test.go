package factors

import (
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/palate/palate/internal/feature"
	"github.com/palate/palate/internal/linalg"
	"github.com/palate/palate/internal/scorer"
	"github.com/palate/palate/internal/scorer/scorertest"
)

func TestSuite(t *testing.T) {
	scorertest.Predictor(t, func(*feature.Catalogue) scorer.Predictor { return New() }, scorertest.Expected{RMSE: 0.77})
}

func TestDescentReachesTheRidgeSolution(t *testing.T) {
	const rows, width, ridge, doubt = 40, 6, 3, 0.02
	rng := rand.New(rand.NewPCG(1, 1))
	other := side{linalg.NewDense(rows, width), linalg.NewDense(rows, width), slices.Repeat([]float32{2}, rows)}
	var ratings linalg.Vector
	x, y := mat.NewDense(rows, width, nil), mat.NewVecDense(rows, nil)
	for row := range rows {
		ratings.Append(int32(row), float32(rng.NormFloat64()))
		y.SetVec(row, 2*float64(ratings.Values[row]))
		for f := range width {
			other.traits.Row(row)[f], other.doubts.Row(row)[f] = float32(rng.NormFloat64()), doubt
			x.Set(row, f, 2*float64(other.traits.Row(row)[f]))
		}
	}
	var normal mat.Dense
	var moments, want mat.VecDense
	normal.Mul(x.T(), x)
	for f := range width {
		normal.Set(f, f, normal.At(f, f)+ridge+4*doubt*rows)
	}
	moments.MulVec(x.T(), y)
	if err := want.SolveVec(&normal, &moments); err != nil {
		t.Fatal(err)
	}

	var r regression
	got := make([]float32, width)
	r.gather(ratings, &other, width)
	r.descend(got, slices.Repeat([]float32{ridge}, width), 30)
	for f := range got {
		if gap := float64(got[f]) - want.AtVec(f); gap*gap > 1e-9 {
			t.Errorf("coefficient %d: got %v, want %v", f, got[f], want.AtVec(f))
		}
	}
}
