//go:build linux

package main

import (
	"math"
	"strconv"
)

// The scoring here shares no code with Palate's, so that it is a check on it.

// listQuality takes rows that start with a user and an item, best first for each
// user. A held-out event is wanted unless it is a rating below 4.
func (s *split) listQuality(rows [][]string) (ndcg, recall float64) {
	wanted, counts := map[pair]bool{}, map[string]int{}
	for _, e := range s.test {
		if !s.rated || e.rating >= 4 {
			wanted[pair{e.user, e.item}] = true
			counts[e.user]++
		}
	}
	places := map[string]int{}
	for _, row := range rows {
		user := row[0]
		places[user]++
		if !wanted[pair{user, row[1]}] || places[user] > 20 {
			continue
		}
		recall += 1 / float64(counts[user])
		if places[user] <= 10 {
			ideal := 0.0
			for place := range min(10, counts[user]) {
				ideal += 1 / math.Log2(float64(place+2))
			}
			ndcg += 1 / math.Log2(float64(places[user]+1)) / ideal
		}
	}
	return ndcg / float64(len(counts)), recall / float64(len(counts))
}

// rmse takes a row of user, item and prediction for each held-out event, in order.
func (s *split) rmse(rows [][]string) float64 {
	sum := 0.0
	for n, e := range s.test {
		predicted, err := strconv.ParseFloat(rows[n][2], 64)
		if err != nil {
			return math.NaN()
		}
		sum += (predicted - e.rating) * (predicted - e.rating)
	}
	return math.Sqrt(sum / float64(len(s.test)))
}
