package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// word emits s[start:end], which UAX #29 takes for one word. It returns the end
// of what it used, which is further on for "C++" and "U.S.".
//
// It splits at full stops, so that "rose.The" and "example.org" hide no word
// from a search. Letter case plays no part, since queries are typed without it.
func (t *tokeniser) word(s string, start, end int) int {
	for i := start; i < end; i++ {
		if s[i] == '.' && !keepsStop(s[start:i], s[i+1:end]) {
			t.emitWord(s[start:i])
			t.gap, start = broken, i+1
		}
	}
	if end-start == 1 && isLetter(s[start]) {
		if strings.HasPrefix(s[end:], "++") {
			end += len("++")
		} else if strings.HasPrefix(s[end:], "#") {
			end += len("#")
		}
	}
	if end == len(s) || s[end] != '.' || !isInitials(s[start:end]) {
		t.emitWord(s[start:end])
		return end
	}
	if size := possessiveSize(s[end+1:]); size > 0 {
		t.emitWord(s[start : end+1+size])
		return end + 1 + size
	}
	t.emitWord(s[start:end])
	return end + 1
}

// possessiveSize returns the length of the "'s" that s begins with, or 0.
func possessiveSize(s string) int {
	apostrophe, size := utf8.DecodeRuneInString(s)
	if !isApostrophe(apostrophe) || !hasPrefixFold(s[size:], "s") {
		return 0
	}
	if next, _ := utf8.DecodeRuneInString(s[size+1:]); unicode.Is(unicode.Latin, next) {
		return 0
	}
	return size + 1
}

func isApostrophe(r rune) bool { return r == '\'' || r == '’' }

func (t *tokeniser) emitWord(word string) {
	word = clip(word)
	if strings.ContainsFunc(word, unicode.IsLetter) {
		t.emit(word, Word)
	} else if strings.ContainsFunc(word, unicode.IsNumber) {
		t.emit(word, Number)
	}
}

// keepsStop reports whether a full stop between two parts of a word is within a
// number or initials.
func keepsStop(before, after string) bool {
	next, size := utf8.DecodeRuneInString(after)
	if unicode.IsDigit(next) {
		return true
	}
	_, lastSize := utf8.DecodeLastRuneInString(before)
	before, after = before[:len(before)-lastSize], after[size:]
	next, _ = utf8.DecodeRuneInString(after)
	return (before == "" || strings.HasSuffix(before, ".")) && (after == "" || next == '.' || isApostrophe(next))
}

// isInitials reports whether s is single letters with full stops between them.
func isInitials(s string) bool {
	count := 0
	for _, r := range s {
		if count%2 == 0 && !unicode.IsLetter(r) || count%2 == 1 && r != '.' {
			return false
		}
		count++
	}
	return count >= len("U.S")
}

// clip cuts s to at most [MaxTokenBytes].
func clip(s string) string {
	if len(s) <= MaxTokenBytes {
		return s
	}
	end := MaxTokenBytes
	for !utf8.RuneStart(s[end]) {
		end--
	}
	return s[:end]
}
