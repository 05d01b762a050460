package rank

import (
	"slices"

	"github.com/palate/palate/internal/scorer"
)

// rungs are the weights that tuning first chooses from.
func rungs() []float32 { return []float32{0, 0.05, 0.15, 0.4, 1, 2.5, 6} }

// halfRung is about the square root of the ratio between two rungs.
const halfRung = 1.6

// A knob is some of a member's weights, which tuning turns together.
type knob struct {
	member int
	bands  []band
}

func (t team[S]) knobs() (knobs []knob) {
	for n := range t {
		knobs = append(knobs, knob{n, []band{familiar, rare}})
		if t[n].role == reader {
			knobs = append(knobs, knob{n, []band{familiar}}, knob{n, []band{rare}}, knob{n, []band{unmet}})
		}
	}
	return knobs
}

// turned returns the knob's member with its weights changed.
func (t team[S]) turned(k knob, change func(weight float32) float32) member[S] {
	m := t[k.member]
	weights := [bandCount]*float32{&m.weight, &m.rareWeight, &m.unmetWeight}
	for _, b := range k.bands {
		*weights[b] = change(*weights[b])
	}
	return m
}

// allows reports whether a member may take the place of another. Someone must keep
// a say, and only a reader can order the items that nobody has met.
func (t team[S]) allows(n int, m member[S]) bool {
	return (m.weight > 0 || t[n].weight < t.totalWeight()) && (m.role != reader || m.unmetWeight > 0)
}

// tuneWeights looks for the weights that the judge, who reads them from t, rates highest.
func (t team[S]) tuneWeights(judge scorer.Judge) error {
	search, knobs := scorer.NewSearch(&t, judge, nil), t.knobs()
	// turnAll tries each change on each knob in turn, until none helps.
	turnAll := func(changes ...func(float32) float32) {
		for n, still := 0, 0; still < len(knobs); n = (n + 1) % len(knobs) {
			still++
			for _, change := range changes {
				k := knobs[n]
				m := t.turned(k, change)
				if m.weights() != t[k.member].weights() && t.allows(k.member, m) && scorer.Try(search, &t[k.member], m, nil) {
					still = 0
					break
				}
			}
		}
	}
	turnAll(climb(1), climb(-1))
	for n := range t {
		if m := &t[n]; !m.reads() && m.weight > 0 && m.weight < t.totalWeight() {
			scorer.Prefer(search, &m.weight, 0) // a scorer that adds nothing would still cost time, and give false reasons
		}
	}
	turnAll(func(w float32) float32 { return w * halfRung }, func(w float32) float32 { return w / halfRung })
	return search.Err()
}

// climb returns the change that moves a weight so many rungs up, as far as they go.
func climb(steps int) func(float32) float32 {
	ladder := rungs()
	return func(weight float32) float32 {
		return ladder[max(0, min(slices.Index(ladder, weight)+steps, len(ladder)-1))]
	}
}
