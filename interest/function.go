package interest

import (
	"fmt"
	"strconv"
	"strings"
)

// function reads a call, from its opening bracket on.
func (p *parser) function(name token) int32 {
	opening := p.token
	p.open()
	var node int32
	switch fold(name.text) {
	case "sum":
		node = p.sum()
	case "atleast":
		node = p.atLeast()
	case "when":
		node = p.when(name)
	case "about":
		node = p.about(name)
	default:
		p.fail(name.start, "there is no function "+cite(name.text),
			didYouMean("", name.text, []string{"sum", "atleast", "when", "about"},
				"use sum, atleast, when or about, or put a space before the bracket"))
	}
	p.close(opening)
	return node
}

// arguments reads a list, in which take turns each operand into an edge.
func (p *parser) arguments(take func(operand) edge) []edge {
	parents := []edge{take(p.disjunction())}
	for p.accept(commaToken) && p.token.kind != closeToken {
		parents = append(parents, take(p.disjunction()))
	}
	return parents
}

// Within these bounds, the weights of a sum neither overflow nor vanish.
const lightest, heaviest = 1e-12, 1e12

func (p *parser) sum() int32 {
	return p.addNode(opSum, 0, "", p.arguments(func(o operand) edge {
		if o.strength < lightest || o.strength > heaviest {
			p.fail(o.strengthAt, "a weight in sum is a positive number of ordinary size", "write one such as ^3, and NOT to count against")
		}
		return edge{o.node, o.strength}
	})...)
}

func (p *parser) atLeast() int32 {
	first := p.token
	count, err := strconv.Atoi(fold(first.text))
	if p.advance(); err != nil || count < 1 || !p.accept(commaToken) {
		p.fail(first.start, "atleast begins with a whole number from 1, and a comma", "write atleast(2, a, b, c)")
	}
	if count > MaxAtLeast {
		p.exceed(first.start, "the count is too large", MaxAtLeast)
	}
	parents := p.arguments(p.edge)
	if count > len(parents) && p.token.kind == closeToken {
		p.fail(first.start, fmt.Sprintf("at least %d of %d can never hold", count, len(parents)), "lower the count, or put commas between the terms")
	}
	return p.addNode(opAtLeast, int32(count), "", parents...)
}

func (p *parser) when(name token) int32 {
	parents := p.arguments(func(o operand) edge { return edge{p.alone(o), 1} })
	if (len(parents) < 2 || len(parents) > 3) && p.token.kind == closeToken {
		p.fail(name.start, "when takes two or three arguments", "write when(condition, then) or when(condition, then, otherwise)")
	}
	return p.addNode(opWhen, 0, "", parents...)
}

func (p *parser) about(name token) int32 {
	phrase := p.token
	var words []string
	for ; p.token.isWords(); p.advance() {
		p.refuseWildcard(p.token)
		words, phrase.end = append(words, p.token.text), p.token.end
	}
	switch {
	case p.scope.isAttribute():
		p.fail(name.start, "about weighs words, and not the values of an attribute", "write about(word) or title:about(word)")
	case p.token.kind != endToken && (p.token.kind != closeToken || words == nil):
		p.fail(p.token.start, "about takes one word or phrase", "write sum(about(a), about(b)) for several, and title:about(a) for one field")
	case words == nil:
		p.missingOperand()
	}
	phrase.kind, phrase.text = quotedToken, strings.Join(words, " ")
	in := p.words(phrase)
	in.Kind, in.Text = About, p.scope.prefix()+"about("+Quote(phrase.text)+")"
	return p.addInput(&in)
}
