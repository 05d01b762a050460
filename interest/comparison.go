package interest

// comparison reads from the relation after a name.
func (p *parser) comparison(name token) int32 {
	s, sign := p.scopeOf(name), p.token
	p.advance()
	t := p.token
	if !t.isWords() {
		p.fail(sign.start, "nothing follows "+cite(p.text(sign.span)), "add a number or a date")
	}
	p.advance()
	holds, negated := sign.relation, sign.relation == less|greater
	if negated {
		holds = equal
	}
	v := readValue(s.name, t.text)
	switch {
	case name.kind == wordToken && parseQuantity(s.name).kind != notQuantity:
		p.fail(name.start, "a comparison begins with the attribute", "write it as price < 800")
	case !s.isAttribute() || v.quantity.kind == notQuantity:
		p.cannotCompare(s, sign.relation, t)
	case s.name == publishedAttribute && v.quantity.asDate().kind != date:
		p.fail(t.start, cite(t.text)+" is not a date", "write one such as 2024-12-31")
	}
	node := p.addInput(&Input{
		Kind: Comparison, Text: quoteName(s.written) + " " + holds.String() + " " + quoteQuantity(t.text),
		Name: s.name, Value: v.text, relation: holds, quantity: v.quantity,
	})
	if negated {
		return p.negate(node)
	}
	return node
}

func (p *parser) cannotCompare(s scope, holds relation, value token) {
	problem, suggestion := cite(value.text)+" is not a number or a date", "write one such as 800 or 2024-12-31"
	if !s.isAttribute() || s.name == idAttribute {
		problem, suggestion = s.name+" is text, and cannot be compared", "write "+brief(QuoteValue(s.written, value.text))
	}
	switch holds {
	case equal:
		suggestion = "write " + brief(QuoteValue(s.written, value.text))
	case less | greater:
		suggestion = "write NOT " + brief(QuoteValue(s.written, value.text))
	}
	p.fail(value.start, problem, suggestion)
}
