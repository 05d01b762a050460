package rank

import (
	"context"
	"math"

	"github.com/palate/palate/internal/eval"
	"github.com/palate/palate/internal/scorer"
)

// wantedShare is the share of wanted items among those that probabilities are true
// of. Among all of a store's items, even the best would have a small one.
const wantedShare = 0.05

// A calibration turns a score's standing into a probability, by a logistic curve
// (Platt, "Probabilistic outputs for support vector machines"). It is held as its
// difference from the curve that suits most stores.
type calibration struct{ slope, offset float64 }

func (c calibration) of(standing float64) float32 {
	const usualSlope, usualOffset = 2.5, -4
	return float32(1 / (1 + math.Exp(-(usualSlope+c.slope)*standing-usualOffset-c.offset)))
}

// Standings are counted in bins of this width, from the least on.
const (
	standingBins  = 64
	standingWidth = 0.125
	leastStanding = -2
)

type standings [standingBins]float64

func (s *standings) add(score float32) {
	s[max(0, min(int((standing(score)-leastStanding)/standingWidth+0.5), standingBins-1))]++
}

// calibrate fits the curve of each member that learns from events, to some of the cases.
func (b rankingBench) calibrate(ctx context.Context, t team[scorer.Ranker]) error {
	const cases, othersEach = 300, 200
	w := b.blend.borrow()
	defer b.blend.workspaces.Put(w)
	for k := range t {
		if t[k].reads() {
			continue
		}
		var wanted, others standings
		for n, c := range sample(b.cases, cases) {
			w.score(t[k].scorer, c.Person)
			scale := w.standardScale(c.Person)
			for _, item := range c.Wanted {
				wanted.add(scale * w.scores[item])
			}
			stride := 1 + len(w.scores)/othersEach
			for item := n % stride; item < len(w.scores); item += stride {
				others.add(scale * w.scores[item])
			}
		}
		t[k].calibration = fitCalibration(&wanted, &others)
	}
	return ctx.Err()
}

// sample returns at most so many cases, evenly spread.
func sample(cases []eval.Ranking, most int) []eval.Ranking {
	if len(cases) <= most {
		return cases
	}
	some := make([]eval.Ranking, most)
	for n := range some {
		some[n] = cases[n*len(cases)/most]
	}
	return some
}

// fitCalibration is logistic regression by Newton's method, drawn towards the usual curve.
func fitCalibration(wanted, others *standings) (c calibration) {
	const steps, pull = 25, 2
	var wantedSum, othersSum float64
	for bin := range wanted {
		wantedSum, othersSum = wantedSum+wanted[bin], othersSum+others[bin]
	}
	otherWeight := wantedSum * (1 - wantedShare) / wantedShare / max(othersSum, 1)
	for range steps {
		gSlope, gOffset, hSlope, hBoth, hOffset := pull*c.slope, pull*c.offset, float64(pull), 0.0, float64(pull)
		for bin := range wanted {
			x := leastStanding + float64(bin)*standingWidth
			p, all := float64(c.of(x)), wanted[bin]+otherWeight*others[bin]
			miss, curve := all*p-wanted[bin], all*p*(1-p)
			gSlope, gOffset = gSlope+miss*x, gOffset+miss
			hSlope, hBoth, hOffset = hSlope+curve*x*x, hBoth+curve*x, hOffset+curve
		}
		determinant := hSlope*hOffset - hBoth*hBoth
		dSlope, dOffset := (hOffset*gSlope-hBoth*gOffset)/determinant, (hSlope*gOffset-hBoth*gSlope)/determinant
		damping := max(1, math.Hypot(dSlope, dOffset))
		c.slope, c.offset = c.slope-dSlope/damping, c.offset-dOffset/damping
	}
	return c
}
