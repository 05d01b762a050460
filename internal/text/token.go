// Package text turns writing into tokens, and tokens into terms.
//
// [Plain] and [Tokens] see every byte, so they are built for speed. [Term],
// [Fold] and [IsStop] cost more, and are meant to run once for each spelling.
// All take time in proportion to their input, and accept any bytes.
package text

import "iter"

// MaxTokenBytes bounds the text of a token. A longer one, such as a hash, is
// cut at a rune boundary and the rest of it is dropped.
const MaxTokenBytes = 64

// A Kind is a sort of token.
type Kind uint8

const (
	// Word has a letter: "rates", "B2B", "C++", "don't", "U.S".
	Word Kind = iota
	// Number has only digits and separators: "1995", "5.93", "155,221".
	Number
	// Character is one character of Chinese, Japanese or Korean, or one grapheme
	// cluster of Thai, Lao, Khmer or Myanmar. The caller makes the bigrams.
	Character
	// Emoji is one whole emoji, however many runes it takes.
	Emoji
)

// A Token is a word, or the nearest thing to one.
type Token struct {
	// Text is as written, but in NFKC and without invisible characters. It may
	// share memory with the whole text, so clone it to keep it.
	Text string
	Kind Kind
	// Follows is set if the token runs on from the one before as part of a phrase:
	// nothing lies between them but spaces and at most one line break, or one
	// hyphen or underscore. The last full stop of "U.S." does not count. Two
	// Characters follow only if nothing at all lies between them.
	Follows bool
}

// Tokens yields the tokens of s. It drops only spaces, punctuation and symbols,
// among which it counts invalid UTF-8.
//
// Words break as in Unicode's UAX #29, and also at underscores, colons,
// semicolons and any full stop that is not within a number or initials.
func Tokens(s string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		t := tokeniser{yield: yield}
		t.scan(s)
	}
}

// A tokeniser hands on tokens and tracks what lies between them.
type tokeniser struct {
	yield   func(Token) bool
	stopped bool // the caller wants no more
	last    Kind
	gap     gap // since the last token
}

func (t *tokeniser) emit(text string, kind Kind) {
	follows := t.gap != broken
	if kind == Character && t.last == Character {
		follows = t.gap == touching
	}
	t.last, t.gap = kind, touching
	t.stopped = t.stopped || !t.yield(Token{text, kind, follows})
}

// A gap sums up what lies between two tokens.
type gap uint8

const (
	broken gap = iota // the phrase is over, or none has begun
	touching
	spaced
	wrapped // spaces and one line break
	hyphenated
)

// widen returns the gap with one more rune in it, which is in normal form.
func (g gap) widen(r rune) gap {
	switch r {
	case ' ', '\t', '\r':
		if g == touching {
			return spaced
		}
		if g != hyphenated {
			return g
		}
	case '\n':
		if g == touching || g == spaced {
			return wrapped
		}
	case '-', '_':
		if g == touching {
			return hyphenated
		}
	}
	return broken
}
