package interest

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/palate/palate"
)

const untidyProfile = "\ufeff# Mine\r\n" + `Weight Genre: 90%
like genre:comedy 0,3 # why not
LIKE actor:"Setsuko Hara"
dislike price > 800 0.5
like 1984 -0.1
mute: C# OR   # not
  "#ad"

interest space: $launches
  # or else
  OR orbit
  above 0.6
interest 航天：火箭
interest genre:drama
interest cheap laptops = (laptop
  interest free
)
interest laptop price = 800
interest "a = b" =
a
pattern $Launches = nasa OR spacex^0.8
`

func TestProfile(t *testing.T) {
	p := parse(t, untidyProfile)
	var got []string
	for _, w := range p.Weights {
		got = append(got, fmt.Sprint(w))
	}
	for _, l := range p.Likes {
		got = append(got, fmt.Sprintf("%d|%s|%s|%v", l.Line, l.Source, l.Input.Text, l.Degree))
	}
	for _, r := range append(p.Mutes, p.Interests...) {
		got = append(got, fmt.Sprintf("%d|%s|%s|%v", r.Line, r.Name, r.Expression, r.Network))
	}
	want := []string{
		"{2 genre 0.9}",
		"3|like genre:comedy 0,3|genre:comedy|0.3",
		`4|LIKE actor:"Setsuko Hara"|actor:"Setsuko Hara"|0.4`,
		"5|dislike price > 800 0.5|price > 800|-0.5",
		"6|like 1984 -0.1|1984|-0.1",
		"7||C# OR\n  \"#ad\"|C# OR \"#ad\"",
		"10|space|$launches\n  OR orbit|(nasa OR spacex^0.8) OR orbit above 0.6",
		"14|航天|火箭|火箭",
		"15|genre:drama|genre:drama|genre:drama",
		"16|cheap laptops|(laptop\n  interest free\n)|laptop AND interest AND free",
		"19|laptop price = 800|laptop price = 800|laptop AND price = 800",
		"20|a = b|a|a",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if p.String() != untidyProfile {
		t.Errorf("the text became %q", p)
	}
}

func mistakenProfiles() []mistake {
	return []mistake{
		{"like genre:drama\nmute (genre:horror OR\n", "2:20", `nothing follows "OR"`},
		{"mute a OR\nmute b", "1:8", `nothing follows "OR"`},
		{"  mute (a\n\n  like b\n  mute c)", "1:8", "never closed"},
		{"mute\nlike a", "1:1", `nothing follows "mute"`},
		{"\ufeffintrest x = a", "1:1", "did you mean interest?"},
		{"mute a\r\nb\r\n", "2:1", "does not begin a statement"},
		{"interest x = a\ninterest X = b", "2:1", `line 1 already has the interest "x"`},
		{"like a\ndislike A", "2:1", "line 1 already has a like or dislike"},
		{"weight a 1\nweight a 0", "2:1", "already has a weight"},
		{"pattern launches = a\nmute $lanches", "2:6", "did you mean $launches?"},
		{"pattern a = $b\npattern b = x $c\npattern c = $b", "3:13", "$b uses $c uses $b"},
		{"pattern a = $a", "1:13", "$a uses $a"},
		{"pattern a = b above 0.1", "1:15", "no threshold"},
		{"pattern a b", "1:9", "needs a name"},
		{"pattern p = a^0.6\ninterest x = $p^0.6", "2:14", "reaches 0.36"},
		{"like actor:Setsuko Hara", "1:20", "in quotes"},
		{"like a 0.9", "1:8", "from 0 to 0.5"},
		{"like", "1:1", "nothing follows"},
		{"like @content", "1:6", "one word, phrase, value or comparison"},
		{"like x != 1", "1:6", "one word, phrase, value or comparison"},
		{"weight genre", "1:13", "a number"},
		{"weight genre 2", "1:14", "from 0 to 1"},
	}
}

func TestMistakenProfiles(t *testing.T) {
	for _, m := range mistakenProfiles() {
		_, err := ParseProfile(m.text, testOptions())
		m.check(t, err)
	}
}

// chain returns n patterns that each use the one before, and an interest in the last.
func chain(n int, format string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "interest x = $p%d OR z\npattern p0 = a OR b\n", n)
	for i := range n {
		fmt.Fprintf(&text, "pattern p%d = %s\n", i+1, strings.ReplaceAll(format, "$", fmt.Sprint("$p", i)))
	}
	return text.String()
}

func TestLimits(t *testing.T) {
	var manyUses strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&manyUses, "interest i%d = $p\n", i)
	}
	for name, text := range map[string]string{
		"bytes":     strings.Repeat("#", MaxBytes+1),
		"brackets":  "mute " + strings.Repeat("(", 10_000) + "a" + strings.Repeat(")", 10_000),
		"functions": "mute " + strings.Repeat("x:sum(", 10_000),
		"NOTs":      "mute " + strings.Repeat("!", 10_000) + "a",
		"chain":     chain(10_000, "$"),
		"doubling":  chain(1000, "$ OR $"),
		"nodes":     "mute " + strings.Repeat("'a|", MaxNodes) + "a",
		"relatives": "mute " + strings.Repeat("~rocket ", MaxNodes/2),
		"uses":      manyUses.String() + "pattern p = " + strings.Repeat("a ", 1000),
		"term":      "mute " + strings.Repeat("a", MaxTermBytes+1),
		"count":     "mute atleast(65, a)",
	} {
		if _, err := ParseProfile(text, testOptions()); !errors.Is(err, palate.ErrTooLarge) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestPatternsThatDoubleStaySmall(t *testing.T) {
	text := chain(60, "$ OR $")
	n := parse(t, text).Interests[0].Network
	if got := n.String(); got != "$p60 OR z" {
		t.Errorf("printed as %.99s", got)
	}
	if p := n.Explain([]float64{1, 0, 0}).Probability; p != 1 {
		t.Errorf("probability %v", p)
	}
	learned := n.Learn([]Mark{{Values: []float64{0, 0, 1}, Weight: 3}})
	again, err := parse(t, text).WithInterest("x", learned.String())
	if err != nil || learned == n || !sameNetwork(again.Interests[0].Network, learned) {
		t.Errorf("learned %v, %v", learned, err)
	}
	x := NewIndex(Standard)
	if x.Add(n); len(x.Match(&palate.Item{Title: "b"}, nil)) != 1 {
		t.Error("no match")
	}
}

func TestWithInterest(t *testing.T) {
	for _, c := range []struct{ before, name, query, after string }{
		{"", "x", "a", "interest x = a\n"},
		{"mute b # why\r\nmute c", "my news", "a", "mute b # why\r\nmute c\r\ninterest \"my news\" = a\r\n"},
		{"interest  X :  a OR\n b above 0.1  # why\nmute c", "x", "d", "interest  X :  d  # why\nmute c"},
		{"interest x =\n  a\n", "x", "like this", "interest x =\n  like this\n"},
		{"interest x =\na\n", "x", "like this", "interest x = like this\n"},
		{"interest nasa # why", "nasa", "esa", "interest nasa = esa # why"},
		{"pattern p = a\n", "", "$p # why\n b", "pattern p = a\ninterest = $p b\n"},
		{"", "x", "'80s\nOR players'", `interest x = "'80s" OR players'` + "\n"},
		{"", "x = a\nmute b", "c", `interest "x = a\nmute b" = c` + "\n"},
	} {
		if got, err := parse(t, c.before).WithInterest(c.name, c.query); err != nil || got.String() != c.after {
			t.Errorf("got %q, %v; want %q", got, err, c.after)
		}
	}
	for _, m := range []mistake{{"a\nmute b", "2:1", "one expression"}, {"a OR", "1:3", "nothing follows"}, {"(a", "1:1", "never closed"}, {"a $q", "1:3", "no pattern"}} {
		_, err := parse(t, "interest x = a\nmute b").WithInterest("x", m.text)
		m.check(t, err)
	}
}

func TestMerge(t *testing.T) {
	ours := parse(t, "# Ours\ninterest x = a # kept\nlike b\nmute c\nweight genre 1")
	theirs := parse(t, "dislike B 0.1\n\n# New\nmute d # too\nmute c\n  interest X: e OR\n    f\n# End\n")
	want := "# Ours\ninterest X: e OR f # kept\ndislike B 0.1\nmute c\nweight genre 1\n\n# New\nmute d # too\n# End\n"
	if got, err := ours.Merge(theirs.String()); err != nil || got.String() != want {
		t.Errorf("got %q, %v", got, err)
	}
}

func FuzzParseProfile(f *testing.F) {
	f.Add(untidyProfile)
	f.Add(chain(3, "$ $^0.5"))
	for _, m := range mistakenProfiles() {
		f.Add(m.text)
	}
	f.Fuzz(checkProfile)
}

// checkProfile holds any text to what is promised of a profile.
func checkProfile(t *testing.T, text string) {
	t.Helper()
	p, err := ParseProfile(text, testOptions())
	if err != nil {
		checkError(t, err)
		return
	}
	for _, r := range append(p.Mutes, p.Interests...) {
		if r.explodes() {
			continue
		}
		if again := compile(t, r.String()); again.String() != r.String() {
			t.Fatalf("%v became %v", r, again)
		}
	}
	if same, err := p.Merge(text); err != nil || same.String() != text {
		t.Fatalf("merged with itself it is %q, %v", same, err)
	}
	base := parse(t, "interest x = (a)# why\n like a\nmute b\nweight genre 1")
	for _, pair := range [][2]*Profile{{base, p}, {p, base}} {
		once, err := pair[0].Merge(pair[1].String())
		if err != nil {
			t.Fatal(err)
		}
		if twice, err := once.Merge(pair[1].String()); err != nil || twice.String() != once.String() {
			t.Fatalf("merged once it is %q, and twice %q, %v", once, twice, err)
		}
	}
}

// Random pieces of syntax reach corners that a short run of the fuzzer does not.
func TestJumbledSyntax(t *testing.T) {
	pieces := append(strings.Fields(`a b x 5 0.6 0,5 50% OR AND not above ( ) , ^ : ： = < != - + ~ # " ' “ & | \ // .
		$p @content sum( when( about( atleast(2, title rocket 信 like`),
		" ", "\n", "\n  ", "\r\n", byteOrderMark, "\ninterest ", "\nmute ", "\nlike ", "\nweight ", "\npattern p = ")
	r := seeded()
	for range 30_000 {
		var text strings.Builder
		for range 1 + r.IntN(9) {
			text.WriteString(pick(r, pieces...) + pick(r, "", " "))
		}
		checkExpression(t, text.String())
		checkProfile(t, pick(r, "interest ", "interest x", "mute ", "like ", "pattern p", "weight ")+text.String())
	}
}

func TestMergedStatementsMayUseThePatternsThere(t *testing.T) {
	merged, err := parse(t, "pattern p = a OR b\n").Merge("interest x = $p AND c")
	if err != nil || len(merged.Interests[0].Inputs()) != 3 {
		t.Errorf("got %v, %v", merged, err)
	}
}

func TestWhatWouldSilentlyMissOrBeSlowIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"mute a; b": "OR", "mute 股票；基金": "OR", "mute 债券 或 手机": "write OR",
		strings.Repeat("mute @content OR a OR b\n", 200): "too many operands",
	} {
		if _, err := ParseProfile(text, Options{Scorers: []string{"content"}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30s: got %v", text, err)
		}
	}
}
