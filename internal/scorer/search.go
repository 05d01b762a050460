package scorer

import (
	"fmt"
	"math"
	"slices"

	"github.com/palate/palate/internal/linalg"
)

// A Judge rates a model as it now stands, on events that the model has not seen.
type Judge func() (Quality, error)

// A Quality has a figure for each of a judge's cases. Higher is better.
type Quality []float32

// A gain must reach so many standard errors, and such a share of the whole. A
// search that took every gain would fit the noise of a small store.
const (
	leastEvidence = 0.5
	leastGain     = 0.0005
)

// Beats reports whether q is better than other, on the same cases, by more than
// chance would readily explain.
func (q Quality) Beats(other Quality) bool {
	var sum, squares, level float64
	for n, figure := range q {
		gain := float64(figure - other[n])
		sum, squares, level = sum+gain, squares+gain*gain, level+float64(other[n])
	}
	return sum > max(leastEvidence*math.Sqrt(squares), leastGain*math.Abs(level))
}

// A Search improves the settings of a model, one at a time. It undoes a trial by
// putting back a copy of the model, so a refit must replace the model's slices
// and never write into them. After an error it tries nothing more.
type Search[M any] struct {
	model *M
	judge Judge
	best  Quality
	err   error
}

// NewSearch fits a model with its present settings, and starts from there.
func NewSearch[M any](model *M, judge Judge, fit func() error) *Search[M] {
	s := &Search[M]{model: model, judge: judge}
	s.best, s.err = s.rate(fit)
	return s
}

// Err returns the error that ended the search, if any.
func (s *Search[M]) Err() error { return s.err }

func (s *Search[M]) rate(refit func() error) (Quality, error) {
	if refit != nil {
		if err := refit(); err != nil {
			return nil, err
		}
	}
	return s.judge()
}

// Try sets one of the model's settings, and keeps the value if it does better.
// Unless refit is nil, it is called to bring the model in line with the setting.
func Try[M, T any](s *Search[M], setting *T, value T, refit func() error) (kept bool) {
	return try(s, setting, value, refit, Quality.Beats)
}

// Prefer is [Try] for a value that is simpler or cheaper, and so is kept unless it does worse.
func Prefer[M, T any](s *Search[M], setting *T, value T) (kept bool) {
	return try(s, setting, value, nil, func(q, other Quality) bool { return linalg.Sum(q) >= linalg.Sum(other) })
}

func try[M, T any](s *Search[M], setting *T, value T, refit func() error, goodEnough func(q, best Quality) bool) bool {
	if s.err != nil {
		return false
	}
	model, before := *s.model, *setting
	*setting = value
	quality, err := s.rate(refit)
	s.err = err
	if err != nil || !goodEnough(quality, s.best) {
		*s.model, *setting = model, before
		return false
	}
	s.best = quality
	return true
}

// Climb moves a setting along a ladder of values that includes its present one,
// upwards or else downwards, for as long as each step does better.
func Climb[M any, T comparable](s *Search[M], setting *T, ladder []T, refit func() error) {
	start := slices.Index(ladder, *setting)
	if start < 0 && len(ladder) > 0 {
		panic(fmt.Sprintf("scorer: the setting %v is not on its ladder", *setting))
	}
	for _, step := range []int{1, -1} {
		next := start + step
		for next >= 0 && next < len(ladder) && Try(s, setting, ladder[next], refit) {
			next += step
		}
		if next != start+step {
			return
		}
	}
}
