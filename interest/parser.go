package interest

import "strings"

// A parser reads expressions by this grammar, and builds them as it goes.
//
//	expression  = disjunction ["above" number]
//	disjunction = conjunction {"OR" conjunction}
//	conjunction = negation {["AND"] negation}
//	negation    = {"NOT"} primary ["^" number]
//	primary     = "(" disjunction ")" | function | "$" name | "@" name | term
type parser struct {
	lexer
	builder
	options Options
	scope   scope
	uses    []patternUse // in the expression being read
	spent   int          // nodes of the networks built before this one
	asking  int          // operands so far of expressions that ask a scorer
}

func newParser(source string, o Options) parser { return parser{lexer: newLexer(source), options: o} }

// A draft is an expression whose patterns are yet to be filled in.
type draft struct {
	network *Network
	uses    []patternUse
	span        // with any threshold
	bodyEnd int // before any threshold
}

// An operand is a node, and the strength that was written on it. What the
// strength means depends on the node that takes it.
type operand struct {
	node       int32
	strength   float64
	strengthAt int // the offset of the number, or 0 if there is none
}

func plain(node int32) operand { return operand{node: node, strength: 1} }

// query reads a source that is one expression.
func (p *parser) query() draft {
	const mostReserved = 8
	p.advance()
	d := p.expression(min(1+(strings.Count(p.source, " ")+1)/2, mostReserved))
	if next := skipBlank(p.source, p.token.end); next < len(p.source) {
		p.fail(next, "a query is one expression, and this line starts a statement", "indent the line if it goes on from the last")
	}
	return d
}

// expression reads to the end of the statement, with a guess at its inputs.
func (p *parser) expression(inputs int) draft {
	p.builder, p.uses = newBuilder(inputs), nil
	start := p.token.start
	p.alone(p.disjunction())
	bodyEnd := p.previous.end
	if above := p.token; p.accept(aboveToken) {
		x, _ := parseFraction(above.text)
		if x < 0 || x >= 1 {
			p.fail(above.end-len(above.text), "a threshold is at least 0 and less than 1",
				`write one such as 0.6 or 60%, or put "above" in quotes if it is a word`)
		}
		p.network.threshold = x
	}
	if p.token.kind != endToken {
		p.unexpected()
	}
	p.spend(start, len(p.network.nodes))
	return draft{p.network, p.uses, span{start, p.previous.end}, bodyEnd}
}

// spend counts nodes against the limit.
func (p *parser) spend(offset, nodes int) {
	if p.spent += nodes; p.spent > MaxNodes {
		p.exceed(offset, "there are too many terms and operators", MaxNodes)
	}
}

func (p *parser) disjunction() operand {
	first := p.conjunction()
	if p.token.kind != orToken {
		return first
	}
	parents := append(make([]edge, 0, 8), p.edge(first))
	for p.accept(orToken) {
		parents = append(parents, p.edge(p.conjunction()))
	}
	return plain(p.addNode(opOr, 0, "", parents...))
}

func (p *parser) conjunction() operand {
	first := p.negation()
	if p.token.kind != andToken && !p.token.startsOperand() {
		return first
	}
	parents := append(make([]edge, 0, 8), p.edge(first))
	for p.accept(andToken) || p.token.startsOperand() {
		parents = append(parents, p.edge(p.negation()))
	}
	return plain(p.addNode(opAnd, 0, "", parents...))
}

func (p *parser) negation() operand {
	nots := 0
	for p.accept(notToken) {
		nots++
	}
	o := plain(p.primary())
	if p.token.kind == tildeToken && p.touching() {
		p.fail(p.token.start, "~ cannot follow a term", "write ~word for words of like meaning")
	}
	if p.accept(caretToken) {
		o.strength, o.strengthAt = p.strength()
	}
	for range nots {
		o = plain(p.negate(p.alone(o)))
	}
	return o
}

func (p *parser) negate(node int32) int32 { return p.addNode(opNot, 0, "", edge{node, 1}) }

func (p *parser) strength() (x float64, offset int) {
	t := p.token
	x, ok := parseFraction(t.text)
	switch {
	case t.kind != wordToken || !ok:
		p.fail(p.previous.start, "^ needs a number after it", "write a strength such as ^0.8")
	case p.depth > 0 && strings.Contains(t.text, ",") && !strings.HasPrefix(t.text, "0,"):
		p.fail(t.start, cite(t.text)+" may be one number or two", "use a decimal point, or put a space after the comma")
	}
	p.advance()
	return x, t.start
}

// edge takes an operand's strength for a probability.
func (p *parser) edge(o operand) edge {
	if o.strength < 0 || o.strength > 1 {
		p.fail(o.strengthAt, "a strength is from 0 to 1", "only a whole argument of sum can weigh more, as in sum(a^3, (NOT b)^2)")
	}
	return edge{o.node, o.strength}
}

// alone returns the node for an operand that no edge will carry the strength of.
func (p *parser) alone(o operand) int32 {
	if o.strengthAt == 0 {
		return o.node
	}
	return p.addNode(opOr, 0, "", p.edge(o))
}

func (p *parser) primary() int32 {
	switch t := p.token; t.kind {
	case openToken:
		p.open()
		node := p.alone(p.disjunction())
		p.close(t)
		return node
	case patternToken:
		p.advance()
		p.uses = append(p.uses, patternUse{t.text, t.start})
		return p.addNode(opPattern, 0, "$"+t.text)
	case scorerToken:
		return p.scorer()
	case tildeToken:
		return p.related()
	case wordToken, quotedToken:
		if t.kind == wordToken && (t.text == "或" || t.text == "或者") {
			p.fail(t.start, cite(t.text)+" would be one more word to find", "write OR, or put it in quotes")
		}
		p.advance()
		return p.term(t)
	}
	p.missingOperand()
	return 0
}

func (p *parser) open() {
	if p.depth > MaxDepth {
		p.exceed(p.token.start, "brackets nest too deeply", MaxDepth)
	}
	p.advance()
}

func (p *parser) close(opening token) {
	switch p.token.kind {
	case closeToken:
		p.advance()
	case endToken:
		p.fail(opening.start, "this bracket is never closed", "add a )")
	case aboveToken:
		p.fail(opening.start, "this bracket is never closed", `add a ) before "above"`)
	default:
		p.unexpected()
	}
}
