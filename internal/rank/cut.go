package rank

import (
	"fmt"
	"slices"
	"time"

	"github.com/palate/palate/interest"
	"github.com/palate/palate/internal/index"
	"github.com/palate/palate/internal/scorer"
	"github.com/palate/palate/internal/sift"
)

// A Cut says which of the scored items make a list.
type Cut struct {
	N       int
	At      time.Time // items that are not on offer then are left out
	Among   []int32   // ascending; nil allows all
	Above   float64   // scores must exceed it
	where   *interest.Network
	passing []int32 // the items that pass where, if that is the same for everyone
}

// Where leaves out the items that an expression does not deliver. Set Among first.
func (cut *Cut) Where(x *index.Index, where *interest.Network) {
	cut.where = where
	if !sift.UsesScorers(where) {
		cut.passing = cut.allowed(x, scorer.Person{})
	}
}

// allowed returns the only items that may be listed, in order, or nil if all may.
func (cut *Cut) allowed(x *index.Index, p scorer.Person) []int32 {
	switch {
	case cut.where == nil:
		return cut.Among
	case cut.passing != nil:
		return cut.passing
	}
	return slices.DeleteFunc(sift.NewTable(x, cut.where, p.Opinion).Passing(cut.where), func(item int32) bool {
		_, among := slices.BinarySearch(cut.Among, item)
		return cut.Among != nil && !among
	})
}

// best returns the items that make the cut, best first, whether or not the person
// has met them. It spoils the scores of the others in w.total.
func (cut *Cut) best(x *index.Index, p scorer.Person, w *workspace) []int32 {
	for _, item := range x.Restricted() {
		if x.Withheld(item, cut.At) != "" {
			w.total[item] = excluded()
		}
	}
	sift.Mute(x, p.Mutes(), p.Opinion, func(item int32, _ *interest.Rule) { w.total[item] = excluded() })
	return slices.DeleteFunc(w.best(cut.allowed(x, p), cut.N), func(item int32) bool { return float64(w.total[item]) <= cut.Above })
}

// exclusion says why an item is on none of a person's lists under the cut, or returns "".
func (cut *Cut) exclusion(x *index.Index, p scorer.Person, item int32) string {
	if why := x.Withheld(item, cut.At); why != "" {
		return why
	}
	for _, mute := range p.Mutes() {
		if sift.NewTable(x, mute.Network, p.Opinion).Passes(mute.Network, item) {
			return fmt.Sprintf("line %d of your profile says %s", mute.Line, mute.Source)
		}
	}
	if past := p.History.Find(item); past >= 0 {
		return "you already " + verb(p.History[past]) + " it"
	}
	if cut.where != nil && !sift.NewTable(x, cut.where, p.Opinion).Passes(cut.where, item) {
		return "it fails the condition " + cut.where.String()
	}
	return ""
}
