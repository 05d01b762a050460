package bayes

import (
	"math"

	"github.com/palate/palate/internal/index"
	"github.com/palate/palate/internal/linalg"
	"github.com/palate/palate/internal/scorer"
)

// Explain implements [scorer.Ranker]. The parts are the person's usual rating,
// and how far each feature moves the expected one from it.
func (s *Scorer) Explain(p scorer.Person, items []int32) [][]scorer.Part {
	m := s.learn(p)
	defer s.models.Put(m)
	m.weigh(items)
	prior := m.posterior(index.None, 0)
	pulls, amounts := make([]distribution, len(items)), make([]linalg.Vector, len(items))
	for n, item := range items {
		features := s.catalogue.Row(item).Index
		pulls[n], amounts[n] = m.pulls(prior, m.posterior(item, n)), linalg.Vector{Index: features, Values: make([]float32, len(features))}
	}
	m.eachLevel(func(level int) {
		for n, item := range items {
			scale, _ := m.scaleOf(item)
			row, factor := s.catalogue.Row(item), pulls[n][level]*scale
			for k, feature := range row.Index {
				amounts[n].Values[k] += float32(factor * float64(row.Values[k]) * (float64(m.dense[feature]) + m.levels[level].offset))
			}
		}
	})
	parts := make([][]scorer.Part, len(items))
	usual := scorer.Part{Amount: float32(m.expectation(prior)), Past: index.None, Note: "starts from your usual rating", Base: true}
	for n := range parts {
		parts[n] = append(scorer.AppendFeatureParts(nil, s.catalogue, amounts[n]), usual)
	}
	return parts
}

// pulls returns how far the expected rating moves for each unit of a level's log
// likelihood, such that the moves add up exactly. A change in a probability is
// its logarithmic mean times the change in its logarithm, and the changes in all
// of them come to zero.
func (m *model) pulls(prior, posterior distribution) (pulls distribution) {
	var total float64
	for n := range m.levels {
		pulls[n] = prior[n]
		if growth := posterior[n]/prior[n] - 1; growth != 0 {
			pulls[n] *= growth / math.Log(posterior[n]/prior[n])
		}
		total += pulls[n]
	}
	centre := m.expectation(pulls) / total
	for n, l := range m.levels {
		pulls[n] *= l.rating - centre
	}
	return pulls
}
