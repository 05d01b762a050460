package text

import (
	"math/bits"
	"strings"
	"unicode/utf8"
)

// scan is the fast twin of segment. It reads ASCII and everyday Chinese itself,
// and passes on each stretch that holds anything else.
func (t *tokeniser) scan(s string) {
	for i := 0; i < len(s) && !t.stopped; {
		switch c := s[i]; {
		case isLetter(c) || isDigit(c):
			i = t.scanWords(s, i)
		case c >= utf8.RuneSelf:
			i = t.scanWide(s, i)
		case (c == '#' || c == '*') && needsLibrary(s, i+1): // perhaps a keycap
			i = t.scanStretch(s, i)
		default:
			t.gap = t.gap.widen(rune(c))
			i++
		}
	}
}

// scanWords reads one or more words from the letter or digit at i. Like the
// other scan methods, it returns where it got to.
func (t *tokeniser) scanWords(s string, i int) int {
	// Most of English is letters and then a space.
	end := skipLetters(s, i)
	for end < len(s)-1 && s[end] == ' ' && end-i <= MaxTokenBytes {
		if !t.yield(Token{s[i:end], Word, t.gap != broken}) {
			t.stopped = true
			return end
		}
		t.last, t.gap = Word, spaced
		if i = end + 1; !isLetter(s[i]) {
			return i
		}
		end = skipLetters(s, i)
	}
	end = asciiWordEnd(s, end)
	if mayGoOn(s, end) {
		return t.scanStretch(s, i)
	}
	return t.word(s, i, end)
}

// mayGoOn reports whether an ASCII word might not end at i after all, as in
// "café", "l'été" and "U.S.'s".
func mayGoOn(s string, i int) bool {
	return i < len(s) && s[i] > ' ' &&
		(needsLibrary(s, i) || needsLibrary(s, i+1) || strings.HasPrefix(s[i:], ".'"))
}

func (t *tokeniser) scanWide(s string, i int) int {
	switch r, size := utf8.DecodeRuneInString(s[i:]); {
	case isCommonHan(r):
		t.emit(s[i:i+size], Character)
		return i + size
	case isWidePunctuation(r):
		t.gap = broken
		return i + size
	}
	return t.scanStretch(s, i)
}

// scanStretch segments the text up to the next rune that no token can cross.
func (t *tokeniser) scanStretch(s string, i int) int {
	end := len(s)
	for n, r := range s[i:] {
		if r <= ' ' || isCommonHan(r) || isWidePunctuation(r) {
			end = i + n
			break
		}
	}
	t.segment(s[i:end])
	return end
}

// needsLibrary reports whether a rune starts at i that might join what is before it.
func needsLibrary(s string, i int) bool {
	if i >= len(s) || s[i] < utf8.RuneSelf {
		return false
	}
	r, _ := utf8.DecodeRuneInString(s[i:])
	return utf8.RuneStart(s[i]) && !isCommonHan(r) && !isWidePunctuation(r)
}

// asciiWordEnd returns the end of the word that has reached i, by rules WB5 to
// WB12 of UAX #29.
func asciiWordEnd(s string, i int) int {
	for ; i < len(s); i++ {
		c := s[i]
		if isLetter(c) || isDigit(c) {
			continue
		}
		if i+1 == len(s) || c != '.' && c != '\'' && c != ',' {
			break
		}
		inNumber := isDigit(s[i-1]) && isDigit(s[i+1])
		inWord := c != ',' && isLetter(s[i-1]) && isLetter(s[i+1])
		if !inNumber && !inWord {
			break
		}
	}
	return i
}

// skipLetters returns the end of the ASCII letters at i. It tests eight bytes at
// once, which spares a mispredicted branch at the end of each word.
func skipLetters(s string, i int) int {
	const each = 0x0101010101010101
	for ; i+8 <= len(s); i += 8 {
		b := s[i : i+8]
		x := uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 |
			uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
		lower := x&(0x7f*each) | 0x20*each
		fromA, pastZ := lower+(0x80-'a')*each, lower+(0x7f-'z')*each
		if others := (x | ^fromA | pastZ) & (0x80 * each); others != 0 {
			return i + bits.TrailingZeros64(others)/8
		}
	}
	for i < len(s) && isLetter(s[i]) {
		i++
	}
	return i
}

func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }

func isDigit(c byte) bool { return c-'0' < 10 }
