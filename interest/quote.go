package interest

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Quote returns a word or phrase as a term of the language: bare if it can be,
// and otherwise in quotes.
func Quote(words string) string {
	if isBare(words) && keyword(words) == wordToken {
		return words
	}
	return inQuotes(words)
}

// QuoteValue returns the term for one value of an attribute, such as
// genre:comedy or actor:"Setsuko Hara".
func QuoteValue(attribute, value string) string {
	return quoteName(attribute) + ":" + Quote(value)
}

// quoteName also quotes what begins with a digit, since 10:30 is one word.
func quoteName(name string) string {
	if first, _ := utf8.DecodeRuneInString(name); isDigit(narrow(first)) {
		return inQuotes(name)
	}
	return Quote(name)
}

// quoteQuantity leaves a sign bare, as it may be after a comparison.
func quoteQuantity(s string) string {
	if isBare(strings.TrimLeft(s, "-$€£¥")) {
		return s
	}
	return inQuotes(s)
}

// isBare reports whether s is read as one word whatever stands around it.
func isBare(s string) bool {
	for i, r := range s {
		switch {
		case isAlphanumeric(r) || r != utf8.RuneError && unicode.Is(unicode.So, r):
		case i == 0:
			return false
		case !strings.ContainsRune("-_.+#'&/%", r) && !unicode.IsMark(r):
			return false
		}
	}
	return s != "" && !strings.Contains(s, "&&") && !strings.Contains(s, "..") && !strings.HasSuffix(s, "/")
}

func inQuotes(s string) string {
	var quoted strings.Builder
	quoted.Grow(len(s) + len(`""`))
	quoted.WriteByte('"')
	for _, r := range s {
		if i := strings.IndexRune(escaped, r); i >= 0 {
			quoted.WriteByte('\\')
			r = rune(escapes[i])
		}
		quoted.WriteRune(r)
	}
	quoted.WriteByte('"')
	return quoted.String()
}

// Within straight double quotes, a backslash and one of escapes stand for the
// byte at the same place in escaped. Any other backslash is itself.
const (
	escapes = `"\nr`
	escaped = "\"\\\n\r"
)

// closersOf returns the marks that can end a quotation that r opens, if any.
func closersOf(r rune) string {
	switch r {
	case '"':
		return `"`
	case '“', '”', '„', '＂':
		return `“”＂"`
	case '\'', '‘':
		return "'’"
	case '«':
		return "»"
	case '「':
		return "」"
	case '『':
		return "』"
	case '《':
		return "》"
	}
	return ""
}

func isApostrophe(r rune) bool { return r == '\'' || r == '‘' || r == '’' }

// unquote reads the quotation that s begins with. It returns what it holds and
// its size, which is 0 if it does not end on its line.
func unquote(s string) (content string, size int) {
	opener, start := utf8.DecodeRuneInString(s)
	closers := closersOf(opener)
	var unescaped []byte
	for i := start; i < len(s) && s[i] != '\n'; {
		r, width := utf8.DecodeRuneInString(s[i:])
		next, _ := utf8.DecodeRuneInString(s[i+width:])
		switch {
		case r == '\\' && opener == '"' && strings.ContainsRune(escapes, next):
			unescaped = append(append(unescaped, s[start:i]...), escaped[strings.IndexRune(escapes, next)])
			width++
			start = i + width
		case strings.ContainsRune(closers, r) && (!isApostrophe(r) || !isAlphanumeric(next)):
			return string(unescaped) + s[start:i], i + width
		case isApostrophe(opener) && !isAlphanumeric(r) && isApostrophe(next) && startsWord(s[i+width:]):
			return "", 0 // as in: '80s OR '90s
		}
		i += width
	}
	return "", 0
}

// startsWord reports whether a letter or digit follows the mark that s begins with.
func startsWord(s string) bool {
	_, size := utf8.DecodeRuneInString(s)
	next, _ := utf8.DecodeRuneInString(s[size:])
	return isAlphanumeric(next)
}
