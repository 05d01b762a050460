package interest

import (
	"cmp"
	"math"
	"slices"
)

// A Mark is a person's verdict on an item that a network delivered.
type Mark struct {
	Values []float64 // of the network's inputs
	Liked  bool
	Weight float64 // how many marks it counts for; 0 means 1
}

// Changes are judged by their gain: the dislikes that they drop, less the worth
// of the likes that they drop.
const (
	// gainToChange is what all the changes together must gain more than.
	gainToChange = 2
	// gainOfEach is what each changed number must add more than.
	gainOfEach = 1
	// thresholdPull is the further gain asked for each unit that the threshold moves.
	thresholdPull = 2
)

// Learn returns the network with its strengths and threshold fitted to marks,
// for use beside n: deliver what passes both. It ignores marks on items that n
// does not deliver, and is deterministic.
//
// The strengths descend the log loss, pulled toward what was written, and the
// threshold is then chosen for F1. A number that does not account for more than
// one mark is put back, and the rest have two decimals. Learn returns n itself
// unless the result raises F1 on the marks by more than two dislikes' worth, so
// neither likes alone nor a stray dislike change anything. The result always
// delivers something that n does.
func (n *Network) Learn(marks []Mark) *Network {
	examples, likeWorth := n.examples(marks)
	if examples == nil {
		return n
	}
	learned, toBeat := n, float64(gainToChange)
	try := func(parameters []parameter) {
		f := fit{
			circuit:    circuit{n.nodes, slices.Clone(n.edges), n.threshold},
			parameters: parameters, examples: examples, likeWorth: likeWorth,
			scratch: make([]float64, len(n.nodes)),
		}
		f.descend()
		f.chooseThreshold()
		if gain := f.restore(n.threshold); gain > toBeat {
			learned, toBeat = &Network{circuit: f.circuit, inputs: n.inputs, labels: n.labels}, gain+gainOfEach
		}
	}
	// To weaken a whole branch would also drop items that nobody has marked, so
	// the strengths of terms are tried alone first.
	all := n.parameters()
	ofTerms := slices.DeleteFunc(slices.Clone(all), func(p parameter) bool { return !n.isTerm(n.edges[p.edge].parent) })
	if len(ofTerms) > 0 && len(ofTerms) < len(all) {
		try(ofTerms)
	}
	try(all)
	return learned
}

func (c *circuit) isTerm(i int32) bool {
	return c.nodes[i].op == opInput || c.nodes[i].op == opStrongest
}

// An example sums the marks on items that a network cannot tell apart.
type example struct {
	values          []float64
	likes, dislikes float64
}

// A fit is a copy of a circuit that is being fitted.
type fit struct {
	circuit
	parameters []parameter
	examples   []example
	// likeWorth is the number of dislikes that must go with a like for F1 to stay
	// as it is. To drop every like is therefore always a loss.
	likeWorth float64
	scratch   []float64
}

// examples returns none if the marks cannot change anything.
func (n *Network) examples(marks []Mark) (examples []example, likeWorth float64) {
	examples = n.group(marks)
	var likes, dislikes float64
	for _, x := range examples {
		likes, dislikes = likes+x.likes, dislikes+x.dislikes
	}
	if dislikes <= gainToChange {
		return nil, 0
	}
	if likes == 0 {
		// The person wrote the interest, so they are taken to like its ideal item.
		ideal := make([]float64, len(n.inputs))
		for i, supports := range n.Supporting() {
			if supports {
				ideal[i] = 1
			}
		}
		if n.Probability(ideal) <= n.threshold {
			return nil, 0
		}
		examples, likes = append(examples, example{values: ideal, likes: 1}), 1
	}
	return examples, 1 + dislikes/likes
}

// group sums the usable marks that have equal values, in an order of its own.
func (n *Network) group(marks []Mark) []example {
	const heaviestMark = 1e9
	sorted := slices.DeleteFunc(slices.Clone(marks), func(m Mark) bool {
		return len(m.Values) != len(n.inputs) || math.IsNaN(m.Weight) || m.Weight < 0
	})
	slices.SortFunc(sorted, func(a, b Mark) int { return slices.Compare(a.Values, b.Values) })
	var examples []example
	for i, m := range sorted {
		if i == 0 || !slices.Equal(m.Values, sorted[i-1].Values) {
			examples = append(examples, example{values: m.Values})
		}
		if x, weight := &examples[len(examples)-1], min(cmp.Or(m.Weight, 1), heaviestMark); m.Liked {
			x.likes += weight
		} else {
			x.dislikes += weight
		}
	}
	return slices.DeleteFunc(examples, func(x example) bool { return n.Probability(x.values) <= n.threshold })
}

// passes returns how often one stage may go through the examples, which bounds
// the time taken on a huge network.
func (f *fit) passes() int {
	const work, fewest = 1 << 24, 8
	return max(fewest, work/len(f.examples)/len(f.nodes))
}

// gainOf returns the gain from dropping an example.
func (f *fit) gainOf(x example) float64 { return x.dislikes - f.likeWorth*x.likes }

func (f *fit) gain() float64 {
	gain := 0.0
	for _, x := range f.examples {
		if f.evaluate(x.values, f.scratch) <= f.threshold {
			gain += f.gainOf(x)
		}
	}
	return gain
}

// chooseThreshold takes the hundredth with the most gain, less the pull.
func (f *fit) chooseThreshold() {
	var gains [101]float64 // of the examples that each hundredth is the first to drop
	for _, x := range f.examples {
		gains[int(math.Ceil(settle(100*f.evaluate(x.values, f.scratch))))] += f.gainOf(x)
	}
	written, best, gain := f.threshold, f.gain()+gainOfEach, 0.0
	for i, more := range gains[:100] {
		gain += more
		threshold := float64(i) / 100
		if net := gain - thresholdPull*math.Abs(threshold-written); net > best {
			f.threshold, best = threshold, net
		}
	}
}

// restore puts back each number that gains too little, the least changed first,
// and returns the gain that is left.
func (f *fit) restore(writtenThreshold float64) float64 {
	gain := f.gain()
	try := func(number *float64, written float64) {
		learned := *number
		if learned == written {
			return
		}
		*number = written
		if without := f.gain(); without >= gain-gainOfEach {
			gain = without
		} else {
			*number = learned
		}
	}
	slices.SortStableFunc(f.parameters, func(a, b parameter) int { return cmp.Compare(math.Abs(a.shift), math.Abs(b.shift)) })
	untried := max(0, len(f.parameters)-f.passes())
	for _, p := range f.parameters[:untried] {
		f.edges[p.edge].strength = p.written
	}
	if untried > 0 {
		gain = f.gain()
	}
	for _, p := range f.parameters[untried:] {
		try(&f.edges[p.edge].strength, p.written)
	}
	try(&f.threshold, writtenThreshold)
	return gain
}
