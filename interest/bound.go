package interest

// An interval holds what is known of a probability.
type interval struct{ low, high float64 }

// unknown returns the interval of an input that may have any value.
func unknown() interval { return interval{0, 1} }

// bound returns an interval that holds the root's probability whenever each
// input lies in its own. It needs two numbers of scratch for each node.
func (c *circuit) bound(inputs []interval, scratch []float64) interval {
	low, high := scratch[:len(c.nodes)], scratch[len(c.nodes):]
	for i, n := range c.nodes {
		switch n.op {
		case opInput:
			low[i], high[i] = inputs[n.argument].low, inputs[n.argument].high
		case opNot:
			low[i], high[i] = c.combine(n, high), c.combine(n, low)
		case opWhen:
			// It is linear in its condition, so its extremes are at that one's ends.
			parents := c.parents(n)
			from, to := low[parents[0].parent], high[parents[0].parent]
			low[i] = min(when(from, parents, low), when(to, parents, low))
			high[i] = max(when(from, parents, high), when(to, parents, high))
		default:
			low[i], high[i] = c.combine(n, low), c.combine(n, high)
		}
	}
	return interval{low[c.root()], high[c.root()]}
}

// mayPass reports whether a probability within the bounds could be delivered.
func (c *circuit) mayPass(bounds interval) bool {
	// Rounding could lift a probability a hair over its bound.
	const slack = 1e-13
	return settle(bounds.high+slack) > c.threshold
}

// reach returns the bounds of the probability over all items.
func (n *Network) reach() interval {
	const usual = 16
	var inputBuffer [usual]interval
	var scratch [2 * usual]float64
	inputs := sized(inputBuffer[:], len(n.inputs))
	for i := range inputs {
		inputs[i] = unknown()
	}
	return n.bound(inputs, sized(scratch[:], 2*len(n.nodes)))
}

// Supporting reports, for each input, whether it can raise the probability. One
// that stands only under an odd number of NOTs cannot.
func (n *Network) Supporting() []bool {
	supporting := make([]bool, len(n.inputs))
	raises, lowers := make([]bool, len(n.nodes)), make([]bool, len(n.nodes))
	raises[n.root()] = true
	for i := n.root(); i >= 0; i-- {
		at := n.nodes[i]
		if at.op == opInput && raises[i] {
			supporting[at.argument] = true
		}
		parents := n.parents(at)
		for place, e := range parents {
			up, down := raises[i], lowers[i]
			switch {
			case at.op == opNot:
				up, down = down, up
			case at.op == opWhen && place == 0 && len(parents) == 3:
				up, down = true, true
			}
			raises[e.parent] = raises[e.parent] || up
			lowers[e.parent] = lowers[e.parent] || down
		}
	}
	return supporting
}
