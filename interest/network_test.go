package interest

import (
	"math"
	"math/bits"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// table returns the chance that a node is true when just the parents in state are.
func (t tree) table(state uint) float64 {
	holds := func(i int) bool { return state>>i&1 == 1 }
	switch t.op {
	case "NOT":
		return float64(1 - state)
	case "when":
		if holds(0) {
			return float64(state >> 1 & 1)
		}
		return float64(state >> 2 & 1)
	case "sum":
		var held, total float64
		for i, parent := range t.parents {
			if total += parent.strength; holds(i) {
				held += parent.strength
			}
		}
		return held / total
	}
	// Each edge works with the chance of its strength, and is otherwise ignored.
	return enumerate(len(t.parents), func(i int) float64 { return t.parents[i].strength }, func(working uint) float64 {
		if t.op == "OR" && state&working != 0 || t.op == "AND" && working&^state == 0 ||
			t.op == "atleast" && bits.OnesCount(state&working) >= t.count {
			return 1
		}
		return 0
	})
}

// enumerate returns the mean of f over all the outcomes of n independent events.
func enumerate(n int, chance func(int) float64, f func(outcome uint) float64) float64 {
	mean := 0.0
	for outcome := range uint(1) << n {
		weight := f(outcome)
		for i := range n {
			if outcome>>i&1 == 1 {
				weight *= chance(i)
			} else {
				weight *= 1 - chance(i)
			}
		}
		mean += weight
	}
	return mean
}

func (t tree) bruteForce(values map[string]float64) float64 {
	if t.parents == nil {
		return values[t.op]
	}
	var chances []float64
	for _, parent := range t.parents {
		chances = append(chances, parent.bruteForce(values))
	}
	return enumerate(len(chances), func(i int) float64 { return chances[i] }, t.table)
}

func TestNetworksEqualTheirFullTables(t *testing.T) {
	r := seeded()
	for range 2000 {
		tree := randomTree(r, 3, []string{"a", "b", "c", "d", "@content"})
		n := compile(t, tree.String()+" above 0")
		values, byText := randomValues(r, n), map[string]float64{}
		for i, in := range n.Inputs() {
			byText[in.Text] = values[i]
		}
		got, want := n.Probability(values), tree.bruteForce(byText)
		if math.Abs(got-want) > tolerance || n.Explain(values).Probability != got {
			t.Fatalf("%v at %v is %v, explained as %v; want %v", tree, byText, got, n.Explain(values).Probability, want)
		}
	}
}

func sameNetwork(a, b *Network) bool {
	return slices.Equal(a.nodes, b.nodes) && slices.Equal(a.edges, b.edges) && a.threshold == b.threshold &&
		slices.EqualFunc(a.inputs, b.inputs, func(x, y Input) bool { return x.key() == y.key() })
}

func TestPrintingChangesNothing(t *testing.T) {
	r := seeded()
	for range 2000 {
		n := randomNetwork(r, everyKindOfTerm())
		if again := compile(t, n.String()); !sameNetwork(n, again) || again.String() != n.String() {
			t.Fatalf("%v became %v", n, again)
		}
	}
}

func TestOnlySupportingInputsRaise(t *testing.T) {
	r := seeded()
	for range 1000 {
		n := randomNetwork(r, everyKindOfTerm())
		for i, supports := range n.Supporting() {
			values := randomValues(r, n)
			before := n.Probability(values)
			if values[i] = 1; !supports && n.Probability(values) > before+tolerance {
				t.Fatalf("%s raises %v", n.Inputs()[i].Text, n)
			}
		}
	}
	got := compile(t, "a -b -(c -d) when(e, f, g)").Supporting()
	if want := []bool{true, false, false, true, true, true, true}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRoundingErrorDoesNotDeliver(t *testing.T) {
	n := compile(t, "sum(a^0.1, b^0.2, c^0.3)")
	if p := n.Probability([]float64{1, 1, 0}); p != 0.5 {
		t.Errorf("got %v, want exactly 0.5", p)
	}
}

func TestProbabilityDoesNotAllocate(t *testing.T) {
	n := compile(t, "sum(atleast(2, a, b, c)^2, when(a, ~rocket, NOT d))")
	values := randomValues(seeded(), n)
	if allocations := testing.AllocsPerRun(10, func() { n.Probability(values) }); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestExplainExpandsAPatternOnce(t *testing.T) {
	n := parse(t, "interest x = $p^0.8 OR NOT $p\npattern p = a^0.5").Interests[0]
	want := Node{Text: "OR", Strength: 1, Probability: 0.7, Parents: []Node{
		{Text: "$p", Strength: 0.8, Probability: 0.5, Parents: []Node{{Text: "OR", Strength: 1, Probability: 0.5, Parents: []Node{{Text: "a", Strength: 0.5, Probability: 1}}}}},
		{Text: "NOT", Strength: 1, Probability: 0.5, Parents: []Node{{Text: "$p", Strength: 1, Probability: 0.5}}},
	}}
	if diff := cmp.Diff(want, n.Explain([]float64{1})); diff != "" {
		t.Error(diff)
	}
}

func BenchmarkCompile(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		if _, err := Compile("(wheat OR maize) AND export", Options{Analyzer: Plain}); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkProbability(b *testing.B) {
	n, values := compile(b, "(a^0.8 OR b^0.5) AND NOT c"), []float64{1, 1, 0}
	for b.Loop() {
		n.Probability(values)
	}
}
