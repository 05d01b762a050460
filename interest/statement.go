package interest

import (
	"math"
	"strings"
)

const (
	defaultDegree = 0.4
	maxDegree     = 0.5
)

// Each statement below is read from its keyword on.

func (p *profileParser) interest(s *statement, start, line int) {
	name := p.interestName()
	s.named = name != ""
	s.draft = p.body()
	if p.err != nil {
		return
	}
	if !s.named {
		name = p.oneLine(span{s.draft.start, s.draft.bodyEnd})
	}
	s.subject.name = fold(name)
	p.profile.Interests = append(p.profile.Interests, p.rule(name, s.draft, start, line))
}

// interestName reads as far as the last token before the expression, and returns
// the name if there is one.
func (p *profileParser) interestName() string {
	ahead := p.lexer
	ahead.advance()
	var words []string
	for ; ahead.token.isWords(); ahead.advance() {
		words = append(words, ahead.token.text)
	}
	sign := ahead
	ahead.advance()
	var isName bool
	switch {
	case !sign.token.isDefinition():
	case len(words) == 0:
		isName = true
	case sign.token.kind == colonToken: // but not that of genre:comedy
		isName = len(words) == 1 && (!ahead.touching() || ahead.token.kind == endToken || p.text(sign.token.span) != ":")
	default: // but not that of laptop price = 800
		isName = len(words) == 1 || parseQuantity(fold(ahead.token.text)).kind == notQuantity
	}
	if !isName {
		return ""
	}
	p.lexer = sign
	return strings.TrimSpace(strings.Join(words, " "))
}

// isDefinition reports whether the token can stand between a name and its meaning.
func (t token) isDefinition() bool { return t.kind == colonToken || t.relation == equal }

// skipDefinition moves on to a ":" or "=" that comes next, and reports whether one did.
func (p *profileParser) skipDefinition() bool {
	ahead := p.lexer
	if ahead.advance(); !ahead.token.isDefinition() {
		return false
	}
	p.lexer = ahead
	return true
}

// restart reads the next token as the first of an expression.
func (p *profileParser) restart() {
	if p.err == nil {
		p.token.kind = startToken
		p.advance()
	}
}

// body reads the expression after the present token.
func (p *profileParser) body() draft {
	p.restart()
	return p.expression(1)
}

func (p *profileParser) rule(name string, d draft, start, line int) Rule {
	return Rule{
		Name: name, Line: line,
		Source:     p.uncommented(span{start, d.end}),
		Expression: p.uncommented(span{d.start, d.bodyEnd}),
	}
}

func (p *profileParser) mute(s *statement, start, line int) {
	p.skipDefinition()
	if s.draft = p.body(); p.err == nil {
		s.subject.name = p.oneLine(s.draft.span)
		p.profile.Mutes = append(p.profile.Mutes, p.rule("", s.draft, start, line))
	}
}

func (p *profileParser) pattern(s *statement) {
	p.advance()
	name := p.token
	first, _ := nextRune(name.text)
	if name.kind != wordToken && name.kind != patternToken || isDigit(first) || !p.skipDefinition() {
		p.fail(name.start, "a pattern needs a name of one word, which begins with a letter, and then =", "write pattern launches = nasa OR spacex")
	}
	if s.draft = p.body(); s.draft.bodyEnd != s.draft.end {
		p.fail(skipBlank(p.source, s.draft.bodyEnd), "a pattern has no threshold", `move "above" to the interest that uses it`)
	}
	s.subject.name = fold(name.text)
	p.profile.patterns[s.subject.name] = s.draft
}

func (p *profileParser) like(s *statement, start, line int) {
	keyword := s.subject.keyword
	p.skipDefinition()
	p.restart()
	in := p.feature(keyword)
	degree := defaultDegree
	if p.token.kind != endToken {
		at := p.token.start
		degree = p.degree("put a phrase in quotes, and give each " + keyword + " its own line")
		if math.Abs(degree) > maxDegree {
			p.fail(at, "a "+keyword+" is from 0 to 0.5", "write 0.5 for the strongest, and put a phrase in quotes")
		}
	}
	if keyword == dislikeKeyword && degree > 0 {
		degree = -degree
	}
	if p.err == nil {
		s.subject = subject{keyword: likeKeyword, feature: in.key()}
		p.profile.Likes = append(p.profile.Likes, Like{line, p.uncommented(span{start, p.token.end}), in, degree})
	}
}

// feature reads the one input that a like is of.
func (p *profileParser) feature(keyword string) Input {
	first, lexicon := p.token, p.options.Lexicon
	p.builder, p.options.Lexicon = newBuilder(1), nil
	if first.isWords() || first.kind == endToken {
		p.primary()
	}
	p.options.Lexicon = lexicon
	p.spend(first.start, 1)
	if n := p.network; len(n.nodes) == 1 && len(n.inputs) == 1 && n.inputs[0].Kind != About && n.inputs[0].Kind != Scorer {
		return n.inputs[0]
	}
	p.fail(first.start, "a "+keyword+" is of one word, phrase, value or comparison", "write an interest or a mute for anything more")
	return Input{}
}

func (p *profileParser) weight(s *statement, line int) {
	const example = "write weight genre 0.9"
	p.advance()
	name := p.token
	if !name.isWords() {
		p.fail(name.start, "a weight needs an attribute and a number", example)
	}
	attribute := p.scopeOf(name).name
	p.skipDefinition()
	p.advance()
	at := p.token.start
	degree := p.degree(example)
	if degree < 0 || degree > 1 {
		p.fail(at, "a weight is from 0 to 1", example)
	}
	s.subject.name = attribute
	p.profile.Weights = append(p.profile.Weights, Weight{line, attribute, degree})
}

// degree reads the number that ends a statement.
func (p *profileParser) degree(suggestion string) float64 {
	rest := p.token.span
	for ; p.token.kind != endToken; p.advance() {
		rest.end = p.token.end
	}
	x, ok := parseFraction(strings.Replace(p.text(rest), "−", "-", 1))
	if !ok {
		p.fail(rest.start, "a number should end the statement here", suggestion)
	}
	return x
}
