package interest

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/palate/palate/internal/numeral"
)

// A lexer reads the tokens of one statement at a time. A copy looks ahead.
//
// After the first error it yields only the end, so that its callers need to look
// for an error only when they have finished.
type lexer struct {
	source   string
	token    token
	previous span // of the token before
	depth    int  // of open brackets
	layout
	err *Error
}

func newLexer(source string) lexer {
	l := lexer{source: source}
	if len(source) > MaxBytes {
		l.source = ""
		l.exceed(0, fmt.Sprintf("the text has %d bytes", len(source)), MaxBytes)
	} else if !utf8.ValidString(source) {
		l.fail(strings.IndexRune(source, utf8.RuneError), "the text is not UTF-8", "save it as UTF-8")
	}
	return l
}

// fail records a mistake at an offset, unless there has been one already.
func (l *lexer) fail(offset int, problem, suggestion string) {
	if l.err == nil {
		l.err = newError(l.source, offset, problem, suggestion)
	}
	l.token = token{kind: endToken, span: span{l.token.end, l.token.end}}
}

// exceed records that a limit was passed.
func (l *lexer) exceed(offset int, problem string, limit int) {
	if l.err == nil {
		l.fail(offset, problem, fmt.Sprintf("the limit is %d", limit))
		l.err.tooLarge = true
	}
}

func (l *lexer) text(s span) string { return l.source[s.start:s.end] }

// touching reports whether no space lies between the token and the one before.
func (l *lexer) touching() bool { return l.previous.end == l.token.start }

// accept passes over the token if it is of the given kind.
func (l *lexer) accept(kind tokenKind) bool {
	if l.token.kind != kind {
		return false
	}
	l.advance()
	return true
}

// advance reads the next token. At the end of a statement it stays there.
func (l *lexer) advance() {
	if l.token.kind == endToken {
		return
	}
	l.previous = l.token.span
	start, ends := l.skip(l.token.end, l.token.wantsOperand())
	if ends {
		l.token = token{kind: endToken, span: span{l.token.end, l.token.end}}
		return
	}
	l.noteBreak(span{l.token.end, start})
	if t := l.read(start); l.err == nil {
		l.token = t
	}
	switch l.token.kind {
	case openToken:
		l.depth++
	case closeToken:
		l.depth--
	}
}

// read returns the token at start, which comes after l.token.
func (l *lexer) read(start int) token {
	s := l.source[start:]
	r, size := nextRune(s)
	if isAlphanumeric(r) {
		return l.readWord(start)
	}
	if kind, holds, size := symbol(s); size > 0 {
		return token{kind: kind, relation: holds, span: span{start, start + size}}
	}
	if closersOf(r) != "" {
		if content, size := unquote(s); size > 0 {
			return token{kind: quotedToken, span: span{start, start + size}, text: content}
		}
		if !isApostrophe(r) {
			l.fail(start, "this quotation is never closed", "end it on the same line")
			return l.token
		}
	}
	if !l.token.wantsValue() && l.token.kind != caretToken {
		if t, ok := l.readPrefix(r, span{start, start + size}); ok {
			return t
		}
	}
	return l.readWord(start)
}

// readPrefix reads what a sign means at the start of a word, if anything.
func (l *lexer) readPrefix(sign rune, at span) (token, bool) {
	next, size := nextRune(l.source[at.end:])
	attached := size > 0 && !isSpace(next)
	switch {
	case sign == '-' && next == '#':
		l.hashtag(at.end)
	case sign == '!' || sign == '-' && attached:
		return token{kind: notToken, span: at}, true
	case sign == '+' && attached && (isAlphanumeric(next) || next == '(' || closersOf(next) != ""):
		t := l.read(at.end) // a word is required anyway
		t.start = at.start
		return t, true
	case sign == '+' && !attached:
		return token{kind: andToken, span: at}, true
	case sign == '@' || sign == '$' && !isDigit(next):
		end := l.wordEnd(at.end)
		t := token{kind: scorerToken, span: span{at.start, end}, text: l.source[at.end:end]}
		if sign == '$' {
			t.kind = patternToken
		}
		return t, t.text != ""
	}
	return token{}, false
}

func (l *lexer) readWord(start int) token {
	end := l.wordEnd(start)
	t := token{kind: wordToken, span: span{start, end}, text: l.source[start:end]}
	if l.token.wantsValue() && l.token.end == start {
		return t // as in state:OR
	}
	if t.kind = keyword(t.text); t.kind == aboveToken {
		return l.readAbove(t)
	}
	return t
}

// readAbove reads "above" as a keyword if only a number follows it.
func (l *lexer) readAbove(above token) token {
	if start, ends := l.skip(above.end, false); !ends {
		end := l.wordEnd(start)
		if rest := strings.TrimLeft(l.source[end:], " "); sizeOf('%', rest) > 0 {
			end = len(l.source) - len(rest) + sizeOf('%', rest)
		}
		_, isNumber := parseFraction(l.source[start:end])
		if _, ends := l.skip(end, false); isNumber && ends {
			l.noteBreak(span{above.end, start})
			return token{kind: aboveToken, span: span{above.start, end}, text: l.source[start:end]}
		}
	}
	above.kind = wordToken
	return above
}

// wordEnd returns the end of the bare word that begins at start.
func (l *lexer) wordEnd(start int) int {
	first, _ := nextRune(l.source[start:])
	// Values, times of day and addresses hold what would end another word.
	isValue, isAddress := l.token.wantsValue(), false
	var last rune
	for i := start; i < len(l.source); {
		r, size := nextRune(l.source[i:])
		if !isAlphanumeric(r) {
			rest := l.source[i+size:]
			isAddress = isAddress || r == ':' && strings.HasPrefix(rest, "//")
			next, _ := nextRune(rest)
			switch {
			case (isValue || isAddress) && (r == ':' || r == '='), isAddress && r == '~':
			case r == ':' && isDigit(first) && isDigit(next):
			case l.source[i] == ',' && isDigit(last) && isDigit(next) && !l.startsArgument():
			case endsWord(l.source[i:]):
				return i
			}
		}
		last, i = r, i+size
	}
	return len(l.source)
}

// startsArgument reports whether the next token may be first in an argument,
// where a comma between digits ends it: atleast(2,1984,2001).
func (l *lexer) startsArgument() bool { return l.token.kind == openToken || l.token.kind == commaToken }

func endsWord(s string) bool {
	r, size := nextRune(s)
	if r == '&' {
		return sizeOf('&', s[size:]) > 0 // AT&T is a word
	}
	_, _, size = symbol(s)
	return size > 0 || isSpace(r) || closersOf(r) != "" && !isApostrophe(r)
}

// parseFraction reads a strength, degree or threshold: 0.5, 0,5 or 50%.
func parseFraction(s string) (float64, bool) {
	s, isPercentage := strings.CutSuffix(fold(s), "%")
	x, ok := numeral.Amount(strings.TrimSpace(s))
	if isPercentage {
		x = settle(x / 100)
	}
	if x == 0 {
		return 0, ok // and not -0
	}
	return x, ok
}
