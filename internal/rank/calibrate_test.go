package rank

import (
	"math"
	"math/rand/v2"
	"testing"
)

// Between two normal laws of one spread, the true curve is logistic.
func TestCalibrationFindsTheTrueCurve(t *testing.T) {
	const gap, spread = 1.5, 0.6
	rng := rand.New(rand.NewPCG(1, 1))
	scoreAt := func(standing float64) float32 {
		return float32(math.Copysign(math.Expm1(math.Abs(standing)), standing))
	}
	var wanted, others standings
	for range 50_000 {
		wanted.add(scoreAt(gap + spread*rng.NormFloat64()))
		others.add(scoreAt(spread * rng.NormFloat64()))
	}
	c := fitCalibration(&wanted, &others)
	for _, x := range []float64{0, 1, 1.5, 2, 3} {
		odds := wantedShare / (1 - wantedShare) * math.Exp((gap*x-gap*gap/2)/(spread*spread))
		if got, want := float64(c.of(x)), odds/(1+odds); math.Abs(got-want) > 0.02 {
			t.Errorf("at %v the probability is %v, and should be %v", x, got, want)
		}
	}
	if c := fitCalibration(new(standings), new(standings)); c != (calibration{}) {
		t.Errorf("with no evidence, the curve moved by %+v", c)
	}
}
