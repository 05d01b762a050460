package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Fold returns s in NFKC and case-folded, for comparing. Invalid UTF-8 becomes
// U+FFFD.
func Fold(s string) string {
	if isASCII(s) {
		return strings.ToLower(s)
	}
	s = cases.Fold().String(norm.NFKC.String(strings.ToValidUTF8(s, "\ufffd")))
	return norm.NFKC.String(strings.Map(upperCherokee, s))
}

// upperCherokee settles the one script that folds to capitals, whose two cases
// x/text swaps.
func upperCherokee(r rune) rune {
	if unicode.Is(unicode.Cherokee, r) {
		return unicode.ToUpper(r)
	}
	return r
}

// Term returns the form under which a token's text is indexed. It is folded,
// and loses any possessive, accents on Latin letters, stops between initials and
// skin tones. If that leaves an ASCII word, it is stemmed by Snowball English.
//
// "US" and "U.S." have one term, and the pronoun "us" has another.
func Term(token string) string {
	if first, _ := utf8.DecodeRuneInString(token); isPictograph(first) {
		return bareEmoji(token)
	}
	word := spelling(token)
	if owner, ok := strings.CutSuffix(word, "'s"); ok && owner != "" {
		word = owner
	}
	if namesAmerica(token) {
		return "u.s"
	}
	if isInitials(word) {
		// "U.K." is "UK", but "a.m." is not "am".
		word = strings.TrimSuffix(word, ".")
		joined := strings.ReplaceAll(word, ".", "")
		if isFunctionWord(joined) {
			return word
		}
		word = joined
	}
	return stem(word)
}

func namesAmerica(token string) bool {
	name, _, _ := strings.Cut(strings.Map(plainRune, token), "'")
	return name == "US"
}

func stem(word string) string {
	if !isASCII(word) || len(word) > MaxTokenBytes || !mayHaveEnding(word) {
		return word
	}
	env := snowballstem.NewEnv(word)
	english.Stem(env)
	return env.Current()
}

// mayHaveEnding spares the stemmer the words that end as none of its suffixes do.
func mayHaveEnding(word string) bool {
	return len(word) > 2 && (word[0] == '\'' || strings.IndexByte("'cdegilmnrsty", word[len(word)-1]) >= 0)
}

// spelling returns a word folded, and without what writers put in or leave out
// as they please.
func spelling(word string) string {
	if isASCII(word) {
		return strings.ToLower(word)
	}
	onLatin := false
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if !unicode.IsMark(r) {
			onLatin = unicode.Is(unicode.Latin, r)
		} else if onLatin {
			return -1
		}
		return plainRune(r)
	}, norm.NFD.String(Fold(word))))
}

// plainRune drops invisible runes, straightens apostrophes, and takes the stroke
// from letters that Unicode does not decompose.
func plainRune(r rune) rune {
	switch r {
	case '’', '‘', 'ʼ':
		return '\''
	case 'ø':
		return 'o'
	case 'ł':
		return 'l'
	case 'đ':
		return 'd'
	case 'ħ':
		return 'h'
	case 'ı':
		return 'i'
	}
	if isInvisible(r) {
		return -1
	}
	return r
}

func bareEmoji(emoji string) string {
	return strings.Map(func(r rune) rune {
		if isSkinTone(r) || unicode.Is(unicode.Variation_Selector, r) {
			return -1
		}
		return r
	}, strings.TrimRight(emoji, "\u200d"))
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
