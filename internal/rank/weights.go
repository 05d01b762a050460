package rank

import "github.com/palate/palate/internal/scorer"

// rungs are the weights that tuning first chooses from.
func rungs() []float32 { return []float32{0, 0.05, 0.15, 0.4, 1, 2.5, 6} }

// halfRung is about the square root of the ratio between two rungs.
const halfRung = 1.6

// tuneWeights looks for the weights that the judge, who reads them from t, rates highest.
func (t team[S]) tuneWeights(judge scorer.Judge) error {
	search := scorer.NewSearch(&t, judge, nil)
	t.climb(search)
	for n := range t {
		m := &t[n]
		if !m.reads() && m.weight > 0 && m.weight < t.totalWeight() {
			scorer.Prefer(search, &m.weight, 0) // a scorer that adds nothing would still cost time, and give false reasons
		}
		if m.weight > 0 && !scorer.Try(search, m, m.times(halfRung), nil) {
			scorer.Try(search, m, m.times(1/halfRung), nil)
		}
	}
	return search.Err()
}

func (m member[S]) times(factor float32) member[S] {
	m.weight, m.rareWeight, m.unmetWeight = factor*m.weight, factor*m.rareWeight, factor*m.unmetWeight
	return m
}

// climb moves each weight along the rungs in turn, until none moves.
func (t team[S]) climb(search *scorer.Search[team[S]]) {
	type knob struct {
		weight *float32
		needed bool // it may not go to zero
	}
	var knobs []knob
	for n := range t {
		knobs = append(knobs, knob{weight: &t[n].weight})
		if t[n].role == reader {
			// Nothing else can order the items that nobody has met.
			knobs = append(knobs, knob{weight: &t[n].rareWeight}, knob{weight: &t[n].unmetWeight, needed: true})
		}
	}
	for n, still := 0, 0; still < len(knobs); n = (n + 1) % len(knobs) {
		before, ladder := *knobs[n].weight, rungs()
		if before > 0 && (knobs[n].needed || before == t.totalWeight()) {
			ladder = ladder[1:] // someone must keep a say
		}
		scorer.Climb(search, knobs[n].weight, ladder, nil)
		still++
		if *knobs[n].weight != before {
			still = 1
		}
	}
}
