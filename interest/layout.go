package interest

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// The words that begin a statement.
const (
	interestKeyword = "interest"
	patternKeyword  = "pattern"
	muteKeyword     = "mute"
	likeKeyword     = "like"
	dislikeKeyword  = "dislike"
	weightKeyword   = "weight"
)

func statementKeywords() []string {
	return []string{interestKeyword, patternKeyword, muteKeyword, likeKeyword, dislikeKeyword, weightKeyword}
}

// A layout is how a statement lies over lines.
type layout struct {
	inProfile bool   // where a line break ends a statement that can end
	indent    int    // of the statement's first line
	breaks    []span // the stretches between its tokens that hold a line break
}

// skipBlank returns the offset after the spaces and comments at i.
func skipBlank(source string, i int) int {
	for i < len(source) {
		switch r, size := nextRune(source[i:]); {
		case isSpace(r):
			i += size
		case r == '#':
			i = lineEnd(source, i)
		default:
			return i
		}
	}
	return i
}

// lineEnd returns the offset of the line feed at or after i, or of the end.
func lineEnd(source string, i int) int {
	if n := strings.IndexByte(source[i:], '\n'); n >= 0 {
		return i + n
	}
	return len(source)
}

// indentAt returns the number of characters before offset on its line.
func indentAt(source string, offset int) int {
	before := source[strings.LastIndexByte(source[:offset], '\n')+1 : offset]
	return utf8.RuneCountInString(strings.TrimPrefix(before, byteOrderMark))
}

func (l *lexer) isWrapped(from, to int) bool {
	return to > from && strings.IndexByte(l.source[from:to], '\n') >= 0
}

// noteBreak records the blank between two tokens if it holds a line break.
func (l *lexer) noteBreak(blank span) {
	if l.isWrapped(blank.start, blank.end) {
		l.breaks = append(l.breaks, blank)
	}
}

// skip returns where the token after offset from starts, and whether the
// statement ends before it.
func (l *lexer) skip(from int, wantsOperand bool) (start int, ends bool) {
	if l.token.kind == colonToken && sizeOf('#', l.source[from:]) > 0 {
		return from, false // as in tag:#go
	}
	start = skipBlank(l.source, from)
	switch {
	case start == len(l.source):
		return start, true
	case from == 0 || !l.isWrapped(from, start):
		return start, false
	}
	line := l.source[start:]
	word := line[:len(line)-len(strings.TrimLeftFunc(line, isAlphanumeric))]
	// Even an open bracket does not take in a line that reads as a statement, so
	// that a mistake is found on its own line.
	if l.isStatement(word, start) {
		return start, true
	}
	kind, _, _ := symbol(line)
	runsOn := wantsOperand || l.depth > 0 || kind == andToken || kind == orToken || keyword(word) != wordToken
	return start, l.inProfile && !runsOn
}

// isStatement reports whether the line that has word at start reads as a new
// statement: it has a keyword, more after it, and no deeper indentation.
func (l *lexer) isStatement(word string, start int) bool {
	next, _ := nextRune(l.source[start+len(word):])
	return (next == ' ' || next == '\t' || next == ':') && indentAt(l.source, start) <= l.indent &&
		slices.Contains(statementKeywords(), fold(word))
}

// uncommented returns part of the statement without the comments within it.
func (l *lexer) uncommented(part span) string {
	return l.rejoin(part, func(blank string) string { return blank[strings.LastIndexByte(blank, '\n'):] })
}

// oneLine returns part of the statement on one line, and without comments.
func (l *lexer) oneLine(part span) string {
	return l.rejoin(part, func(string) string { return " " })
}

func (l *lexer) rejoin(part span, joint func(blank string) string) string {
	var joined []byte
	for _, blank := range l.breaks {
		if part.start <= blank.start && blank.end <= part.end {
			joined = append(append(joined, l.source[part.start:blank.start]...), joint(l.text(blank))...)
			part.start = blank.end
		}
	}
	return string(joined) + l.text(part)
}
