package advise

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/palate/palate"
	"github.com/palate/palate/interest"
	"github.com/palate/palate/internal/sift"
)

// mostOfEach bounds the terms to add, and those to exclude, for one interest.
const mostOfEach = 3

// Suggest returns edits for each of the person's interests. Those of one interest
// build on each other.
func (a *Adviser) Suggest() (suggestions []palate.Suggestion) {
	interests := a.person.Interests(a.index)
	drafts := make([]*draft, len(interests))
	for n, in := range interests {
		drafts[n] = &draft{Adviser: a, name: in.Name, narrowed: in.Learned != in.Network, delivered: make([]bool, len(a.marks))}
		in.Each(in.Network, func(item int32, probability float64) {
			if probability > in.Threshold() && !a.barred[item] {
				drafts[n].delivered[item] = true
				a.count(&drafts[n].yield, item)
			}
		})
	}
	for _, d := range drafts {
		// A like that another interest accounts for says nothing of this one.
		missed := func(item int32) bool {
			return a.marks[item] > 0 && !slices.ContainsFunc(drafts, func(other *draft) bool { return other.delivered[item] })
		}
		switch {
		case d.yield.Items == 0:
		case d.yield.Liked == 0:
			suggestions = append(suggestions, d.edit(false, d.isDelivered, d.companionship)...)
		default:
			suggestions = append(suggestions, d.edit(false, missed, d.worthAdding)...)
		}
		disliked := func(item int32) bool { return d.delivered[item] && a.marks[item] < 0 }
		suggestions = append(suggestions, d.edit(true, disliked, d.worthExcluding)...)
	}
	return suggestions
}

// A draft is what an interest delivers as written, and as suggestions change it.
type draft struct {
	*Adviser
	name      string
	narrowed  bool // by learning
	delivered []bool
	yield     palate.Yield
}

func (d *draft) isDelivered(item int32) bool { return d.delivered[item] }

// A reach is the items that have a feature, by whether the draft delivers them.
type reach struct{ in, out palate.Yield }

// edit takes, one after another, the features of some items that a judge rates highest.
func (d *draft) edit(exclude bool, source func(item int32) bool, judge func(reach) float64) (suggestions []palate.Suggestion) {
	candidates := d.sharedFeatures(source)
	for len(suggestions) < mostOfEach {
		best, term, highest := int32(0), "", 0.0
		for _, f := range candidates {
			if worth := judge(d.reachOf(f)); worth > highest {
				if written, _ := d.termOf(f); written != "" {
					best, term, highest = f, written, worth
				}
			}
		}
		if term == "" {
			break
		}
		suggestions = append(suggestions, d.apply(term, exclude))
		candidates = slices.DeleteFunc(candidates, func(f int32) bool { return f == best })
	}
	return suggestions
}

// sharedFeatures returns, in order, the features that two or more of some items have.
func (d *draft) sharedFeatures(source func(item int32) bool) []int32 {
	const mostItems = 2000
	having, items := map[int32]int{}, 0
	for item := int32(0); int(item) < len(d.marks) && items < mostItems; item++ {
		if source(item) && !d.barred[item] {
			items++
			for _, f := range d.index.Content.Row(item).Index {
				having[f]++
			}
		}
	}
	maps.DeleteFunc(having, func(_ int32, n int) bool { return n < 2 })
	return slices.Sorted(maps.Keys(having))
}

func (d *draft) reachOf(f int32) (r reach) {
	for item := range d.index.Content.Having(f) {
		if d.delivered[item] {
			d.count(&r.in, item)
		} else if !d.barred[item] {
			d.count(&r.out, item)
		}
	}
	return r
}

// apply changes the draft by what the term itself matches.
func (d *draft) apply(term string, exclude bool) palate.Suggestion {
	s := palate.Suggestion{Interest: d.name, Exclude: exclude, Term: term}
	network, _ := interest.Compile(term, interest.Options{}) // termOf has tried it
	for _, item := range sift.Column(d.index, &network.Inputs()[0]).Index {
		if d.delivered[item] != exclude || d.barred[item] {
			continue
		}
		if d.delivered[item] = !exclude; s.Example == "" || d.marks[item] != 0 && s.Change.Liked+s.Change.Disliked == 0 {
			s.Example = d.index.Title(item)
		}
		d.count(&s.Change, item)
	}
	d.yield = palate.Yield{}
	for item, delivered := range d.delivered {
		if delivered {
			d.count(&d.yield, int32(item))
		}
	}
	return s
}

// likesExpected returns how many of so many deliveries the person would have liked.
// People judge few items, so a term is measured by this, and not by its dislikes alone.
func (d *draft) likesExpected(items int) float64 {
	return float64(items) * float64(d.yield.Liked) / float64(max(d.yield.Items, 1))
}

// The numbers in the three judges were chosen on the development split of bench.

// worthAdding is for a term whose new items are liked at least a third as often as the
// deliveries are, which is about where F1 starts to gain.
func (d *draft) worthAdding(r reach) float64 {
	const luck = 1 // like, since the term is the best of many
	// A term that seldom goes with the deliveries belongs to some other taste.
	share, usual := float64(r.in.Items)/float64(r.in.Items+r.out.Items), float64(d.yield.Items)/float64(len(d.marks))
	if r.out.Liked < 2 || share < min(3*usual, 0.25) {
		return 0
	}
	return float64(r.out.Liked-r.out.Disliked) - luck - d.likesExpected(r.out.Items)/3
}

// companionship is for an interest without likes: a term that is in a quarter of the
// deliveries, and most of whose items are delivered.
func (d *draft) companionship(r reach) float64 {
	if r.out.Items == 0 || r.out.Disliked > 0 || r.in.Disliked > 0 || r.in.Items < 2*r.out.Items || r.in.Items < max(3, d.yield.Items/4) {
		return 0
	}
	return float64(r.in.Items) * float64(r.in.Items) / float64(r.in.Items+r.out.Items)
}

// worthExcluding is for a term that has more than its share of the dislikes, and is
// hardly ever liked.
func (d *draft) worthExcluding(r reach) float64 {
	const luck, likeWorth, nearlyAll = 2.5, 4, 0.9 // the first two in dislikes
	disliked, all := float64(r.in.Disliked), float64(d.yield.Disliked)
	// To exclude a term hides its dislikes from learning, which may then let go of a
	// better rule. So a term replaces what was learned only if it explains as much.
	if d.narrowed && disliked < nearlyAll*all {
		return 0
	}
	byChance := all * float64(r.in.Items) / float64(max(d.yield.Items, 1))
	return disliked - byChance - likeWorth*float64(r.in.Liked) - luck
}

// Accept returns a profile with some suggestions written in.
func Accept(profile *interest.Profile, suggestions []palate.Suggestion) (*interest.Profile, error) {
	for _, s := range suggestions {
		if !slices.ContainsFunc(profile.Interests, func(rule interest.Rule) bool { return rule.Name == s.Interest }) {
			return nil, palate.Errorf(palate.ErrNotFound, "the profile has no interest %q", s.Interest)
		}
	}
	for _, rule := range profile.Interests {
		query, closed := rule.Expression, !strings.ContainsFunc(rule.Expression, opensUp)
		for _, s := range suggestions {
			switch {
			case s.Interest != rule.Name:
			case !s.Exclude:
				query, closed = query+" OR "+s.Term, false
			case closed:
				query += " AND NOT " + s.Term
			default:
				query, closed = "("+query+") AND NOT "+s.Term, true
			}
		}
		if query == rule.Expression {
			continue
		}
		if rule.Threshold() != 0.5 {
			query += " above " + strconv.FormatFloat(rule.Threshold(), 'f', -1, 64)
		}
		var err error
		if profile, err = profile.WithInterest(rule.Name, query); err != nil {
			return nil, err
		}
	}
	return profile, nil
}

// opensUp reports whether a rune shows that an expression may be more than one term.
func opensUp(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != ':' }
