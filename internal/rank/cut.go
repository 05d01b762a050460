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
	N     int
	At    time.Time // items that are not on offer then are left out
	Among []int32   // ascending; nil allows all
	Above float64   // scores must exceed it
	where *interest.Network
	fails []int32 // the items that fail where, if that is the same for everyone
}

// Where leaves out the items that an expression does not deliver.
func (cut *Cut) Where(x *index.Index, where *interest.Network) {
	cut.where = where
	if !sift.UsesScorers(where) {
		cut.fails = failing(x, where, nil)
	}
}

func failing(x *index.Index, where *interest.Network, opinion sift.Opinion) []int32 {
	fails := make([]int32, 0, x.Items.Len())
	sift.NewTable(x, where, opinion).Each(where, func(item int32, probability float64) {
		if probability <= where.Threshold() {
			fails = append(fails, item)
		}
	})
	return fails
}

func (cut *Cut) failing(x *index.Index, p scorer.Person) []int32 {
	if cut.where == nil || cut.fails != nil {
		return cut.fails
	}
	return failing(x, cut.where, p.Opinion)
}

// best returns the items that make the cut, best first, whether or not the person
// has met them. It spoils the scores of the others in w.total.
func (cut *Cut) best(x *index.Index, p scorer.Person, w *workspace) []int32 {
	for _, item := range x.Restricted() {
		if x.Withheld(item, cut.At) != "" {
			w.total[item] = excluded()
		}
	}
	for _, item := range cut.failing(x, p) {
		w.total[item] = excluded()
	}
	sift.Mute(x, p.Mutes(), p.Opinion, func(item int32, _ *interest.Rule) { w.total[item] = excluded() })
	return slices.DeleteFunc(w.best(cut.Among, cut.N), func(item int32) bool { return float64(w.total[item]) <= cut.Above })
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
	if _, fails := slices.BinarySearch(cut.failing(x, p), item); fails {
		return "it fails the condition " + cut.where.String()
	}
	return ""
}
