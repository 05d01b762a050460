package sift

import (
	"strings"

	"github.com/palate/palate/interest"
	"github.com/palate/palate/internal/index"
)

// An Interest is one that a person wrote, with what their marks have made of it.
// Learning only narrows: it has a say on the items that the written network delivers.
type Interest struct {
	interest.Rule
	*Table
	Learned *interest.Network // the written one, if nothing was learned
}

// NewInterest evaluates and fits an interest.
func NewInterest(x *index.Index, rule interest.Rule, history index.History, opinion Opinion) *Interest {
	table := NewTable(x, rule.Network, opinion)
	return &Interest{rule, table, table.Learn(rule.Network, history)}
}

// Deciding returns the network that has the last word on some values.
func (in *Interest) Deciding(values []float64) *interest.Network {
	if in.Learned != in.Network && in.Probability(values) > in.Threshold() {
		return in.Learned
	}
	return in.Network
}

// Decide returns the probability for some values, and whether they are delivered.
func (in *Interest) Decide(values []float64) (probability float64, delivered bool) {
	deciding := in.Deciding(values)
	probability = deciding.Probability(values)
	return probability, probability > deciding.Threshold()
}

// Sweep is [Table.Each] with what [Interest.Decide] says.
func (in *Interest) Sweep(visit func(item int32, probability float64, delivered bool)) {
	in.Each(in.Network, func(item int32, probability float64) {
		delivered := probability > in.Threshold()
		if delivered && in.Learned != in.Network {
			probability, delivered = in.Decide(in.Values(item))
		}
		visit(item, probability, delivered)
	})
}

// Mute visits each item that one of a profile's mutes holds back, perhaps more than once.
func Mute(x *index.Index, mutes []interest.Rule, opinion Opinion, visit func(item int32, by *interest.Rule)) {
	for n := range mutes {
		rule := &mutes[n]
		for _, item := range NewTable(x, rule.Network, opinion).Passing(rule.Network) {
			visit(item, rule)
		}
	}
}

// Cause names the inputs that speak for some values, or returns nil.
func Cause(n *interest.Network, values []float64) (texts []string) {
	const named = 3
	supporting := n.Supporting()
	for k, in := range n.Inputs() {
		telling := values[k] > 0.5 || values[k] > 0 && in.Kind != interest.Scorer
		if supporting[k] && telling && len(texts) < named {
			texts = append(texts, in.Text)
		}
	}
	return texts
}

// Fits words a match, as in "fits your interest space (nasa, rocket)".
func Fits(name string, causes []string) string {
	text := "fits your interest"
	if name != "" {
		text += " " + name
	}
	if len(causes) > 1 || len(causes) == 1 && causes[0] != name {
		text += " (" + strings.Join(causes, ", ") + ")"
	}
	return text
}

// IsNamed reports whether an interest has a name of its own, and is not called by its expression.
func IsNamed(rule interest.Rule) bool {
	return rule.Name != strings.Join(strings.Fields(rule.Expression), " ") || strings.Count(rule.Source, rule.Name) > 1
}
