package interest

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/palate/palate"
)

const tolerance = 1e-9

// lexicon knows of rockets and of comedies.
type lexicon struct{}

func (lexicon) Related(phrase string) []Relative {
	if phrase != "rocket" {
		return nil
	}
	return []Relative{{"missile", 0.7}, {"launch vehicle", 0.9}, {"…", 1}, {"c", 0.4}}
}

func (lexicon) Narrower(attribute, value string) []string {
	if attribute != "genre" || value != "comedy" {
		return nil
	}
	return []string{"Slapstick", "satire"}
}

func testOptions() Options {
	return Options{Lexicon: lexicon{}, Scorers: []string{"content", "related"}}
}

func compile(tb testing.TB, expression string) *Network {
	tb.Helper()
	n, err := Compile(expression, testOptions())
	if err != nil {
		tb.Fatal(err)
	}
	return n
}

func parse(tb testing.TB, text string) *Profile {
	tb.Helper()
	p, err := ParseProfile(text, testOptions())
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

func seeded() *rand.Rand { return rand.New(rand.NewPCG(2002, 4)) }

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

// A tree is an expression as the tests understand it, apart from the package.
type tree struct {
	op       string // or a term, if there are no parents
	count    int
	parents  []tree
	strength float64
}

func randomTree(r *rand.Rand, depth int, terms []string) tree {
	t := tree{op: pick(r, terms...), strength: 1}
	if depth == 0 || r.IntN(5) == 0 {
		return t
	}
	t.op = pick(r, "OR", "OR", "AND", "AND", "NOT", "sum", "atleast", "when")
	size := map[string]int{"OR": 1 + r.IntN(4), "AND": 2 + r.IntN(2), "NOT": 1, "sum": 1 + r.IntN(4), "atleast": 1 + r.IntN(4), "when": 2 + r.IntN(2)}[t.op]
	t.count = 1 + r.IntN(size)
	for range size {
		parent := randomTree(r, depth-1, terms)
		switch t.op {
		case "sum":
			parent.strength = pick(r, 1, 0.1, 0.2, 3)
		case "OR", "AND", "atleast":
			parent.strength = pick(r, 1, 1, 1, 0.9, 0.6, 0.5, 0.3)
		}
		t.parents = append(t.parents, parent)
	}
	return t
}

func (t tree) String() string {
	var parts []string
	for _, parent := range t.parents {
		part := "(" + parent.String() + ")"
		if parent.strength != 1 {
			part += fmt.Sprint("^", parent.strength)
		}
		parts = append(parts, part)
	}
	switch t.op {
	case "OR", "AND":
		return strings.Join(parts, " "+t.op+" ")
	case "NOT":
		return "NOT " + parts[0]
	case "atleast":
		return fmt.Sprintf("atleast(%d, %s)", t.count, strings.Join(parts, ", "))
	case "sum", "when":
		return t.op + "(" + strings.Join(parts, ", ") + ")"
	}
	return t.op
}

func everyKindOfTerm() []string {
	return []string{
		"b", "c", "d", "e", "the", `"b c"`, `"c d e"`, "title:b", "text:c", "about(b)", "about(c d)", "~rocket", "信息", `"信 息"`,
		"genre:comedy", "genre:drama", "price < 10", "price >= 5", "price != 5", "price:5", "price:2020", "id:7", "minutes > 1",
		"published:2020", "published:2020-06-01", "published < 2020-06", "@content", "@related",
	}
}

// randomNetwork passes over the expressions that can never match.
func randomNetwork(r *rand.Rand, terms []string) *Network {
	for {
		expression := fmt.Sprint(randomTree(r, r.IntN(4), terms), " above ", pick(r, 0.5, 0.5, 0.5, 0, 0.3, 0.6, 0.9))
		if n, err := Compile(expression, testOptions()); err == nil {
			return n
		} else if !strings.Contains(err.Error(), "can never match: it reaches") {
			panic(err)
		}
	}
}

func randomItem(r *rand.Rand) *palate.Item {
	words := func(most int) string {
		var s strings.Builder
		for range r.IntN(most + 1) {
			s.WriteString(pick(r, "b ", "c ", "d ", "e, ", "the ", "x ", "missile ", "launch vehicle ", "信", "息", " "))
		}
		return s.String()
	}
	item := &palate.Item{ID: pick(r, "7", "007"), Title: words(3), Text: words(8), Duration: pick(r, 0.0, 60, 600), Attrs: palate.Attrs{}}
	for range r.IntN(4) {
		name := pick(r, "Genre", "price", "published")
		item.Attrs[name] = append(item.Attrs[name], pick(r, "Comedy", "satire", "drama", "5.0", "$12", "2020", "2020-06-01", "2020-05-31T10:00:00Z", "b c"))
	}
	return item
}

func randomValues(r *rand.Rand, n *Network) []float64 {
	values := make([]float64, len(n.Inputs()))
	for i := range values {
		values[i] = pick(r, 0, 1, r.Float64())
	}
	return values
}
