package rank

import (
	"cmp"
	"math"
	"slices"

	"github.com/palate/palate"
	"github.com/palate/palate/internal/index"
	"github.com/palate/palate/internal/scorer"
	"github.com/palate/palate/internal/sift"
)

// A part is a scorer's part, as it counts in the blend.
type part struct {
	scorer.Part
	scorer string
}

// partsOf returns the parts of the blended score of each of some items.
func (l Lister) partsOf(p scorer.Person, terms []term, items []int32) [][]part {
	all := make([][]part, len(items))
	for _, t := range terms {
		name := t.scorer.Name()
		for n, parts := range t.scorer.Explain(p, items) {
			factor := t.factors[l.blend.bands.of(items[n])]
			if factor == 0 {
				continue
			}
			all[n] = slices.Grow(all[n], len(parts))
			for _, own := range parts {
				own.Amount *= factor
				all[n] = append(all[n], part{own, name})
			}
		}
	}
	return all
}

// Explain takes apart the score that [Lister.List] gives an item.
func (l Lister) Explain(p scorer.Person, item int32, cut Cut) palate.Explanation {
	x := l.blend.Index
	if excluded := cut.exclusion(x, p, item); excluded != "" {
		return palate.Explanation{Recommendation: palate.Recommendation{ID: x.Items.ID(item), Title: x.Title(item)}, Excluded: excluded}
	}

	w := l.blend.borrow()
	defer l.blend.workspaces.Put(w)
	terms := l.total(p, w)
	parts := l.partsOf(p, terms, []int32{item})[0]
	e := palate.Explanation{Recommendation: l.recommendation(item, w)}
	e.Reason = l.reason(p, parts, make([]float32, len(p.History)))
	for _, part := range parts {
		described := palate.Part{Scorer: part.scorer, Text: part.Note, Amount: float64(part.Amount)}
		if part.Subject != "" {
			described.Text += " " + part.Subject
		}
		if part.Past != index.None {
			past := p.History[part.Past]
			described.Item = x.Items.ID(past.Item)
			described.Text += " " + x.Title(past.Item) + ", which you " + verb(past)
		}
		e.Parts = append(e.Parts, described)
	}
	for _, t := range terms {
		if leveller, ok := t.scorer.(scorer.Leveller); ok {
			e.Levels = leveller.Levels(p, item)
		}
		if t.scorer.Name() == "rules" {
			e.Verdicts = verdicts(p.Interests(x), item)
		}
	}
	slices.SortStableFunc(e.Parts, func(a, b palate.Part) int { return cmp.Compare(math.Abs(b.Amount), math.Abs(a.Amount)) })
	return e
}

func verdicts(interests []*sift.Interest, item int32) (all []palate.Verdict) {
	for _, in := range interests {
		values := in.Values(item)
		deciding := in.Deciding(values)
		all = append(all, palate.Verdict{
			Interest: in.Name, Line: in.Line, Learned: deciding != in.Network, Threshold: deciding.Threshold(), Network: deciding.Explain(values),
		})
	}
	return all
}

func (l Lister) reasons(p scorer.Person, terms []term, items []int32) []string {
	// A long list is explained in runs, which bounds the parts that are held at once.
	const run = 512
	reasons := make([]string, 0, len(items))
	byPast := make([]float32, len(p.History))
	for some := range slices.Chunk(items, run) {
		for _, parts := range l.partsOf(p, terms, some) {
			reasons = append(reasons, l.reason(p, parts, byPast))
		}
	}
	return reasons
}

// secondCause is the least share of the first cause at which a second is named.
const secondCause = 0.25

// reason names, as a person would, what does most to make a score. It works in
// byPast, which has a zero for each place in the history, and leaves it so.
func (l Lister) reason(p scorer.Person, parts []part, byPast []float32) string {
	var total float32
	for _, part := range parts {
		if !part.Base {
			total += part.Amount
		}
	}
	// A score below zero is explained by what pulls it down.
	sign, lead := float32(1), "because "
	if total < 0 {
		sign, lead = -1, "held back because "
	}
	var general, written scorer.Part
	var personal float32
	var words wording
	for _, part := range parts {
		part.Amount *= sign
		switch {
		case part.Base:
		case part.Stated:
			if part.Amount > written.Amount {
				written = part.Part
			}
		case part.Subject != "":
			words.add(part.Part)
		case part.Past != index.None && sign*p.History[part.Past].Strength > 0:
			byPast[part.Past] += part.Amount
			personal += max(part.Amount, 0)
		case part.Past == index.None && part.Amount > general.Amount:
			general = part.Part
		}
	}
	first, second := mainCauses(parts, byPast)
	switch {
	case written.Amount > secondCause*sign*total:
		return lead + "it " + written.Note
	case first.Amount > 0 && personal >= max(general.Amount, secondCause*words.total):
		if words.total >= 2*secondCause*personal {
			return lead + l.deeds(p, first, second) + ", and " + words.naming(1)
		}
		return lead + l.deeds(p, first, second)
	case words.total > general.Amount:
		return lead + words.String()
	case general.Amount > 0:
		return lead + "it " + general.Note
	case total < 0:
		return lead + "it seldom goes with what you like"
	}
	return "nothing speaks for it yet"
}

// mainCauses returns the two largest sums in byPast, and clears it.
func mainCauses(parts []part, byPast []float32) (first, second scorer.Part) {
	for _, part := range parts {
		if part.Past == index.None {
			continue
		}
		cause := scorer.Part{Past: part.Past, Amount: byPast[part.Past]}
		byPast[part.Past] = 0
		if cause.Amount > first.Amount {
			first, second = cause, first
		} else if cause.Amount > second.Amount {
			second = cause
		}
	}
	return first, second
}

// deeds words one or two causes, as in "you liked Alien and Blade Runner".
func (l Lister) deeds(p scorer.Person, first, second scorer.Part) string {
	main := p.History[first.Past]
	sentence := "you " + verb(main) + " " + l.blend.Index.Title(main.Item)
	if second.Amount < secondCause*first.Amount {
		return sentence
	}
	other, joint := p.History[second.Past], " and "
	if verb(other) != verb(main) {
		joint += verb(other) + " "
	}
	return sentence + joint + l.blend.Index.Title(other.Item)
}

// verb says what a person did with an item, in the past tense.
func verb(e index.Entry) string {
	if e.Time == index.JustNow {
		return "picked"
	}
	switch e.Kind() {
	case palate.View:
		return "viewed"
	case palate.Click:
		return "opened"
	case palate.Cart:
		return "chose"
	case palate.Purchase:
		return "bought"
	case palate.Watch:
		return "watched"
	case palate.Dismiss:
		return "dismissed"
	}
	switch { // a like, a dislike or a rating
	case e.Strength < 0:
		return "disliked"
	case e.Wanted():
		return "liked"
	case e.Strength > 0:
		return "quite liked"
	}
	return "rated"
}
