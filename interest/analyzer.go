package interest

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/palate/palate/internal/text"
)

// An Analyzer is a way to turn writing into terms. A network must meet
// documents of the analyzer that it was compiled with.
type Analyzer int

const (
	// Standard reduces HTML to its text, stems English, keeps stop words, and
	// takes Chinese, Japanese and Korean a character at a time.
	Standard Analyzer = iota
	// Plain takes runs of letters and digits, in lower case, and does nothing else.
	Plain
)

// gap is the term between two characters that are not written side by side.
const gap = ""

// scan calls visit with each term of s and the token it came from.
func (a Analyzer) scan(s string, visit func(term, token string)) {
	if a == Plain {
		scanPlain(s, visit)
		return
	}
	last := text.Word
	for token := range text.Tokens(s) {
		if token.Kind == text.Character && last == text.Character && !token.Follows {
			visit(gap, "")
		}
		last = token.Kind
		visit(text.Term(token.Text), token.Text)
	}
}

func scanPlain(s string, visit func(term, token string)) {
	start := 0
	for i, r := range s {
		if isAlphanumeric(r) {
			continue
		}
		if start < i {
			visit(strings.ToLower(s[start:i]), s[start:i])
		}
		_, size := utf8.DecodeRuneInString(s[i:])
		start = i + size
	}
	if start < len(s) {
		visit(strings.ToLower(s[start:]), s[start:])
	}
}

// terms returns the terms of a word or phrase in a query.
func (a Analyzer) terms(s string) []string {
	var terms []string
	a.scan(s, func(term, _ string) { terms = append(terms, term) })
	return terms
}

// visible returns what is searched of one field of an item.
func (a Analyzer) visible(field string) string {
	if a == Plain {
		return field
	}
	return text.Plain(field)
}

func (a Analyzer) isStop(token string) bool { return a != Plain && text.IsStop(token) }

// fold returns the form in which names and values are compared.
func fold(s string) string { return strings.TrimSpace(text.Fold(s)) }

func isAlphanumeric(r rune) bool {
	if r < utf8.RuneSelf {
		return isLatin(r) || isDigit(r)
	}
	return unicode.IsLetter(r) || unicode.IsDigit(r)
}

func isLatin(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }
func isDigit(r rune) bool { return '0' <= r && r <= '9' }
