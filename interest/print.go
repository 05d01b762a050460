package interest

import (
	"math"
	"strconv"
	"strings"
)

func (op operator) String() string {
	return [...]string{opOr: "OR", opAnd: "AND", opNot: "NOT", opSum: "sum", opAtLeast: "atleast", opWhen: "when", opPattern: ""}[op]
}

// String returns one line that compiles to the same network, with patterns
// written out. Only if that would make it many times larger does it name them
// instead, and it then compiles within its own profile.
func (n *Network) String() string { return n.print(n.explodes()) }

func (n *Network) print(namePatterns bool) string {
	p := printer{Network: n, namePatterns: namePatterns}
	p.expression(n.root())
	if n.threshold != defaultThreshold {
		p.write(" above ", formatNumber(n.threshold))
	}
	return p.out.String()
}

// explodes reports whether writing patterns out wherever they are used would
// make the network many times larger, as it does if each uses another twice.
func (n *Network) explodes() bool {
	const bytesPerNode, alwaysAllowed, growthAllowed = 8, 16 << 10, 2
	written, sizes := 0, make([]int, len(n.nodes))
	for i, at := range n.nodes {
		sizes[i] = bytesPerNode + len(n.labels[i])
		written += sizes[i]
		for _, e := range n.parents(at) {
			sizes[i] = min(sizes[i]+sizes[e.parent], math.MaxInt32/2)
		}
	}
	return sizes[n.root()] > max(alwaysAllowed, growthAllowed*written)
}

type printer struct {
	*Network
	namePatterns bool
	out          strings.Builder
}

func (p *printer) write(parts ...string) {
	for _, part := range parts {
		p.out.WriteString(part)
	}
}

// resolve returns the node that is printed for node i.
func (p *printer) resolve(i int32) int32 {
	for p.nodes[i].op == opPattern && !p.namePatterns {
		i = p.parents(p.nodes[i])[0].parent
	}
	return i
}

func (p *printer) expression(i int32) {
	i = p.resolve(i)
	at := p.nodes[i]
	parents := p.parents(at)
	switch at.op {
	case opOr, opAnd:
		p.operands(parents, " "+at.op.String()+" ", len(parents) == 1)
	case opNot:
		p.write("NOT ")
		p.operand(parents[0], false)
	case opSum, opAtLeast, opWhen:
		p.write(at.op.String(), "(")
		if at.op == opAtLeast {
			p.write(strconv.Itoa(int(at.argument)), ", ")
		}
		p.operands(parents, ", ", false)
		p.write(")")
	default:
		p.write(p.labels[i])
	}
}

func (p *printer) operands(parents []edge, separator string, showStrength bool) {
	for i, e := range parents {
		if i > 0 {
			p.write(separator)
		}
		p.operand(e, showStrength)
	}
}

// operand leaves out a strength of 1 unless it is told to show it.
func (p *printer) operand(e edge, showStrength bool) {
	showStrength = showStrength || e.strength != 1
	if op := p.nodes[p.resolve(e.parent)].op; op == opOr || op == opAnd || op == opNot && showStrength {
		p.write("(")
		p.expression(e.parent)
		p.write(")")
	} else {
		p.expression(e.parent)
	}
	if showStrength {
		p.write("^", formatNumber(e.strength))
	}
}

func formatNumber(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
