package interest

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// patterns are the definitions of a profile, by folded name.
type patterns map[string]draft

// A patternUse is one "$name" in the source.
type patternUse struct {
	name   string
	offset int
}

const tooDeep = "operators and patterns nest too deeply"

// checkUses reports the first use of a pattern that is not defined.
func (p *parser) checkUses(d draft, defined patterns) {
	for _, use := range d.uses {
		if _, ok := defined[fold(use.name)]; !ok && p.err == nil {
			fallback := "define it in a profile with pattern " + brief(use.name) + " = …, or put it in quotes if it is a word"
			p.fail(use.offset, "there is no pattern $"+brief(use.name),
				didYouMean("$", use.name, slices.Sorted(maps.Keys(defined)), fallback))
		}
	}
}

// checkCycles follows the uses in d, which was reached by way of path. It passes
// over the patterns in cleared, and adds to them.
func (p *parser) checkCycles(d draft, defined patterns, path []string, cleared map[string]bool) {
	for _, use := range d.uses {
		name := fold(use.name)
		switch from := slices.Index(path, name); {
		case p.err != nil || cleared[name]:
		case from >= 0:
			cycle := "$" + strings.Join(path[from:], " uses $") + " uses $" + name
			p.fail(use.offset, "a pattern cannot depend on itself: "+cycle, "remove one of these uses")
		case len(path) > MaxDepth:
			p.exceed(use.offset, tooDeep, MaxDepth)
		default:
			p.checkCycles(defined[name], defined, append(path, name), cleared)
			cleared[name] = true
		}
	}
}

// finish fills in the patterns of a draft, which must have no cycles, and checks
// the network as a whole.
func (p *parser) finish(d draft, defined patterns) *Network {
	if p.checkUses(d, defined); p.err != nil {
		return nil
	}
	n := d.network
	if len(d.uses) > 0 {
		l := linker{newBuilder(len(n.inputs) + 1), defined, map[string]int32{}}
		l.copy(n)
		l.network.threshold = n.threshold
		p.spend(d.start, len(l.network.nodes)-len(n.nodes))
		n = l.network
	}
	if len(n.nodes) > MaxDepth && n.height() > MaxDepth {
		p.exceed(d.start, tooDeep, MaxDepth)
	}
	if slices.ContainsFunc(n.inputs, func(in Input) bool { return in.Kind == Scorer }) {
		if p.asking += len(n.edges); p.asking > MaxAskingOperands {
			p.exceed(d.start, "the expressions that ask a @scorer have too many operands", MaxAskingOperands)
		}
	}
	if most := settle(n.reach().high); most <= n.threshold {
		p.fail(d.start, fmt.Sprintf("this can never match: it reaches %.4g at most, and must be above %s", most, formatNumber(n.threshold)),
			`raise a strength, or end it with a lower "above"`)
	}
	return n
}

// height returns the number of edges on the longest path to the root.
func (c *circuit) height() int {
	heights := make([]int, len(c.nodes))
	for i, n := range c.nodes {
		for _, e := range c.parents(n) {
			heights[i] = max(heights[i], heights[e.parent]+1)
		}
	}
	return heights[c.root()]
}

// A linker joins a draft and the patterns that it uses into one network. It
// copies each pattern once, however often it is used.
type linker struct {
	builder
	defined patterns
	copied  map[string]int32
}

// copy returns the place of the copy's root.
func (l *linker) copy(from *Network) int32 {
	places := make([]int32, len(from.nodes))
	for i, n := range from.nodes {
		switch label := from.labels[i]; n.op {
		case opInput:
			in := from.inputs[n.argument]
			in.Text = label
			places[i] = l.addInput(&in)
		case opPattern:
			places[i] = l.pattern(label)
		default:
			parents := slices.Clone(from.parents(n))
			for j, e := range parents {
				parents[j].parent = places[e.parent]
			}
			places[i] = l.addNode(n.op, n.argument, label, parents...)
		}
	}
	return places[from.root()]
}

func (l *linker) pattern(label string) int32 {
	name := fold(label[len("$"):])
	place, ok := l.copied[name]
	if !ok {
		place = l.addNode(opPattern, 0, label, edge{l.copy(l.defined[name].network), 1})
		l.copied[name] = place
	}
	return place
}
