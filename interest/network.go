package interest

import (
	"strconv"

	"github.com/palate/palate"
)

// defaultThreshold is what an interest must exceed unless it says otherwise.
const defaultThreshold = 0.5

// A Network is a compiled expression. It is immutable, and safe for concurrent use.
type Network struct {
	circuit
	inputs []Input
	labels []string // for each node, how it is written if it is a term or a pattern
}

// Compile turns an expression, which may end in "above X", into a network.
// Any error is an [*Error].
func Compile(expression string, o Options) (*Network, error) {
	p := newParser(expression, o)
	n := p.finish(p.query(), nil)
	if p.err != nil {
		return nil, p.err
	}
	return n, nil
}

// Inputs returns the distinct leaves of the network. The caller must not change them.
func (n *Network) Inputs() []Input { return n.inputs }

// Threshold returns the probability that an item must exceed to be delivered.
func (n *Network) Threshold() float64 { return n.threshold }

// Values returns the value of each input for a document. It asks opinion for
// that of a scorer, or takes 0 if opinion is nil.
func (n *Network) Values(d *Document, opinion func(scorer string) float64) []float64 {
	values := make([]float64, len(n.inputs))
	for i := range n.inputs {
		if in := &n.inputs[i]; in.Kind != Scorer {
			values[i] = d.Value(in)
		} else if opinion != nil {
			values[i] = unit(opinion(in.Name))
		}
	}
	return values
}

// Probability returns the probability of the network, to twelve decimal places,
// given a value from 0 to 1 for each input. It takes time in proportion to the
// edges, and allocates only for networks of over a hundred nodes.
func (n *Network) Probability(values []float64) float64 {
	var buffer [usualNodes]float64
	return n.evaluate(values, sized(buffer[:], len(n.nodes)))
}

// A Node is one step of an explanation.
type Node = palate.Node

// Explain returns the tree behind [Network.Probability]. A pattern that is used
// again has its Parents only where it first appears.
func (n *Network) Explain(values []float64) Node {
	p, expanded := make([]float64, len(n.nodes)), make([]bool, len(n.nodes))
	n.evaluate(values, p)
	var explain func(e edge) Node
	explain = func(e edge) Node {
		step := Node{Text: n.title(e.parent), Strength: e.strength, Probability: settle(p[e.parent])}
		if !expanded[e.parent] {
			expanded[e.parent] = true
			for _, parent := range n.parents(n.nodes[e.parent]) {
				step.Parents = append(step.Parents, explain(parent))
			}
		}
		return step
	}
	return explain(edge{n.root(), 1})
}

func (n *Network) title(i int32) string {
	switch at := n.nodes[i]; {
	case n.labels[i] != "":
		return n.labels[i]
	case at.op == opAtLeast:
		return at.op.String() + " " + strconv.Itoa(int(at.argument))
	default:
		return at.op.String()
	}
}
