package text

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// phrases writes tokens with a space between those that follow, and a bar
// between those that do not.
func phrases(s string) string {
	var written strings.Builder
	for token := range Tokens(s) {
		if token.Follows {
			written.WriteByte(' ')
		} else {
			written.WriteByte('|')
		}
		written.WriteString(token.Text)
	}
	return strings.TrimPrefix(written.String(), "|")
}

func TestTokens(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"empty", "", ""},
		{"only punctuation", " -- ... ", ""},
		{"sentence", "Rates rose, and fell.", "Rates rose|and fell"},
		{"figures", "155,221 bags at 5.93, or 6%", "155,221 bags at 5.93|or 6"},
		{"hard wrap", "interest \r\n  rates\n \nrose", "interest rates|rose"},
		{"hyphens", "scale-free snake_case non‑stop a--b - c", "scale free snake case non stop a|b|c"},
		{"languages", "C++, C# and F#; C++17 1++", "C++|C# and F#|C++ 17 1"},
		{"apostrophes", "don't 'quote' O’Neil’s banks' it´s", "don't|quote|O’Neil’s banks|it's"},
		{"initials", "the U.S. dollar, U.S.-made, U.K.'s", "the U.S dollar|U.S made|U.K.'s"},
		{"missing space", "rose.The note:this U.S.Steel", "rose|The note|this U.S|Steel"},
		{"address", "ann@example.org", "ann|example|org"},
		{"version", "v1.2.3", "v1.2.3"},
		{"Latin in Chinese", "iPhone手机发布", "iPhone 手 机 发 布"},
		{"digits in Chinese", "3月GDP增长", "3 月 GDP 增 长"},
		{"space in Chinese", "盈警 料中，期", "盈 警|料 中|期"},
		{"Chinese list of years", "2019，2020年", "2019|2020 年"},
		{"rare Han", "𠮷野\U000e0100家", "𠮷 野 家"},
		{"full width", "ＧＤＰ　１２．５ Ｃ＋＋", "GDP 12.5 C++"},
		{"half-width katakana", "ｻｰﾊﾞｰの・本", "サ ー バ ー の|本"},
		{"Korean particle", "iPhone을 샀다", "iPhone 을|샀 다"},
		{"Korean laughter", "ㅋㅋ", "\u110f \u110f"},
		{"Thai", "กินข้าว", "กิ น ข้ า ว"},
		{"Hindi", "हिन्दी भाषा।", "हिन्दी भाषा"},
		{"combining accent", "cafe\u0301 noir", "café noir"},
		{"invisibles", "\ufeffin\u00adfla\u200bti\u200don\ufe0f up", "inflation up"},
		{"no-break space", "10\u00a0kg", "10 kg"},
		{"trade mark", "Acme™ 1½", "Acme|1 1|2"},
		{"emoji", "hi👩🏽‍💻🇫🇷🇩🇪❤️ok", "hi 👩🏽‍💻 🇫🇷 🇩🇪 ❤️ ok"},
		{"keycaps", "1\ufe0f\u20e3go #\ufe0f\u20e3", "1\u20e3 go #\u20e3"},
		{"skin tone astray", "a \U0001f3fdb", "a b"},
		{"bad bytes", "a\xffb\x00c\xe4\xb8", "a|b|c"},
		{"hash", strings.Repeat("f", 99) + " x", strings.Repeat("f", MaxTokenBytes) + " x"},
		{"cut within a rune", "x" + strings.Repeat("é", 99), "x" + strings.Repeat("é", MaxTokenBytes/2-1)},
	} {
		if got := phrases(c.text); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestKinds(t *testing.T) {
	for kind, text := range map[Kind]string{
		Word:      "rates B2B 3rd C++ don't U.S мир",
		Number:    "1995 5.93 155,221 ٣ ๓",
		Character: "中 の カー 한 ข້ ក က",
		Emoji:     "😀 ⭐ 🇯🇵 👍🏿 7\u20e3",
	} {
		for token := range Tokens(text) {
			if token.Kind != kind {
				t.Errorf("%q is of kind %d, want %d", token.Text, token.Kind, kind)
			}
		}
	}
}

func TestTokensDoNotAllocate(t *testing.T) {
	for _, text := range []string{english100, chinese100, "don’t café мир ひらがな 한국 😀"} {
		if n := testing.AllocsPerRun(10, func() { drainTokens(Plain(text)) }); n > 0 {
			t.Errorf("%v allocations for %.20q", n, text)
		}
	}
}

// randomText strings together the pieces that the rules turn on.
func randomText(random *rand.Rand) string {
	pieces := strings.Split("a|C|s|'s|U.S|word|lengthyword|1|20| | |\n|\r|\t|.|.|,|'|\"|:|;|-|_|+|++|#|*|@|[|`|{|\x00|\xff|\x80|\xe4|"+
		"é|ß|İ|ǰ|\u0301|\u00ad|\u200d|\ufe0f|\u20e3|\u00a0|’|中|文|，|。|＋|．|Ａ|１|ｶ|ﾞ|ー|한|ㅋ|ก|\u0e49|א|½|™|😀|🏽|🇫|"+
		"<|>|</|<b>|</b>|<p|<script>|</script>|<!--|-->|<img alt=|=|&|&amp;|&#", "|")
	var text strings.Builder
	for range random.IntN(14) {
		text.WriteString(pieces[random.IntN(len(pieces))])
	}
	return text.String()
}

func TestRandomTexts(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 30_000 {
		text := randomText(random)
		checkTokens(t, text)
		checkFold(t, text)
		checkPlain(t, text)
	}
}

func FuzzTokens(f *testing.F) {
	f.Add("U.S. C++ don’t 5.93 snake_case 3月ＧＤＰ，👩🏽‍💻\xff")
	f.Fuzz(checkTokens)
}

func checkTokens(t *testing.T, text string) {
	t.Helper()
	tokens := slices.Collect(Tokens(text))
	for _, token := range tokens {
		if token.Text == "" || len(token.Text) > MaxTokenBytes || !utf8.ValidString(token.Text) ||
			!norm.NFKC.IsNormalString(token.Text) {
			t.Fatalf("%+q has the token %+q", text, token.Text)
		}
		if term := Term(token.Text); term == "" || !utf8.ValidString(term) {
			t.Fatalf("%+q has the term %+q", token.Text, term)
		}
	}
	var slow []Token
	twin := tokeniser{yield: func(token Token) bool { slow = append(slow, token); return true }}
	twin.segment(text)
	if !slices.Equal(tokens, slow) {
		t.Fatalf("%+q gives %v, but %v by the library alone", text, tokens, slow)
	}
	// The runtime panics if an iterator goes on after a break.
	left := len(tokens) / 2
	for range Tokens(text) {
		if left--; left < 0 {
			break
		}
	}
}
