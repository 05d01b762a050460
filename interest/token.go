package interest

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

type tokenKind uint8

const (
	startToken tokenKind = iota // before an expression
	endToken                    // of the statement
	wordToken
	quotedToken
	patternToken
	scorerToken
	andToken
	orToken
	notToken
	openToken
	closeToken
	commaToken
	caretToken
	colonToken
	tildeToken
	relationToken
	aboveToken // with its number
)

// A span is a range of bytes in the source.
type span struct{ start, end int }

type token struct {
	kind     tokenKind
	relation relation
	span
	text string // without quotes, "$", "@" or "above"
}

func (t token) isWords() bool { return t.kind == wordToken || t.kind == quotedToken }

func (t token) startsOperand() bool {
	switch t.kind {
	case wordToken, quotedToken, patternToken, scorerToken, notToken, openToken, tildeToken:
		return true
	}
	return false
}

// wantsOperand reports whether an expression cannot end with the token.
func (t token) wantsOperand() bool {
	return t.kind == startToken || t.kind == andToken || t.kind == orToken || t.kind == notToken
}

// wantsValue reports whether the value of an attribute comes after the token.
func (t token) wantsValue() bool { return t.kind == colonToken || t.kind == relationToken }

// keyword returns the kind of token that a bare word may be.
func keyword(word string) tokenKind {
	first, _ := utf8.DecodeRuneInString(word)
	if narrow(first) != first {
		word = fold(word)
	}
	switch {
	case is(word, "and"):
		return andToken
	case is(word, "or"):
		return orToken
	case is(word, "not"):
		return notToken
	case is(word, "above"):
		return aboveToken
	}
	return wordToken
}

// is reports whether word is an ASCII name, in any letter case.
func is(word, name string) bool { return len(word) == len(name) && strings.EqualFold(word, name) }

// symbol returns the operator or punctuation that s begins with, and its size.
// The size is 0 if there is none.
func symbol(s string) (kind tokenKind, holds relation, size int) {
	r, size := nextRune(s)
	switch r {
	case '(':
		return openToken, 0, size
	case ')':
		return closeToken, 0, size
	case ',', ';':
		return commaToken, 0, size
	case '^':
		return caretToken, 0, size
	case ':':
		return colonToken, 0, size
	case '~':
		return tildeToken, 0, size
	case '|':
		return orToken, 0, size + sizeOf('|', s[size:])
	case '&':
		return andToken, 0, size + sizeOf('&', s[size:])
	case '!':
		if second := sizeOf('=', s[size:]); second > 0 {
			return relationToken, less | greater, size + second
		}
	case '<', '=', '>':
		next, second := nextRune(s[size:])
		if next == '<' || next == '=' || next == '>' {
			return relationToken, relationOf(r) | relationOf(next), size + second
		}
		return relationToken, relationOf(r), size
	case '≤', '≥', '≠':
		return relationToken, relationOf(r), size
	}
	return wordToken, 0, 0
}

func relationOf(r rune) relation {
	switch r {
	case '<':
		return less
	case '≤':
		return less | equal
	case '>':
		return greater
	case '≥':
		return greater | equal
	case '≠':
		return less | greater
	}
	return equal
}

// nextRune returns the first rune of s in its narrow form, and its size in s.
func nextRune(s string) (rune, int) {
	if s != "" && s[0] < utf8.RuneSelf {
		return rune(s[0]), 1
	}
	r, size := utf8.DecodeRuneInString(s)
	return narrow(r), size
}

// sizeOf returns the size of r if s begins with it in any width, or 0.
func sizeOf(r rune, s string) int {
	if first, size := nextRune(s); first == r {
		return size
	}
	return 0
}

// narrow returns the ASCII that a full-width or typographic form stands for.
func narrow(r rune) rune {
	switch {
	case r == '＂' || r == '＇':
		return r // quotations are read as written
	case '！' <= r && r <= '～':
		return r - '！' + '!'
	case r == '、':
		return ','
	case r == '−' || r == '–':
		return '-'
	}
	return r
}

const byteOrderMark = "\ufeff"

func isSpace(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' }
