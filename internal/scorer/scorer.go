// Package scorer says what a scorer is. Each one is a package below this one,
// and package rank lists them.
//
// Training learns about items and about other people. The asking person's side
// is computed from their history at each call, so an event counts at once.
package scorer

import (
	"context"
	"math"
	"slices"

	"github.com/palate/palate"
	"github.com/palate/palate/internal/codec"
	"github.com/palate/palate/internal/index"
)

// A Scorer is some settings and the model that was learned with them. Once it
// is fitted, it is safe for concurrent use. The index that it is asked about may
// have gained people and items since.
type Scorer interface {
	// Name is the word for the scorer in flags, reasons and reports.
	Name() string
	// Tune searches for the settings that the judge rates highest, and leaves
	// the scorer fitted with them. The index lacks what the judge holds out.
	Tune(ctx context.Context, x *index.Index, judge Judge) error
	// Fit learns from an index with the present settings.
	Fit(ctx context.Context, x *index.Index) error
	// Transfer saves or loads the settings and the model.
	Transfer(c *codec.Codec)
}

// A Ranker says how well each item suits a person.
type Ranker interface {
	Scorer
	// Score writes a score for each item into scores, which arrives cleared.
	// Zero means that there is no evidence either way.
	Score(p Person, scores []float32)
	// Explain returns, for each of some items, parts that add up to its score.
	Explain(p Person, items []int32) [][]Part
}

// A Predictor says what rating a person would give.
type Predictor interface {
	Scorer
	// Predict writes a rating for each item, any of which may be [index.None].
	// The caller clamps them to the scale.
	Predict(p Person, items []int32, ratings []float32)
}

// Untrained has the methods of a scorer that has nothing to learn from other people.
type Untrained struct{}

// Tune implements [Scorer].
func (Untrained) Tune(ctx context.Context, _ *index.Index, _ Judge) error { return ctx.Err() }

// Fit implements [Scorer].
func (Untrained) Fit(ctx context.Context, _ *index.Index) error { return ctx.Err() }

// Transfer implements [Scorer].
func (Untrained) Transfer(*codec.Codec) {}

// A Leveller is a ranker whose score is an expected rating.
type Leveller interface {
	// Levels returns the probability of each rating, lowest first.
	Levels(p Person, item int32) []palate.Level
}

// A Part is one term of a score.
type Part struct {
	Amount float32
	// Past is the place in the person's history of the item that the part comes
	// from, or [index.None].
	Past int
	// Note says what the evidence is. With a past item, it reads on into that
	// item's title, as "goes with" does.
	Note string
	// Subject is the word or attribute that the note reads on into, if any.
	Subject string
	// Base is set if nearly every item has such a part, so that it is no reason for any.
	Base bool
	// Stated is set if it comes from what the person wrote, which a reason puts first.
	Stated bool
}

// DefaultRecency is the recency of a scorer that has had no evidence for another.
const DefaultRecency = 0.3

// Recencies are the values of recency that are worth a trial on an index.
func Recencies(x *index.Index) []float64 {
	if !x.Ordered() {
		return nil
	}
	return []float64{0, DefaultRecency, 0.5, 0.75, 1, 1.5, 2.5}
}

// Fashions are the powers of [index.Index.Momentum] that are worth a trial.
// Multiplying scores by one lets what is out of season give way.
func Fashions(momentum []float32) []float64 {
	if len(momentum) == 0 {
		return nil
	}
	return []float64{0, 0.25, 0.5, 0.75, 1}
}

// Powers returns each value raised to a power.
func Powers(values []float32, power float64) []float32 {
	powers := make([]float32, len(values))
	for n, value := range values {
		powers[n] = float32(math.Pow(float64(value), power))
	}
	return powers
}

// Discounts returns the factors that divide each item's weight by a power of one
// more than the number of its fans.
func Discounts(fans []float32, power float64) []float32 {
	counts := slices.Clone(fans)
	for item := range counts {
		counts[item]++
	}
	return Powers(counts, -power)
}
