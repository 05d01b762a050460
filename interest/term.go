package interest

import (
	"math"
	"slices"
	"strings"
)

// A scope is the field or attribute that terms are looked for in, as set by
// "name:". The zero scope is the whole item.
type scope struct{ name, written string }

func (s scope) isAttribute() bool { return s.name != "" && s.name != titleField && s.name != textField }

func (s scope) prefix() string {
	if s.name == "" {
		return ""
	}
	return quoteName(s.written) + ":"
}

// term reads what begins with the word or quotation t, which is already passed.
func (p *parser) term(t token) int32 {
	switch {
	case p.token.kind == openToken && t.kind == wordToken && p.touching() && isLatinWord(t.text):
		return p.function(t)
	case p.token.kind == relationToken:
		return p.comparison(t)
	case p.token.kind == colonToken:
		return p.scoped(t)
	case p.scope.isAttribute():
		return p.taxonomy(t)
	}
	in := p.words(t)
	return p.addInput(&in)
}

func isLatinWord(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return !isLatin(narrow(r)) && r != '_' })
}

func (p *parser) scopeOf(name token) scope {
	p.limitLength(name)
	s := scope{fold(name.text), strings.TrimSpace(name.text)}
	if s.name == "" {
		p.fail(name.start, "the name of the attribute is empty", "write one such as genre:comedy")
	}
	return s
}

// scoped reads from the colon after a name.
func (p *parser) scoped(name token) int32 {
	p.advance()
	if p.token.kind == relationToken {
		return p.comparison(name) // as in price:<800
	}
	outer := p.scope
	p.scope = p.scopeOf(name)
	var node int32
	switch t := p.token; {
	case t.kind == openToken || t.kind == tildeToken:
		node = p.primary()
	case t.isWords():
		if p.advance(); p.token.wantsValue() {
			p.unexpected()
		}
		node = p.term(t)
	default:
		p.fail(name.start, cite(name.text+":")+" has no value", "add one, or put the phrase in quotes")
	}
	p.scope = outer
	return node
}

// words returns the input for a word or phrase in the present scope.
func (p *parser) words(t token) Input {
	p.limitLength(t)
	p.refuseWildcard(t)
	in := p.wordsInput(t.text)
	if len(in.Terms) == 0 {
		p.fail(t.start, cite(t.text)+" has no letters or digits, so it can never match", "remove it")
	}
	return in
}

func (p *parser) wordsInput(phrase string) Input {
	return Input{Kind: Words, Text: p.scope.prefix() + Quote(phrase), Name: p.scope.name, Terms: p.options.Analyzer.terms(phrase)}
}

func (p *parser) valueInput(written string) Input {
	v := readValue(p.scope.name, written)
	// A code too long for a float64 would be equal to its neighbours.
	if v.quantity.kind == number && math.Abs(v.quantity.first) >= 1<<53 {
		v.quantity = quantity{}
	}
	return Input{
		Kind: Value, Text: QuoteValue(p.scope.written, written), Name: p.scope.name,
		Value: v.text, relation: equal, quantity: v.quantity,
	}
}

func (p *parser) limitLength(t token) {
	if len(t.text) > MaxTermBytes {
		p.exceed(t.start, "this term has too many bytes", MaxTermBytes)
	}
}

// refuseWildcard stops what other languages of search would expand.
func (p *parser) refuseWildcard(t token) {
	if t.kind != wordToken || !strings.ContainsAny(t.text, "*＊?/[") || strings.Contains(t.text, "://") {
		return
	}
	switch {
	case strings.ContainsAny(t.text, "*＊") || strings.Contains(strings.TrimRight(t.text, "?"), "?"):
		p.fail(t.start, "wildcards are not supported", "list the words with OR, or use quotes if the sign is part of the term")
	case len(t.text) > 2 && t.text[0] == '/' && strings.HasSuffix(t.text, "/"):
		p.fail(t.start, "regular expressions are not supported", "list the words with OR")
	case t.text[0] == '[':
		p.fail(t.start, "square brackets are not supported", "group with ( ), and write a range as price >= 5 AND price <= 10")
	}
}

// taxonomy adds a value of the attribute in scope, and those under it.
func (p *parser) taxonomy(t token) int32 {
	p.limitLength(t)
	p.refuseWildcard(t)
	in := p.valueInput(t.text)
	if in.Value == "" {
		p.fail(t.start, "an empty value can never match", "write one such as genre:comedy")
	}
	if from, to, ok := strings.Cut(t.text, ".."); ok && t.kind == wordToken && parseQuantity(from).compare(parseQuantity(to)) != 0 {
		name := quoteName(p.scope.written)
		p.fail(t.start, "ranges are not supported", "write "+name+" >= "+from+" AND "+name+" <= "+to)
	}
	parents := []edge{{p.addInput(&in), 1}}
	if p.mayExpand(t) && in.Name != idAttribute {
		for _, value := range p.options.Lexicon.Narrower(in.Name, in.Value) {
			narrower := p.valueInput(value)
			parents = append(parents, edge{p.addInput(&narrower), 1})
		}
	}
	return p.strongest(in.Text, parents)
}

// related reads ~word.
func (p *parser) related() int32 {
	tilde := p.token
	p.advance()
	t := p.token
	if !t.isWords() || p.scope.isAttribute() {
		p.fail(tilde.start, "~ belongs before a word or phrase, and not a value", "write ~rocket")
	}
	p.advance()
	in := p.words(t)
	parents := []edge{{p.addInput(&in), 1}}
	if p.mayExpand(t) {
		for _, r := range p.options.Lexicon.Related(t.text) {
			if relative := p.wordsInput(r.Text); len(relative.Terms) > 0 && r.Similarity > 0 {
				parents = append(parents, edge{p.addInput(&relative), unit(r.Similarity)})
			}
		}
	}
	return p.strongest(p.scope.prefix()+"~"+Quote(t.text), parents)
}

// mayExpand reports whether there is a lexicon to ask about t, and room for its answer.
func (p *parser) mayExpand(t token) bool {
	if nodes := len(p.network.nodes); p.spent+nodes > MaxNodes {
		p.spend(t.start, nodes)
	}
	return p.options.Lexicon != nil && p.err == nil
}

func (p *parser) strongest(label string, parents []edge) int32 {
	if len(parents) == 1 {
		return parents[0].parent
	}
	return p.addNode(opStrongest, 0, label, parents...)
}

func (p *parser) scorer() int32 {
	t, known := p.token, p.options.Scorers
	name := fold(t.text)
	if !slices.ContainsFunc(known, func(s string) bool { return fold(s) == name }) {
		fallback := "put it in quotes if it is a word"
		if len(known) > 0 {
			fallback = "use @" + strings.Join(known, ", @") + ", or " + fallback
		}
		p.fail(t.start, "there is no scorer @"+brief(t.text)+" here", didYouMean("@", name, known, fallback))
	}
	p.advance()
	return p.addInput(&Input{Kind: Scorer, Text: "@" + t.text, Name: name})
}
