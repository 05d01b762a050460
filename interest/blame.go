package interest

import (
	"fmt"
	"strings"
)

// missingOperand blames a token that stands where an operand should.
func (p *parser) missingOperand() {
	before, found := p.text(p.previous), p.text(p.token.span)
	switch next := skipBlank(p.source, p.token.end); {
	case p.token.kind == endToken && p.startsHashtag(next):
		p.hashtag(p.token.end + strings.IndexByte(p.source[p.token.end:], '#'))
	case before == "" && p.token.kind == endToken:
		p.fail(0, "the expression is empty", "write a word to look for")
	case p.token.kind == endToken || p.token.kind == aboveToken && before != "":
		p.fail(p.previous.start, "nothing follows "+cite(before), "add a term after it")
	case isLatin(rune(found[0])):
		p.fail(p.token.start, "a term is missing before "+cite(found), fmt.Sprintf("add one, or write %s in quotes if it is a word", cite(found)))
	default:
		p.fail(p.token.start, "a term is missing before "+cite(found), "add a word, a phrase or attribute:value")
	}
}

// startsHashtag reports whether the comment after the last token, which ends
// before offset end, looks as if it was meant for a term.
func (p *parser) startsHashtag(end int) bool {
	comment, ok := strings.CutPrefix(strings.TrimLeft(p.source[p.token.end:end], " \t"), "#")
	first, _ := nextRune(comment)
	return ok && isAlphanumeric(first)
}

func (l *lexer) hashtag(offset int) {
	l.fail(offset, "# starts a comment, so a term is missing", `put a hashtag in quotes, as in "#news"`)
}

// unexpected blames a token that stands where an operator should.
func (p *parser) unexpected() {
	switch t := p.token; t.kind {
	case closeToken:
		p.fail(t.start, "this bracket was never opened", "remove it, or add a (")
	case commaToken:
		p.fail(t.start, "a comma belongs only in sum(…), atleast(…) or when(…)", "write OR or AND, or put the phrase in quotes")
	case relationToken:
		p.fail(t.start, cite(p.text(t.span))+" has no attribute before it", "write a range as price > 5 AND price < 10")
	default:
		p.fail(t.start, cite(p.text(t.span))+" is out of place", "remove it, or put the phrase in quotes")
	}
}
