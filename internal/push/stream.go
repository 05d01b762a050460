package push

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/palate/palate"
	"github.com/palate/palate/interest"
	"github.com/palate/palate/internal/feature"
	"github.com/palate/palate/internal/index"
	"github.com/palate/palate/internal/rank"
	"github.com/palate/palate/internal/scorer"
	"github.com/palate/palate/internal/scorer/fuzzy"
)

// A stream is some new items as a store's people see them. It works out what is
// asked of it, once, and is safe for concurrent use.
type stream struct {
	Screening
	blend     *rank.Blend
	items     []palate.Item
	stored    []int32 // each item's number in the store, or [index.None]
	documents []func() *interest.Document
	arrivals  func() feature.Arrivals
	readers   func() *rank.Readers
}

func newStream(b *rank.Blend, items []palate.Item, s Screening) (*stream, error) {
	x := b.Index
	st := &stream{Screening: s, blend: b, items: items}
	for n := range items {
		st.stored = append(st.stored, x.Items.Number(items[n].ID))
		st.documents = append(st.documents, sync.OnceValue(func() *interest.Document { return interest.NewDocument(&items[n], interest.Standard) }))
	}
	st.arrivals = sync.OnceValue(func() feature.Arrivals { return x.Content.Receive(x.Items.Len(), items) })
	st.readers = sync.OnceValue(func() *rank.Readers { return rank.NewReaders(x, st.arrivals()) })
	for _, user := range s.Users {
		if x.Users.Number(user) == index.None {
			return nil, palate.Errorf(palate.ErrNotFound, "there is no user %q", user)
		}
	}
	return st, b.CanEvaluate(s.Where)
}

// A recipient is a person who looks at a stream. They are for one goroutine.
type recipient struct {
	scorer.Person
	*stream
	opinions map[string][]float32 // by item of the stream
}

func (s *stream) recipient(user string) (*recipient, error) {
	p, err := s.blend.Person(user, nil)
	return &recipient{Person: p, stream: s}, err
}

// takes reports whether anything but the person's taste keeps an item from them.
func (r *recipient) takes(item int) bool {
	if r.stored[item] != index.None && r.History.Find(r.stored[item]) >= 0 {
		return false
	}
	holds := func(n *interest.Network) bool { return passes(n, r.documents[item](), r.opinionOf(item)) }
	return (r.Where == nil || holds(r.Where)) && !slices.ContainsFunc(r.Mutes(), func(mute interest.Rule) bool { return holds(mute.Network) })
}

func (r *recipient) opinionOf(item int) func(name string) float64 {
	return func(name string) float64 {
		switch {
		case name == "fuzzy":
			return float64(fuzzy.Probability(fuzzy.Of(cmp.Or(r.Profile, new(interest.Profile)), r.documents[item]())))
		case rank.JobFor(name) == rank.Reading:
			return float64(r.read(name)[item])
		case r.stored[item] == index.None:
			return float64(r.blend.Unscored(name))
		}
		return float64(r.Opinion(name)[r.stored[item]])
	}
}

func (r *recipient) read(name string) []float32 {
	if r.opinions == nil {
		r.opinions = map[string][]float32{}
	}
	if r.opinions[name] == nil {
		r.opinions[name] = make([]float32, len(r.items))
		r.readers().Opinion(name, r.Person, r.opinions[name])
	}
	return r.opinions[name]
}

// surestFirst orders the deliveries of one item.
func surestFirst(a, b palate.Delivery) int {
	if a.Score != b.Score {
		return cmp.Compare(b.Score, a.Score)
	}
	if order := strings.Compare(a.User, b.User); order != 0 {
		return order
	}
	return strings.Compare(a.Interest, b.Interest)
}
