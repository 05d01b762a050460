package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// The commonest function words of some other languages, as terms. A few are English
// words too, so they cannot be dropped as stop words are.
const (
	slightWords = " der die das den dem des ein eine einen einem einer und oder aber ist sind wird werden hat haben nicht" +
		" mit von vom zu zum zur im auf aus bei nach fur uber um auch sich es er sie wir wie vor noch" + // German
		" le la les un une du de et ou est sont dan sur pour avec que qui ne pas au aux ce cett se il ell" + // French
		" el los las una del al y en por para con su sus lo como mas" + // Spanish
		" di da della che gli dei nel alla os em na nao uma com dos" + // Italian and Portuguese
		" het een van op te voor niet met zijn dat" + // Dutch
		" и в во не на с со что по к из за от для как а о это " // Russian
	slightCharacters = "的了是在和与也就都而及或着之" + "은는이가을를의에과와도했습니다합됩입하였었"
)

// IsSlight reports whether a term, which is no English stop word, is more grammar than meaning.
func IsSlight(term string) bool {
	if first, size := utf8.DecodeRuneInString(term); size > 2 && size == len(term) {
		return unicode.Is(unicode.Hiragana, first) || strings.ContainsRune(slightCharacters, first)
	}
	const longest = 6
	return term != "" && len(term) <= longest && strings.Contains(slightWords, " "+term+" ")
}
