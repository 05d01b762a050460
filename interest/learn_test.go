package interest

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/palate/palate"
)

func valuesOf(n *Network, text string) []float64 {
	return n.Values(NewDocument(&palate.Item{Text: text}, Standard), nil)
}

// marksOn reads marks such as "+a b" for a like of an item with those words.
func marksOn(n *Network, counts map[string]int) []Mark {
	var marks []Mark
	for mark, count := range counts {
		marks = append(marks, slices.Repeat([]Mark{{Values: valuesOf(n, mark[1:]), Liked: mark[0] == '+'}}, count)...)
	}
	return marks
}

func TestLearn(t *testing.T) {
	type marks = map[string]int
	for _, c := range []struct {
		name, expression string
		marks            marks
		kept, dropped    string // items; nothing may change if none is dropped
	}{
		{"no marks", "a OR b", nil, "", ""},
		{"likes alone", "a OR b^0.6", marks{"+a": 50}, "", ""},
		{"a stray dislike", "a OR b^0.51", marks{"-b": 1, "+a": 9}, "", ""},
		{"scattered dislikes", "a OR b OR c", marks{"-a": 1, "-b": 1, "-c": 1}, "", ""},
		{"outweighed dislikes", "a OR b", marks{"-b": 4, "+b": 6, "+a": 5}, "", ""},
		{"nothing to tell apart", "a AND b", marks{"-a b": 50}, "", ""},
		{"a lone word", "a", marks{"-a": 50}, "", ""},
		{"all disliked", "a OR b", marks{"-a": 9, "-b": 9, "-a b": 9}, "a b", "a,b"},
		{"items never delivered", "a OR b", marks{"-c": 9}, "", ""},
		{"three dislikes", "a OR b", marks{"-b": 3}, "a,a b", "b"},
		{"among many likes", "a OR b", marks{"-b": 3, "+a": 200, "+a b": 50}, "a,a b", "b"},
		{"beside a poor word", "a OR b", marks{"-b": 3, "+a": 30, "-a": 70}, "a", "b"},
		{"beside a stray", "a OR b OR c^0.6", marks{"-b": 3, "-c": 1}, "a,c", "b"},
		{"a low threshold", "a OR b OR c^0.2 above 0.1", marks{"-b": 3}, "a,c", "b"},
		{"no threshold", "a OR b above 0", marks{"-b": 3}, "a", "b"},
		{"a high threshold", "a OR b above 0.9", marks{"-b": 3}, "a", "b"},
		{"nested", "((a OR b) OR c) AND d -e", marks{"-b d": 3}, "a d,c d", "b d"},
		{"nested beside a weak word", "(a^0.6 OR b) d OR c", marks{"-b d": 3}, "a d,c", "b d"},
		{"a whole branch", "(a AND b) OR c", marks{"-a b": 3}, "c", "a b"},
		{"a pattern", "$p AND c\npattern p = a OR b", marks{"-b c": 3}, "a c", "b c"},
		{"both needed", "a OR b", marks{"+a b": 3, "-a": 3, "-b": 3}, "a b", "a,b"},
		{"both needed, from few", "a OR b", marks{"+a b": 2, "-a": 2, "-b": 2}, "a b", "a,b"},
		{"both needed, from many likes", "a OR b", marks{"+a b": 100, "-a": 3, "-b": 3}, "a b", "a,b"},
		{"a sum", "sum(a, b, c)", marks{"-a b": 3, "+a c": 2, "+b c": 2}, "a c,b c", "a b"},
		{"a count", "atleast(2, a, b, c)", marks{"-a b": 4, "+b c": 2}, "b c,a b c", "a b"},
		{"a weight in the item", "about(a) above 0.3", marks{"-a x x x x": 3, "+a a x": 2}, "a a x", "a x x x x"},
	} {
		t.Run(c.name, func(t *testing.T) {
			n := parse(t, "interest x = "+c.expression).Interests[0].Network
			learned := n.Learn(marksOn(n, c.marks))
			t.Log(learned)
			if (learned == n) != (c.dropped == "") {
				t.Fatalf("learned %v", learned)
			}
			for items, want := range map[string]bool{c.kept: true, c.dropped: false} {
				for item := range strings.SplitSeq(items, ",") {
					if item != "" && learned.Probability(valuesOf(n, item)) > learned.Threshold() != want {
						t.Errorf("%v delivers %q: want %v", learned, item, want)
					}
				}
			}
		})
	}
}

func f1(n *Network, marks []Mark) float64 {
	var hits, errors float64
	for _, m := range marks {
		switch delivered := n.Probability(m.Values) > n.Threshold(); {
		case delivered != m.Liked:
			errors++
		case delivered:
			hits++
		}
	}
	return 2 * hits / (2*hits + errors)
}

func TestWhatIsLearnedIsPrintedAndRaisesF1(t *testing.T) {
	r, changed := seeded(), 0
	for range 1000 {
		n := randomNetwork(r, everyKindOfTerm())
		var marks []Mark
		for range 40 {
			if values := randomValues(r, n); n.Probability(values) > n.Threshold() {
				marks = append(marks, Mark{Values: values, Liked: r.Float64() < values[0]})
			}
		}
		written, learned := n.String(), n.Learn(marks)
		if learned == n {
			continue
		}
		changed++
		slices.Reverse(marks)
		if !sameNetwork(learned, compile(t, learned.String())) || !sameNetwork(learned, n.Learn(marks)) || n.String() != written {
			t.Fatalf("%s learned %v, which is not reproduced", written, learned)
		}
		if before, after := f1(n, marks), f1(learned, marks); after <= before && before > 0 {
			t.Fatalf("%v learned %v, and F1 went from %v to %v", n, learned, before, after)
		}
	}
	if changed < 100 {
		t.Errorf("only %d networks changed", changed)
	}
}

func TestGradientEqualsFiniteDifferences(t *testing.T) {
	const step, closeEnough = 1e-5, 1e-5
	r := seeded()
	for range 500 {
		n := randomNetwork(r, everyKindOfTerm())
		if shared, err := ParseProfile("interest x = $p^0.7 OR sum(b, NOT $p) above 0\npattern p = "+strings.Split(n.String(), " above ")[0], testOptions()); err == nil {
			n = pick(r, n, shared.Interests[0].Network)
		}
		values, p, g := randomValues(r, n), make([]float64, len(n.nodes)), newGradient(&n.circuit)
		n.evaluate(values, p)
		g.add(p, 1)
		for _, parameter := range n.parameters() {
			at := func(strength float64) float64 {
				n.edges[parameter.edge].strength = strength
				return n.Probability(values)
			}
			want := (at(parameter.written-step) - at(parameter.written)) / -step
			if got := g.byStrength[parameter.edge]; math.Abs(got-want) > closeEnough*(1+20*math.Abs(want)) {
				t.Fatalf("%v at %v: edge %d has derivative %v, want %v", n, values, parameter.edge, got, want)
			}
		}
	}
}

func BenchmarkLearn(b *testing.B) {
	n := compile(b, "(a OR b OR c) AND NOT d")
	marks := marksOn(n, map[string]int{"+a": 10, "-a": 2, "-b": 5, "+a b": 3, "+c": 4, "-c": 1})
	b.ReportAllocs()
	for b.Loop() {
		n.Learn(marks)
	}
}
