package bayes

import (
	"cmp"
	"math"

	"github.com/palate/palate"
	"github.com/palate/palate/internal/feature"
	"github.com/palate/palate/internal/index"
	"github.com/palate/palate/internal/linalg"
	"github.com/palate/palate/internal/scorer"
)

const (
	smoothing = 20 // how many of the store's mean items each level starts with

	// An item's weights are its vector times the certainty, scaled down if they
	// add up to more than the most.
	certainty  = 0.6
	mostWeight = 6

	steps      = 10 // of the scale; ratings on one step share a level
	mostLevels = steps + 1
)

// A level is a rating, and what the person's items with that rating are like.
type level struct {
	rating, items float64
	// log P(feature | level) − log P(feature) is offset, plus the feature's log
	// ratio if it is in one of the level's items.
	logRatios linalg.Vector
	offset    float64
}

// A model is one person's levels, lowest first, in memory that is kept for the next.
type model struct {
	*Scorer
	shelf  *feature.Shelf // of the items that are asked about
	levels []level
	// known has a 1 for each feature of the person's items. The others are passed
	// over: they could only speak for the levels that have the fewest items.
	known linalg.Vector
	// evidence has, for some items, a row of products with each level's log
	// ratios, and a last row of products with known.
	evidence linalg.Dense
	dense    []float32 // by feature; zero between calls
	quoter   feature.Quoter
}

// A distribution has a probability for each level of a model.
type distribution [mostLevels]float64

// A vote is an item, and how much it counts towards a rating.
type vote struct {
	item           int32
	rating, weight float64
}

func (s *Scorer) learn(p scorer.Person) *model {
	m, ok := s.models.Get().(*model)
	if !ok {
		m = &model{Scorer: s, levels: make([]level, 0, mostLevels)}
	}
	m.shelf, m.levels, m.dense = &s.catalogue.Shelf, m.levels[:0], linalg.Extend(m.dense, s.catalogue.Features())
	for _, votes := range s.votes(p.History) {
		if len(votes) > 0 {
			m.levels = m.levels[:len(m.levels)+1]
			m.count(&m.levels[len(m.levels)-1], votes)
		}
	}
	m.findKnown()
	return m
}

func (m *model) findKnown() {
	m.known.Clear()
	for _, l := range m.levels {
		for _, f := range l.logRatios.Index {
			if m.dense[f] == 0 {
				m.dense[f] = 1
				m.known.Append(f, 1)
			}
		}
	}
	m.known.AddTo(m.dense, -1)
}

// vector returns what row n of the evidence is the product with.
func (m *model) vector(n int) linalg.Vector {
	if n == len(m.levels) {
		return m.known
	}
	return m.levels[n].logRatios
}

// votes sorts a history by level. What was not rated counts towards an end of
// the scale. One more vote, with no item, stands for the rest of the store: it
// gives a stranger a rating, and likes something to be compared with.
func (s *Scorer) votes(history index.History) (byStep [mostLevels][]vote) {
	span := s.scale.Max - s.scale.Min
	stepOf := func(rating float64) int { return max(0, min(int(math.Round(steps*(rating-s.scale.Min)/span)), steps)) }
	for _, entry := range history {
		v := vote{entry.Item, s.scale.Max, float64(entry.Strength * entry.Strength)}
		if entry.Rated && entry.Kind() == palate.Rate {
			v.rating, v.weight = float64(entry.Rating), 1
		} else if entry.Strength < 0 {
			v.rating = s.scale.Min
		}
		if v.weight > 0 {
			byStep[stepOf(v.rating)] = append(byStep[stepOf(v.rating)], v)
		}
	}
	step := min(stepOf(s.usual), steps-2) // even where every rating is a top one
	rest := vote{index.None, s.scale.Min + span*float64(step)/steps, 1}
	if len(byStep[step]) > 0 {
		rest.rating = byStep[step][0].rating
	}
	byStep[step] = append(byStep[step], rest)
	return byStep
}

func (m *model) count(l *level, votes []vote) {
	var spread, mass float64
	l.items = 0
	l.logRatios.Clear()
	for _, v := range votes {
		spread, l.items = spread+v.weight*(v.rating-votes[0].rating), l.items+v.weight
		row := m.catalogue.Row(v.item)
		for _, f := range row.Index {
			if m.dense[f] == 0 {
				l.logRatios.Append(f, 0)
			}
		}
		row.AddTo(m.dense, float32(v.weight))
		mass += v.weight * float64(linalg.Sum(row.Values))
	}
	l.rating, l.offset = votes[0].rating+spread/l.items, -math.Log1p(mass/(smoothing*m.meanMass))
	for n, f := range l.logRatios.Index {
		l.logRatios.Values[n] = float32(math.Log1p(float64(m.dense[f]) / (smoothing * m.mean(f))))
		m.dense[f] = 0
	}
}

// mean returns a feature's weight in the mean item. One that came after the fit is rare.
func (m *model) mean(f int32) float64 {
	const faint = 0.1
	return cmp.Or(float64(m.catalogue.Mean()[f]), faint/float64(m.catalogue.Described()+1))
}

// eachRow visits each row of the evidence, with its vector in m.dense.
func (m *model) eachRow(visit func(n int)) {
	for n := range len(m.levels) + 1 {
		m.vector(n).AddTo(m.dense, 1)
		visit(n)
		m.vector(n).AddTo(m.dense, -1)
	}
}

// weigh fills a column of the evidence for each item.
func (m *model) weigh(items []int32) {
	m.evidence.Reset(len(m.levels)+1, len(items))
	m.eachRow(func(n int) {
		for column, item := range items {
			m.evidence.Row(n)[column] = m.catalogue.Row(item).Dot(m.dense)
		}
	})
}

// weighAll fills a column of the evidence for each of the first items of the shelf.
func (m *model) weighAll(items int) {
	m.evidence.Reset(len(m.levels)+1, max(items, m.shelf.Len()))
	for n := range m.evidence.Rows {
		m.shelf.AddProducts(m.evidence.Row(n), m.vector(n))
	}
}

// scaleOf returns the factor that turns an item's vector into its weights.
func (m *model) scaleOf(item int32) float64 {
	if item < 0 || int(item) >= m.shelf.Len() {
		return 0
	}
	return min(certainty, mostWeight/float64(m.shelf.Sizes()[item].Sum))
}

// posterior returns P(level | item), from a column of the evidence. Since the weights
// are bounded, so are the logarithms, and nothing can underflow.
func (m *model) posterior(item int32, column int) (p distribution) {
	var total, known float64
	scale := m.scaleOf(item)
	if scale > 0 {
		known = float64(m.evidence.Row(len(m.levels))[column])
	}
	for n := range m.levels {
		l := &m.levels[n]
		p[n] = l.items
		if known > 0 {
			p[n] *= math.Exp(scale * (float64(m.evidence.Row(n)[column]) + known*l.offset))
		}
		total += p[n]
	}
	for n := range m.levels {
		p[n] /= total
	}
	return p
}

func (m *model) expectation(p distribution) (rating float64) {
	for n := range m.levels {
		rating += p[n] * m.levels[n].rating
	}
	return rating
}
