package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// normalise returns s as valid NFKC, without invisible characters except in
// emoji, and with punctuation that UAX #29 will break at as we wish.
func normalise(s string) string {
	inEmoji := false
	s = strings.Map(func(r rune) rune {
		if isInvisible(r) || isSkinTone(r) {
			if inEmoji && isEmojiGlue(r) {
				return r
			}
			return -1
		}
		inEmoji = isPictograph(r)
		return beforeNFKC(r)
	}, s)
	return strings.Map(afterNFKC, norm.NFKC.String(spaceFractions(s)))
}

// fullBreak stands in for any punctuation that ends both a word and a phrase.
const fullBreak = '!'

// beforeNFKC replaces the runes whose normal form would join or split words.
func beforeNFKC(r rune) rune {
	switch {
	case r == '™' || r == '℠' || r == utf8.RuneError || isWidePunctuation(r):
		return fullBreak
	case r == '´':
		return '\''
	}
	return r
}

// afterNFKC leaves one kind of hyphen and of line break, and disarms the
// punctuation that UAX #29 allows within words and we do not.
func afterNFKC(r rune) rune {
	switch r {
	case ':', ';', '⁄':
		return fullBreak
	case '_', '‐', '‿', '⁀', '⁔':
		return '-'
	case '\u0085', '\u2028':
		return '\n'
	}
	return r
}

// spaceFractions keeps "1½" from becoming "11⁄2".
func spaceFractions(s string) string {
	if !strings.ContainsFunc(s, isFraction) {
		return s
	}
	var spaced strings.Builder
	for _, r := range s {
		if isFraction(r) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
	}
	return spaced.String()
}

func isFraction(r rune) bool { return '¼' <= r && r <= '¾' || '⅐' <= r && r <= '⅞' }

// isInvisible reports whether r only guides layout, as soft hyphens, joiners,
// byte order marks and variation selectors do.
func isInvisible(r rune) bool {
	const softHyphen, graphemeJoiner, firstArabic, tatweel = 0xad, 0x34f, 0x600, 0x640
	if r < firstArabic {
		return r == softHyphen || r == graphemeJoiner
	}
	return r == tatweel || unicode.Is(unicode.Cf, r) || unicode.Is(unicode.Variation_Selector, r)
}
