package interest

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/palate/palate"
)

// spellings pairs what people type with what it means.
func spellings() [][2]string {
	return [][2]string{
		{"a and b or not c", "(a AND b) OR NOT c"},
		{"a b -c", "a AND b AND NOT c"},
		{"a NOT b", "a AND NOT b"},
		{"a&&b||!c|d", "(a AND b) OR NOT c OR d"},
		{`+a +"b c" + d & AT&T Yahoo!`, `a AND "b c" AND d AND AT&T AND "Yahoo!"`},
		{"NOT(a)AND(b)", "NOT a AND b"},
		{"\ufeffa\r\n OR b # why\r\n", "a OR b"},
		{`“a b” OR „c d“ OR «e f» OR 'g h' OR ‘don’t go’ OR 「信息」`, `"a b" OR "c d" OR "e f" OR "g h" OR "don’t go" OR 信息`},
		{"'80s OR '90s OR don't", `"'80s" OR "'90s" OR don't`},
		{"（苹果　ＯＲ　华为＾0.5）－手机 价格＜800", "(苹果 OR 华为^0.5) AND NOT 手机 AND 价格 < 800"},
		{"手机（苹果｜华为）", "手机 AND (苹果 OR 华为)"},
		{"atleast（2，甲、乙，丙）", "atleast(2, 甲, 乙, 丙)"},
		{`C++ OR C# OR "#go" OR tag:#go OR node.js OR scale-free OR 🚀`, `C++ OR C# OR "#go" OR tag:"#go" OR node.js OR scale-free OR 🚀`},
		{`the "and" sum when about above`, `the AND "and" AND sum AND when AND about AND "above"`},
		{"above 5 feet", `"above" AND 5 AND feet`},
		{"10:30 OR https://example.org/a?b=c OR $800 OR 1,000", `"10:30" OR "https://example.org/a?b=c" OR "$800" OR "1,000"`},
		{`Title:(a OR "b c") text: d`, `(Title:a OR Title:"b c") AND text:d`},
		{"genre:(comedy OR drama) state:OR", `(genre:comedy OR genre:drama) AND state:"OR"`},
		{`"release date">=2020-01-01 a.b_c:d`, `"release date" >= 2020-01-01 AND a.b_c:d`},
		{"x≤1 x≥-2 x==3 x=>4 x:<$5 x!=6 x<>7 x≠8", "x <= 1 AND x >= -2 AND x = 3 AND x >= 4 AND x < $5 AND NOT x = 6 AND NOT x = 7 AND NOT x = 8"},
		{"a^0,8 OR b^50% above 0,6", "a^0.8 OR b^0.5 above 0.6"},
		{"a above # why\n0.6", "a above 0.6"},
		{"a ABOVE 57 %", "a above 0.57"},
		{"SUM(a^0,5, b^3,)", "sum(a^0.5, b^3)"},
		{"atleast(2,1984,2001,x<9,99)", `atleast(2, 1984, 2001, x < "9,99")`},
		{"a^.8", "a^0.8"},
		{"(a^0.6) b", "(a^0.6) AND b"},
		{"NOT a^0.5", "NOT (a^0.5)"},
		{"(NOT a)^0.5 OR b", "(NOT a)^0.5 OR b"},
		{"when(a^0.9, b)", "when((a^0.9), b)"},
		{"sum(alpha, delta^3)", "sum(alpha, delta^3)"},
		{`about(interest rates) title:about("b")`, `about("interest rates") AND title:about(b)`},
		{"~rocket title:~rocket ~unknown @Content", "~rocket AND title:~rocket AND unknown AND @Content"},
		{`size:"12\" \\ \d"`, `size:"12\" \\ \\d"`},
	}
}

func TestSpellings(t *testing.T) {
	for _, s := range spellings() {
		n, err := Compile(s[0], testOptions())
		if err != nil {
			t.Error(err)
		} else if n.String() != s[1] {
			t.Errorf("%s\n got %s\nwant %s", s[0], n, s[1])
		}
	}
}

// A mistake is a text, the line and column of its error, and part of the message.
type mistake struct{ text, place, message string }

func (m mistake) check(t *testing.T, err error) {
	t.Helper()
	e, ok := errors.AsType[*Error](err)
	if !ok || !errors.Is(err, palate.ErrInvalid) || fmt.Sprint(e.Line, ":", e.Column) != m.place || !strings.Contains(e.Error(), m.message) {
		t.Errorf("%q\n got %v\nwant %s at %s", m.text, err, m.message, m.place)
	}
}

func mistakenExpressions() []mistake {
	return []mistake{
		{" ", "1:1", "is empty"},
		{"a OR", "1:3", `nothing follows "OR"`},
		{"a OR above 0.3", "1:3", `nothing follows "OR"`},
		{"a AND OR b", "1:7", `missing before "OR"`},
		{"a OR #b", "1:6", "hashtag in quotes"},
		{"a (b OR c", "1:3", "never closed"},
		{"a)", "1:2", "never opened"},
		{"()", "1:2", "a term is missing"},
		{`a "b`, "1:3", "quotation is never closed"},
		{`a +"b`, "1:4", "quotation is never closed"},
		{"a -#b\nc", "1:4", "hashtag in quotes"},
		{"a, b", "1:2", "write OR or AND"},
		{"a - b", "1:3", "can never match"},
		{`""`, "1:1", "can never match"},
		{`genre:" "`, "1:7", "can never match"},
		{"genre:", "1:1", "has no value"},
		{"genre:~funny", "1:7", "not a value"},
		{"comput*", "1:1", "wildcards"},
		{"genre:com?dy", "1:7", "wildcards"},
		{"/a.+/", "1:1", "regular expressions"},
		{"title:roam~2", "1:11", "cannot follow"},
		{"price:[1 TO 5]", "1:7", "square brackets"},
		{"price:1..5", "1:7", "write price >= 1 AND price <= 5"},
		{"price < cheap", "1:9", "not a number or a date"},
		{"price <", "1:7", `nothing follows "<"`},
		{"genre != horror", "1:10", "write NOT genre:horror"},
		{"id = 7", "1:6", "write id:7"},
		{"800 > price", "1:1", "begins with the attribute"},
		{"price > 5 < 10", "1:11", "write a range"},
		{"published > 7 days", "1:13", "not a date"},
		{"published > 01/02/2020", "1:13", "not a number or a date"},
		{"a^2", "1:3", "from 0 to 1"},
		{"a^-1 b", "1:3", "from 0 to 1"},
		{"a^", "1:2", "needs a number"},
		{"a^0.4", "1:1", "reaches 0.4 at most"},
		{"sum(a^0, b)", "1:7", "positive"},
		{"sum(a^1,5, b)", "1:7", "one number or two"},
		{"atleast(3, a, b)", "1:9", "at least 3 of 2"},
		{"atleast(a, b)", "1:9", "whole number"},
		{"atlaest(2, a, b)", "1:1", "did you mean atleast?"},
		{"when(a)", "1:1", "two or three"},
		{"about(a OR b)", "1:9", "one word or phrase"},
		{"genre:about(a)", "1:7", "weighs words"},
		{"heat above 30", "1:12", "less than 1"},
		{"@contnet", "1:1", "did you mean @content?"},
		{"@nasa", "1:1", "use @content, @related"},
		{"$p", "1:1", "no pattern $p"},
		{"a\nmute b", "2:1", "one expression"},
		{"caf\xe9", "1:4", "not UTF-8"},
	}
}

func TestMistakenExpressions(t *testing.T) {
	for _, m := range mistakenExpressions() {
		_, err := Compile(m.text, testOptions())
		m.check(t, err)
	}
}

func TestCaret(t *testing.T) {
	for _, c := range [][2]string{
		{"信息\té\u0301 )", "  信息 é\u0301 )\n         ^"},
		{"a\x1b[2J )", "  a\ufffd[2J )\n        ^"},
		{strings.Repeat("ab ", 99) + ")" + strings.Repeat(" cd", 99),
			"  ...b " + strings.Repeat("ab ", 16) + ")" + strings.Repeat(" cd", 9) + " c...\n" + strings.Repeat(" ", 55) + "^"},
	} {
		_, err := Compile(c[0], Options{})
		if _, got, _ := strings.Cut(fmt.Sprint(err), "\n"); got != c[1] {
			t.Errorf("got\n%s\nwant\n%s", got, c[1])
		}
	}
}

func FuzzCompile(f *testing.F) {
	for _, s := range spellings() {
		f.Add(s[0])
	}
	for _, m := range mistakenExpressions() {
		f.Add(m.text)
	}
	f.Fuzz(checkExpression)
}

// checkExpression holds any text to what is promised of an expression.
func checkExpression(t *testing.T, expression string) {
	t.Helper()
	n, err := Compile(expression, testOptions())
	if err != nil {
		checkError(t, err)
		return
	}
	if again := compile(t, n.String()); !sameNetwork(n, again) {
		t.Fatalf("%v became %v", n, again)
	}
	item, x := &palate.Item{ID: "1", Text: expression, Attrs: palate.Attrs{"x": {expression}}}, NewIndex(Standard)
	x.Add(n)
	if p := n.Probability(n.Values(NewDocument(item, Standard), nil)); p > n.Threshold() != (len(x.Match(item, nil)) == 1) {
		t.Fatalf("the index is wrong about %v, which gives %v", n, p)
	}
	edited, err := parse(t, "interest x = (old)# why\nmute b").WithInterest("x", expression)
	if err != nil || len(edited.statements) != 2 || !sameNetwork(edited.Interests[0].Network, n) || !strings.HasSuffix(edited.String(), " # why\nmute b") {
		t.Fatalf("in a profile it gives %v, %v", edited, err)
	}
}

func checkError(t *testing.T, err error) {
	t.Helper()
	if e, ok := errors.AsType[*Error](err); !ok || e.Line < 1 || e.Column < 1 || strings.Count(err.Error(), "\n") != 2 {
		t.Fatalf("malformed error %q", err)
	}
}

func FuzzQuote(f *testing.F) {
	for _, s := range []string{"nasa", "or", "above", "-a", "a b", `a"\`, "a\nb", "10", "//a", "'a", "a*", "ＡＮＤ", "a&&b", "$a", "1..5"} {
		f.Add(s, s)
	}
	f.Fuzz(func(t *testing.T, name, value string) {
		name, value = strings.ToValidUTF8(name, "?"), strings.ToValidUTF8(value, "?")
		s := scope{name: fold(name)}
		if !s.isAttribute() || len(Plain.terms(value)) == 0 || len(name)+len(value) > MaxTermBytes {
			return
		}
		n, err := Compile(QuoteValue(name, value)+" "+Quote(value)+" 0.5", Options{Analyzer: Plain})
		if err != nil {
			t.Fatal(err)
		}
		if len(n.nodes) != 4 || n.inputs[0].Name != s.name || !n.inputs[0].Accepts(value) || n.labels[1] != Quote(value) {
			t.Fatalf("got %v", n)
		}
	})
}
