package text

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

var (
	english100 = strings.Repeat("The U.S. firm <ACM> said its first-quarter profit rose to 5.93 mln dlrs, as R&D didn't.\n", 100)
	chinese100 = strings.Repeat("3月GDP增长放缓，iPhone手机发布 《报告》称市场仍有信心。", 100)
)

func drainTokens(s string) {
	for token := range Tokens(s) {
		_ = token
	}
}

// At this size, linear time is well under a second and quadratic time is minutes.
func TestTimeIsLinear(t *testing.T) {
	const size, limit = 1 << 20, 20 * time.Second
	var attributes strings.Builder
	for n := 0; attributes.Len() < size; n++ {
		fmt.Fprintf(&attributes, " a%d", n)
	}
	texts := []string{"<b" + attributes.String() + ">" + strings.Repeat("<b c>", size/5) + "</b>"}
	for _, unit := range []string{
		"a", "é", "a.", "é.", "1,", "a'", "#é", "\u0301", "\u200d", "😀\u200d", "🇫", "ㅋ", "क्", "\u094d", "🏽", "\xff", "\x80",
		"<", "&", "&a", "&lt;", "<div>", "</b", "<!--", "<script>", `<a x="`, `<a " y="`,
	} {
		texts = append(texts, strings.Repeat(unit, size/len(unit)))
	}
	for _, text := range texts {
		start := time.Now()
		for token := range Tokens(Plain(text)) {
			if len(token.Text) > MaxTokenBytes {
				t.Fatalf("%.12q has a token of %d bytes", text, len(token.Text))
			}
		}
		Term(text)
		if took := time.Since(start); took > limit {
			t.Errorf("%.12q took %v", text, took)
		}
	}
}

func BenchmarkPlainAndTokens(b *testing.B) {
	for _, c := range []struct{ name, text string }{
		{"English", english100},
		{"Chinese", chinese100},
		{"French", strings.Repeat("L’été dernier, les prix du café ont déjà beaucoup augmenté. ", 100)},
		{"Japanese", strings.Repeat("新しいサーバーは、来月から東京で使えるようになります。", 100)},
		{"HTML", strings.Repeat(`<p>Prices <a href="/a?b=1">rose</a> again in March &amp; April.</p>`, 100)},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.SetBytes(int64(len(c.text)))
			b.ReportAllocs()
			for b.Loop() {
				drainTokens(Plain(c.text))
			}
		})
	}
}

func BenchmarkTerm(b *testing.B) {
	for b.Loop() {
		Term("Negotiations")
	}
}
