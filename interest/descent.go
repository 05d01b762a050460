package interest

import "math"

const (
	// pull is the weight of the squared distance from what was written. With it,
	// two dislikes take a strength of 1 to just over a half, and three to under.
	pull = 4.5
	// doubt is the chance that a mark is a slip, which keeps the loss finite.
	doubt = 0.02
	// weakest is the least strength that is learned.
	weakest = 0.01
	// A weight in a sum changes by a factor of e^(weightScale × shift).
	weightScale, mostWeightShift = 2, 1.5
)

// A parameter is a strength that may be learned.
type parameter struct {
	edge     int32
	isWeight bool // in a sum
	written  float64

	shift       float64 // from what was written
	step, slope float64 // of the last move
}

// parameters returns the strengths that String can show.
func (n *Network) parameters() []parameter {
	var parameters []parameter
	namesPatterns, hidden := n.explodes(), make([]bool, len(n.nodes))
	for i := n.root(); i >= 0; i-- {
		at := n.nodes[i]
		isHidden := hidden[i] || at.op == opPattern && namesPatterns
		for j := at.first; j < at.end; j++ {
			e := n.edges[j]
			hidden[e.parent] = hidden[e.parent] || isHidden
			if !isHidden && (at.op == opOr || at.op == opAnd || at.op == opSum || at.op == opAtLeast) {
				parameters = append(parameters, parameter{edge: j, isWeight: at.op == opSum, written: e.strength})
			}
		}
	}
	return parameters
}

func (p *parameter) strength() float64 {
	if p.isWeight {
		return p.written * math.Exp(weightScale*p.shift)
	}
	return p.written + p.shift
}

// shiftTo keeps the strength within its range.
func (p *parameter) shiftTo(shift float64) {
	if p.isWeight {
		p.shift = max(-mostWeightShift, min(shift, mostWeightShift))
	} else {
		p.shift = max(min(weakest-p.written, 0), min(shift, 1-p.written))
	}
}

// move takes a step against the derivative of the loss by the strength, and
// returns its length. Only the sign is used, as in Riedmiller and Braun's Rprop,
// since the size varies by orders of magnitude between edges.
func (p *parameter) move(derivative float64) float64 {
	const growth, shrinkage, longestStep = 1.2, 0.5, 0.2
	if p.isWeight {
		derivative *= weightScale * p.strength()
	}
	slope := derivative + 2*pull*p.shift
	switch {
	case slope == 0:
		return 0
	case slope*p.slope < 0:
		p.step *= shrinkage
	case slope*p.slope > 0:
		p.step = min(p.step*growth, longestStep)
	}
	from := p.shift
	p.slope = slope
	p.shiftTo(from - math.Copysign(p.step, slope))
	return math.Abs(p.shift - from)
}

// descend fits the strengths to the examples, and rounds them.
func (f *fit) descend() {
	const mostRounds, firstStep, settled = 40, 0.1, 0.004
	for i := range f.parameters {
		p := &f.parameters[i]
		p.step = firstStep
		if !p.isWeight {
			// Two parents of strength 1 hide each other's derivative.
			p.shiftTo(-firstStep * p.written)
		}
		f.edges[p.edge].strength = p.strength()
	}
	g := newGradient(&f.circuit)
	for range min(mostRounds, f.passes()) {
		clear(g.byStrength)
		for _, x := range f.examples {
			g.add(f.scratch, f.slope(x, f.evaluate(x.values, f.scratch)))
		}
		moved := 0.0
		for i := range f.parameters {
			p := &f.parameters[i]
			moved = max(moved, p.move(g.byStrength[p.edge]))
			f.edges[p.edge].strength = p.strength()
		}
		if moved < settled {
			break
		}
	}
	for _, p := range f.parameters {
		f.edges[p.edge].strength = max(weakest, min(hundredths(p.strength()), heaviest))
	}
}

// slope returns the derivative of an example's log loss by its probability. The
// odds are first scaled to be even at the threshold, so that marks push an item
// across the threshold that was written, wherever it is.
func (f *fit) slope(x example, p float64) float64 {
	const margin = 0.05
	t := max(margin, min(f.threshold, 1-margin))
	scale := p*(1-t) + (1-p)*t
	chance := doubt + (1-2*doubt)*p*(1-t)/scale
	rate := (1 - 2*doubt) * t * (1 - t) / (scale * scale)
	return rate * (x.dislikes/(1-chance) - f.likeWorth*x.likes/chance)
}

func hundredths(x float64) float64 { return math.Round(100*x) / 100 }
