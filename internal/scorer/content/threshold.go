package content

import (
	"math"
	"slices"

	"github.com/palate/palate/internal/linalg"
)

// What people have judged is no guide to how much of a stream they want: half of
// it may be likes, where one item in a hundred is wanted. So the threshold is
// fitted as for presence-only data (Ward and others, "Presence-only data and the
// EM algorithm"). The likes are taken as drawn from the wanted items of the whole
// store, and the dislikes from the rest. The best threshold is the one above
// which the likes are spread as the store's own items are.

const (
	softness = 0.15 // of the step from unwanted to wanted, as a share of the threshold

	// The shares of likes and dislikes that content cannot account for.
	strayLikes    = 0.2
	strayDislikes = 0.1

	// The prior on the threshold is log-normal. It decides for those with few likes.
	usualThreshold  = 0.25
	thresholdSpread = 0.8
	ampleLiking     = 2 // with less, as from one like in a small store, all scores are lower
)

func confidence(score, threshold float64) float64 {
	return 1 / (1 + math.Exp((1-score/threshold)/softness))
}

// Scores are counted in bins, which makes a threshold cost the same in any store.
const (
	bins       = 384
	binWidth   = 0.005
	leastScore = -0.32
)

func binOf(score float32) int { return max(0, min(int((score-leastScore)/binWidth), bins-1)) }

// evidence is how many of the store's items, and of those that the person has
// judged, score in each bin.
type evidence struct {
	all, likes, dislikes [bins]float32
	liking               float64 // the weight of all examples that are liked, or guessed to be
}

func (ev *evidence) addJudged(score float32, liked bool) {
	if liked {
		ev.likes[binOf(score)]++
	} else {
		ev.dislikes[binOf(score)]++
	}
}

// A curve is the confidence in each bin under one threshold.
type curve struct {
	logThreshold float64
	confidence   [bins]float32
}

// curves are the thresholds to choose among.
type curves []curve

func newCurves() curves {
	const count, lowest, highest = 40, 0.03, 1.2
	all := make(curves, count)
	for n := range all {
		threshold := lowest * math.Pow(highest/lowest, float64(n)/(count-1))
		all[n].logThreshold = math.Log(threshold)
		for bin := range bins {
			all[n].confidence[bin] = float32(confidence(leastScore+(float64(bin)+0.5)*binWidth, threshold))
		}
	}
	return all
}

// threshold returns the geometric mean of the posterior.
func (all curves) threshold(ev *evidence) float64 {
	usual := usualThreshold * min(1, ev.liking/ampleLiking)
	logs, items := make([]float64, len(all)), linalg.Sum(ev.all[:])
	for n := range all {
		c := &all[n]
		surprise := (c.logThreshold - math.Log(usual)) / thresholdSpread
		logs[n] = c.logLikelihood(ev, float64(linalg.Dot(c.confidence[:], ev.all[:])/items)) - surprise*surprise/2
	}
	var sum, total float64
	best := slices.Max(logs)
	for n := range all {
		posterior := math.Exp(logs[n] - best)
		sum, total = sum+posterior*all[n].logThreshold, total+posterior
	}
	return math.Exp(sum / total)
}

// logLikelihood takes the share of the store's items that the curve says are wanted.
func (c *curve) logLikelihood(ev *evidence, wanted float64) (sum float64) {
	const tiny = 1e-30
	// A threshold cannot leave fewer items wanted than the person has liked.
	likely := max(wanted, (1-strayLikes)*float64(linalg.Sum(ev.likes[:])/linalg.Sum(ev.all[:])))
	for bin, p := range c.confidence {
		if n := ev.likes[bin]; n > 0 {
			sum += float64(n) * math.Log(strayLikes+(1-strayLikes)*float64(p)/max(likely, tiny))
		}
		if n := ev.dislikes[bin]; n > 0 {
			sum += float64(n) * math.Log(strayDislikes+(1-strayDislikes)*float64(1-p)/max(1-wanted, tiny))
		}
	}
	return sum
}
