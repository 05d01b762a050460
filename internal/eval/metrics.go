package eval

import (
	"cmp"
	"math"
	"slices"

	"github.com/palate/palate"
)

func (r *Ranking) wants(item int32) bool {
	_, found := slices.BinarySearch(r.Wanted, item)
	return found
}

func gain(place int) float64 { return 1 / math.Log2(float64(place+2)) }

// NDCG returns the normalised discounted cumulative gain of a list's first k items.
func (r *Ranking) NDCG(list []int32, k int) float64 {
	var got, ideal float64
	for place, item := range list[:min(k, len(list))] {
		if r.wants(item) {
			got += gain(place)
		}
	}
	if got == 0 {
		return 0
	}
	for place := range min(k, len(r.Wanted)) {
		ideal += gain(place)
	}
	return got / ideal
}

// SquaredError returns the sum of the squared errors of some predictions.
func (r *Rating) SquaredError(predicted []float32) float64 {
	var sum float64
	for n, rating := range r.Ratings {
		gap := float64(predicted[n] - rating)
		sum += gap * gap
	}
	return sum
}

// ListQuality measures a list of at most k items for each of the split's rankings.
func (s *Split) ListQuality(lists [][]int32, k int) palate.ListQuality {
	var q palate.ListQuality
	shown := map[int32]bool{}
	people := float64(len(lists))
	for n, list := range lists {
		ranking, hits := &s.Rankings[n], 0.0
		for _, item := range list {
			shown[item] = true
			if ranking.wants(item) {
				hits++
			}
		}
		q.NDCG += ranking.NDCG(list, k) / people
		q.Precision += hits / float64(k) / people
		q.Recall += hits / float64(len(ranking.Wanted)) / people
		q.F1 += 2 * hits / float64(k+len(ranking.Wanted)) / people
	}
	q.Coverage = float64(len(shown)) / float64(cmp.Or(len(s.Candidates), s.Train.Items.Len()))
	return q
}

// RMSE returns the root mean squared error of predictions for each of the
// split's ratings.
func (s *Split) RMSE(predicted [][]float32) float64 {
	var sum, count float64
	for n := range s.Ratings {
		sum += s.Ratings[n].SquaredError(predicted[n])
		count += float64(len(predicted[n]))
	}
	return math.Sqrt(sum / count)
}
