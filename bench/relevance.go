//go:build linux

package main

// A relevance is the set of items that each person, or search, should get. Its
// methods take rows that start with a person and an item, pass over the rows of
// anyone else, such as a header, and return a mean over its people.
type relevance map[string]map[string]bool

// mean gives a measure whether each of a person's rows is a hit, and how many
// items they want.
func (r relevance) mean(rows [][]string, measure func(hits []bool, wanted float64) float64) float64 {
	hits := map[string][]bool{}
	for _, row := range rows {
		hits[row[0]] = append(hits[row[0]], r[row[0]][row[1]])
	}
	sum := 0.0
	for person, items := range r {
		sum += measure(hits[person], float64(len(items)))
	}
	return sum / float64(len(r))
}

// meanAveragePrecision needs each person's rows best first. A wanted item that
// is not listed has a precision of 0.
func (r relevance) meanAveragePrecision(rows [][]string) float64 {
	return r.mean(rows, func(hits []bool, wanted float64) float64 {
		found, precisions := 0.0, 0.0
		for place, hit := range hits {
			if hit {
				found++
				precisions += found / float64(place+1)
			}
		}
		return precisions / wanted
	})
}

// scaledUtility is T11SU, from the filtering track of TREC 2002. A hit earns 2 and
// any other delivery costs 1; the share of the best total, held above -0.5, is
// scaled to lie between 0 and 1.
func (r relevance) scaledUtility(deliveries [][]string) float64 {
	const floor = -0.5
	return r.mean(deliveries, func(hits []bool, wanted float64) float64 {
		good := countHits(hits)
		bad := float64(len(hits)) - good
		return (max((2*good-bad)/(2*wanted), floor) - floor) / (1 - floor)
	})
}

func (r relevance) recall(rows [][]string) float64 {
	return r.mean(rows, func(hits []bool, wanted float64) float64 { return countHits(hits) / wanted })
}

func (r relevance) f1(deliveries [][]string) float64 {
	return r.mean(deliveries, func(hits []bool, wanted float64) float64 {
		return 2 * countHits(hits) / (float64(len(hits)) + wanted)
	})
}

func countHits(hits []bool) (count float64) {
	for _, hit := range hits {
		if hit {
			count++
		}
	}
	return count
}
