package bayes

import (
	"math"

	"github.com/palate/palate/internal/index"
	"github.com/palate/palate/internal/scorer"
)

// Explain implements [scorer.Ranker]. The parts are the person's usual rating,
// and how far each feature moves the expected one from it.
func (s *Scorer) Explain(p scorer.Person, items []int32) [][]scorer.Part {
	m := s.learn(p)
	defer s.models.Put(m)
	m.weigh(items)
	prior := m.posterior(index.None, 0)
	pulls, amounts := make([][]float64, len(items)), make([][]float32, len(items))
	for n, item := range items {
		pulls[n], amounts[n] = m.pulls(prior, m.posterior(item, n)), make([]float32, len(s.catalogue.Row(item).Index))
	}
	m.eachRow(func(k int) {
		for n, item := range items {
			row, factor := s.catalogue.Row(item), float32(pulls[n][k]*m.scaleOf(item))
			for place, f := range row.Index {
				amounts[n][place] += factor * row.Values[place] * m.dense[f]
			}
		}
	})
	parts := make([][]scorer.Part, len(items))
	usual := scorer.Part{Amount: float32(m.expectation(prior)), Past: index.None, Note: "starts from your usual rating", Base: true}
	for n, item := range items {
		parts[n] = append(scorer.AppendQuotes(nil, m.quoter.Quotes(s.catalogue, &s.catalogue.Shelf, item, amounts[n])), usual)
	}
	return parts
}

// pulls returns how far the expected rating moves for a unit in each row of the
// evidence, such that the moves add up exactly. A change in a probability is its
// logarithmic mean times the change in its logarithm, and the changes in all of
// them come to zero.
func (m *model) pulls(prior, posterior distribution) []float64 {
	var means distribution
	var total float64
	for n := range m.levels {
		means[n] = prior[n]
		if ratio := posterior[n] / prior[n]; ratio != 1 {
			means[n] *= (ratio - 1) / math.Log(ratio)
		}
		total += means[n]
	}
	centre, pulls := m.expectation(means)/total, make([]float64, len(m.levels)+1)
	for n, l := range m.levels {
		pulls[n] = means[n] * (l.rating - centre)
		pulls[len(m.levels)] += pulls[n] * l.offset
	}
	return pulls
}
