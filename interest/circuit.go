package interest

import "math"

// An operator is a kind of node. The formulas are those of Ruan, Feng and Li,
// "An information filtering model based on Bayesian networks" (2002), which only
// names the threshold and context nodes. Each mention of an input counts as an
// independent observation, so they are exact.
type operator uint8

const (
	opInput     operator = iota
	opOr                 // 1 − Π(1 − c·p)
	opAnd                // Π(1 − c·(1 − p))
	opNot                // 1 − p
	opSum                // Σ c·p / Σ c
	opAtLeast            // the chance that enough parents hold, each with chance c·p
	opWhen               // p₀·p₁ + (1 − p₀)·p₂
	opStrongest          // max c·p
	opPattern            // p
)

// A circuit is the arithmetic of a network, without its words. Networks, the
// index and learning all evaluate one.
type circuit struct {
	nodes     []node // parents first, and the root last
	edges     []edge
	threshold float64
}

type node struct {
	op         operator
	argument   int32 // the input of opInput, or the count of opAtLeast
	first, end int32 // its edges
}

// An edge leads from a parent to the node that owns it.
type edge struct {
	parent   int32
	strength float64
}

// usualNodes is the size up to which evaluation stays on the stack.
const usualNodes = 128

func (c *circuit) root() int32 { return int32(len(c.nodes) - 1) }

func (c *circuit) parents(n node) []edge { return c.edges[n.first:n.end] }

// evaluate sets the probability p of every node, and returns that of the root.
func (c *circuit) evaluate(values, p []float64) float64 {
	for i, n := range c.nodes {
		if n.op == opInput {
			p[i] = unit(values[n.argument])
		} else {
			p[i] = c.combine(n, p)
		}
	}
	return settle(p[c.root()])
}

// combine returns a node's probability from those of its parents.
func (c *circuit) combine(n node, p []float64) float64 {
	parents := c.parents(n)
	switch n.op {
	case opOr:
		return 1 - product(opOr, parents, p)
	case opAnd:
		return product(opAnd, parents, p)
	case opNot:
		return 1 - p[parents[0].parent]
	case opSum:
		sum, total := 0.0, 0.0
		for _, e := range parents {
			sum += e.strength * p[e.parent]
			total += e.strength
		}
		return sum / total
	case opAtLeast:
		return atLeast(int(n.argument), parents, p)
	case opWhen:
		return when(p[parents[0].parent], parents, p)
	}
	strongest := 0.0 // which also passes on the one parent of a pattern
	for _, e := range parents {
		strongest = max(strongest, e.strength*p[e.parent])
	}
	return strongest
}

// trigger returns what sets off a noisy node: a parent's truth for OR, and its
// falsehood for AND.
func trigger(op operator, p float64) float64 {
	if op == opAnd {
		return 1 - p
	}
	return p
}

// product returns the chance that no parent sets off a noisy node.
func product(op operator, parents []edge, p []float64) float64 {
	all := 1.0
	for _, e := range parents {
		all *= 1 - e.strength*trigger(op, p[e.parent])
	}
	return all
}

func when(condition float64, parents []edge, p []float64) float64 {
	return condition*p[parents[1].parent] + (1-condition)*otherwise(parents, p)
}

// otherwise returns the probability of a context node's optional last parent.
func otherwise(parents []edge, p []float64) float64 {
	if len(parents) < 3 {
		return 0
	}
	return p[parents[2].parent]
}

// A tally holds the chances that exactly 0, 1, 2, … of some events happen.
type tally []float64

// add takes in another event, and returns the chance that spills off the end.
func (t tally) add(chance float64) float64 {
	carried := 0.0
	for i, exactly := range t {
		t[i], carried = exactly*(1-chance)+carried, exactly*chance
	}
	return carried
}

func atLeast(count int, parents []edge, p []float64) float64 {
	fewer := [MaxAtLeast]float64{1}
	enough := 0.0
	for _, e := range parents {
		if chance := e.strength * p[e.parent]; chance > 0 {
			enough += tally(fewer[:count]).add(chance)
		}
	}
	return min(enough, 1)
}

// settle rounds away the error of arithmetic, so that 0.1 + 0.2 is not above 0.3.
func settle(p float64) float64 {
	const scale = 1e12
	return math.RoundToEven(p*scale) / scale
}

// unit brings x within 0 to 1, and takes NaN for 0.
func unit(x float64) float64 {
	switch {
	case x >= 1:
		return 1
	case x > 0:
		return x
	}
	return 0
}

// sized returns n elements of no particular value, in buffer if it has room.
func sized[T any](buffer []T, n int) []T {
	if n > cap(buffer) {
		return make([]T, n)
	}
	return buffer[:n]
}
