// Package advise helps a person write their profile. It tries a draft on the stored
// items, says what has been learned, and proposes words.
package advise

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/palate/palate"
	"github.com/palate/palate/interest"
	"github.com/palate/palate/internal/feature"
	"github.com/palate/palate/internal/index"
	"github.com/palate/palate/internal/linalg"
	"github.com/palate/palate/internal/scorer"
	"github.com/palate/palate/internal/scorer/content"
	"github.com/palate/palate/internal/sift"
)

// An Adviser looks at the stored items with one person's eyes.
type Adviser struct {
	index  *index.Index
	person scorer.Person
	marks  []float32 // the strength of the person's entry for each item
	barred []bool    // by item: it is muted, hidden or deleted
}

// New returns the Adviser for a person who has a profile, be it empty.
func New(x *index.Index, p scorer.Person) *Adviser {
	a := &Adviser{index: x, person: p, marks: make([]float32, x.Items.Len()), barred: make([]bool, x.Items.Len())}
	for _, entry := range p.History {
		a.marks[entry.Item] = entry.Strength
	}
	for _, item := range x.Restricted() {
		a.barred[item] = x.Withdrawn(item) // one that has ended would have been delivered in its time
	}
	sift.Mute(x, p.Mutes(), p.Opinion, func(item int32, _ *interest.Rule) { a.barred[item] = true })
	return a
}

func (a *Adviser) count(y *palate.Yield, item int32) {
	y.Items++
	if a.marks[item] > 0 {
		y.Liked++
	} else if a.marks[item] < 0 {
		y.Disliked++
	}
}

// Try returns what each interest would have delivered, with at most n of the items.
func (a *Adviser) Try(n int) (trials []palate.Trial) {
	for _, in := range a.person.Interests(a.index) {
		trial := palate.Trial{Interest: in.Name, Best: []palate.Recommendation{}}
		var delivered linalg.Vector
		in.Each(in.Network, func(item int32, probability float64) {
			if probability <= in.Threshold() || a.barred[item] {
				return
			}
			a.count(&trial.Written, item)
			if probability, stands := in.Decide(in.Values(item)); stands {
				a.count(&trial.Delivered, item)
				delivered.Append(item, float32(probability))
			}
		})
		for _, place := range new(linalg.Selector).Top(delivered.Values, n) {
			item := delivered.Index[place]
			values := in.Values(item)
			probability, _ := in.Decide(values)
			trial.Best = append(trial.Best, palate.Recommendation{
				ID: a.index.Items.ID(item), Title: a.index.Title(item), Score: probability,
				Reason: "because it " + sift.Fits(in.Name, sift.Cause(in.Network, values)),
			})
		}
		trials = append(trials, trial)
	}
	return trials
}

// Learned writes, in the profile language, what the person's events say: their
// interests as their marks have narrowed them, and their strongest tastes.
func (a *Adviser) Learned() string {
	var text strings.Builder
	for _, in := range a.person.Interests(a.index) {
		switch {
		case in.Learned == in.Network:
		case sift.IsNamed(in.Rule):
			fmt.Fprintf(&text, "interest %s = %s\n", in.Name, in.Learned)
		default:
			fmt.Fprintf(&text, "interest %s\n", in.Learned)
		}
	}
	tastes := content.New(a.index.Content).Tastes(a.person)
	if len(tastes.Values) == 0 {
		return text.String()
	}
	reach := max(slices.Max(tastes.Values), -slices.Min(tastes.Values))
	a.writeTastes(&text, "like", a.recurring(tastes, 1), reach, 8)
	a.writeTastes(&text, "dislike", a.recurring(tastes, -1), reach, 4)
	return text.String()
}

// recurring returns the weights, times a sign, of the features that are in enough of
// the person's items of that sign to be a taste and not an accident.
func (a *Adviser) recurring(tastes linalg.Vector, sign float32) (kept linalg.Vector) {
	having, items := map[int32]int{}, 0
	for _, entry := range a.person.History {
		if sign*entry.Strength > 0 {
			items++
			for _, f := range a.index.Content.Row(entry.Item).Index {
				having[f]++
			}
		}
	}
	for n, f := range tastes.Index {
		if having[f] >= min(1+items/3, 3) {
			kept.Append(f, sign*tastes.Values[n])
		}
	}
	return kept
}

func (a *Adviser) writeTastes(text *strings.Builder, verb string, tastes linalg.Vector, reach float32, most int) {
	const strongest, faintest = 0.5, 0.05
	var written []string
	for _, place := range new(linalg.Selector).Top(tastes.Values, 8*most) {
		degree := strongest * tastes.Values[place] / reach
		if !(degree >= faintest) || len(written) == most {
			return
		}
		if term, words := a.termOf(tastes.Index[place]); term != "" && !overlaps(written, words) {
			written = append(written, words)
			fmt.Fprintf(text, "%s %s %.2f\n", verb, term, degree)
		}
	}
}

// overlaps reports whether some words have one in common with any that are written.
func overlaps(written []string, words string) bool {
	return slices.ContainsFunc(written, func(other string) bool {
		return slices.ContainsFunc(strings.Fields(other), func(word string) bool { return slices.Contains(strings.Fields(words), word) })
	})
}

// termOf returns a feature in the profile language, and its folded words. It returns
// nothing for one that says little by itself, or that no other item shares.
func (a *Adviser) termOf(f int32) (term, words string) {
	c := a.index.Content
	if kind := c.Kind(f); kind == feature.Character || kind == feature.Number || kind == feature.Range || c.IsMinor(f) {
		return "", ""
	}
	attribute, words := c.Words(f)
	if words == "" {
		return "", ""
	}
	if term = interest.Quote(words); attribute != "" {
		term = interest.QuoteValue(attribute, words)
	}
	if _, err := interest.Compile(term, interest.Options{}); err != nil {
		return "", ""
	}
	return term, strings.ToLower(words)
}

// Draft returns the query of an interest in items like some examples: a weighted sum
// of their most telling words, with a threshold that each example passes.
func (a *Adviser) Draft(examples []int32) (query string, err error) {
	const mostTerms = 10
	c, sums := a.index.Content, linalg.NewAccumulator(a.index.Content.Features())
	having := map[int32]float32{}
	for _, item := range examples {
		sums.Add(1, c.Row(item))
		for _, f := range c.Row(item).Index {
			having[f]++
		}
	}
	weights := sums.Drain()
	for n, f := range weights.Index {
		weights.Values[n] *= having[f] // what the examples share says most
	}
	var operands, written []string
	var greatest float32
	for _, place := range new(linalg.Selector).Top(weights.Values, 8*mostTerms) {
		if term, words := a.termOf(weights.Index[place]); term != "" && len(operands) < mostTerms && !overlaps(written, words) {
			greatest = cmp.Or(greatest, weights.Values[place])
			operands = append(operands, fmt.Sprintf("%s^%.0f", term, max(1, 9*weights.Values[place]/greatest)))
			written = append(written, words)
		}
	}
	if len(operands) == 0 {
		return "", palate.Errorf(palate.ErrInvalid, "the examples share no word or attribute with any other item")
	}
	return a.withThreshold("sum("+strings.Join(operands, ", ")+")", examples)
}

func (a *Adviser) withThreshold(expression string, examples []int32) (string, error) {
	const lowest, highest, margin = 0.1, 0.4, 0.6 // the words were picked for the examples, which flatters them
	network, err := interest.Compile(expression, interest.Options{})
	if err != nil {
		return "", err
	}
	table, threshold := sift.NewTable(a.index, network, nil), highest
	for _, item := range examples {
		threshold = min(threshold, margin*network.Probability(table.Values(item)))
	}
	return fmt.Sprintf("%s above %.2f", expression, max(threshold, lowest)), nil
}
