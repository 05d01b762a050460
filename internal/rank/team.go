package rank

import (
	"slices"
	"strings"

	"github.com/palate/palate"
	"github.com/palate/palate/internal/codec"
	"github.com/palate/palate/internal/scorer"
)

// A team is some scorers of one kind, whose answers are added up.
type team[S scorer.Scorer] []member[S]

type member[S scorer.Scorer] struct {
	scorer S
	weight float32
	role   role
	// A reader has other weights for the items that few people have met, or none.
	rareWeight, unmetWeight float32
	calibration             calibration
}

// A role sets a member apart from the usual ones, which learn from what people did.
type role int

const (
	// A reader goes by what items say, and so can speak for new ones.
	reader role = iota + 1
	// A fallback needs no history, and speaks where the others cannot.
	fallback
	// A stated member goes by what the person wrote, so it always counts. Its weight is
	// not tuned, and is against the best score that the others give.
	stated
	// A guest is a reader that speaks only when it is asked for by name.
	guest
)

func (m member[S]) reads() bool { return m.role == reader || m.role == guest }

func (m member[S]) weights() byBand {
	if m.role == reader {
		return byBand{m.weight, m.rareWeight, m.unmetWeight}
	}
	return evenly(m.weight)
}

// regulars returns the members whose weights are tuned, which come first, in the same memory.
func (t team[S]) regulars() team[S] {
	if first := slices.IndexFunc(t, func(m member[S]) bool { return m.role >= stated }); first >= 0 {
		return t[:first]
	}
	return t
}

// those returns a copy with the members that pass a test.
func (t team[S]) those(test func(member[S]) bool) team[S] {
	return slices.DeleteFunc(slices.Clone(t), func(m member[S]) bool { return !test(m) })
}

func (t team[S]) named(names ...string) team[S] {
	return t.those(func(m member[S]) bool { return slices.Contains(names, m.scorer.Name()) })
}

func (t team[S]) names() []string {
	names := make([]string, len(t))
	for n, m := range t {
		names[n] = m.scorer.Name()
	}
	return names
}

func (t team[S]) totalWeight() (total float32) {
	for _, m := range t {
		if m.role == stated {
			continue
		}
		total += m.weight
	}
	return total
}

// only returns a copy with just the named members, or with all but guests if none is
// named. If one is named alone, or has earned no weight, they count equally.
func (t team[S]) only(names []string, job string) (team[S], error) {
	if len(names) == 0 {
		return t.those(func(m member[S]) bool { return m.role != guest }), nil
	}
	for _, name := range names {
		if !slices.Contains(t.names(), name) {
			return nil, palate.Errorf(palate.ErrInvalid, "%q is not a scorer that %s; those are %s",
				name, job, strings.Join(t.names(), ", "))
		}
	}
	chosen := t.named(names...)
	if len(chosen) == 1 || slices.ContainsFunc(chosen, func(m member[S]) bool { return m.weight == 0 }) {
		for n := range chosen {
			chosen[n].weight, chosen[n].rareWeight, chosen[n].unmetWeight = 1, 1, 1
		}
	}
	return chosen, nil
}

func (t team[S]) transfer(c *codec.Codec) {
	for n := range t {
		c.Label(t[n].scorer.Name())
		codec.Value(c, &t[n].weight)
		codec.Value(c, &t[n].rareWeight)
		codec.Value(c, &t[n].unmetWeight)
		codec.Value(c, &t[n].calibration)
		t[n].scorer.Transfer(c)
	}
}
