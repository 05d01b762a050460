package interest

import "slices"

// A gradient differentiates a circuit by its strengths, from the root back.
type gradient struct {
	*circuit
	byStrength []float64 // the derivative by each edge's strength, added up over calls
	byNode     []float64 // the derivative by each node's probability
	scratch    []float64
}

func newGradient(c *circuit) gradient {
	return gradient{circuit: c, byStrength: make([]float64, len(c.edges)), byNode: make([]float64, len(c.nodes))}
}

// add adds the derivatives of a loss, given the probabilities p that evaluate
// set and the derivative of the loss by that of the root.
func (g *gradient) add(p []float64, slope float64) {
	clear(g.byNode)
	g.byNode[g.root()] = slope
	for i := g.root(); i >= 0; i-- {
		if n := g.nodes[i]; n.op != opInput && g.byNode[i] != 0 {
			g.passBack(i, p)
		}
	}
}

func (g *gradient) passBack(i int32, p []float64) {
	n, slope := g.nodes[i], g.byNode[i]
	parents := g.parents(n)
	switch n.op {
	case opOr, opAnd:
		g.passCounted(n, 1, p, slope)
	case opAtLeast:
		g.passCounted(n, int(n.argument), p, slope)
	case opNot:
		g.byNode[parents[0].parent] -= slope
	case opPattern:
		g.byNode[parents[0].parent] += slope
	case opSum:
		total := 0.0
		for _, e := range parents {
			total += e.strength
		}
		for j, e := range parents {
			g.byNode[e.parent] += slope * e.strength / total
			g.byStrength[int(n.first)+j] += slope * (p[e.parent] - p[i]) / total
		}
	case opWhen:
		condition := p[parents[0].parent]
		g.byNode[parents[0].parent] += slope * (p[parents[1].parent] - otherwise(parents, p))
		g.byNode[parents[1].parent] += slope * condition
		if len(parents) == 3 {
			g.byNode[parents[2].parent] += slope * (1 - condition)
		}
	case opStrongest: // over inputs, by strengths that are not learned
	}
}

// passCounted serves a node that turns when count parents set it off. One parent
// matters by the chance that exactly count − 1 of the others do.
func (g *gradient) passCounted(n node, count int, p []float64, slope float64) {
	parents := g.parents(n)
	g.scratch = sized(g.scratch, (len(parents)+1)*count)
	clear(g.scratch)
	// Row j is the tally of the parents before j, and the last row that of those after.
	row := func(j int) tally { return g.scratch[j*count : (j+1)*count] }
	chance := func(j int) float64 { return parents[j].strength * trigger(n.op, p[parents[j].parent]) }
	after := row(len(parents))
	g.scratch[0], after[0] = 1, 1
	for j := 1; j < len(parents); j++ {
		copy(row(j), row(j-1))
		row(j).add(chance(j - 1))
	}
	for j, e := range slices.Backward(parents) {
		decisive := 0.0
		for k, before := range row(j) {
			decisive += slope * before * after[count-1-k]
		}
		after.add(chance(j))
		g.byNode[e.parent] += decisive * e.strength
		if n.op == opAnd {
			decisive = -decisive // to be set off makes it false
		}
		g.byStrength[int(n.first)+j] += decisive * trigger(n.op, p[e.parent])
	}
}
