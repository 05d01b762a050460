// Package push says who would want some new items: by interests that are given,
// by those in people's profiles, or by what they have liked.
package push

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strings"

	"github.com/palate/palate"
	"github.com/palate/palate/interest"
	"github.com/palate/palate/internal/parallel"
	"github.com/palate/palate/internal/sift"
)

// A Screening says how to filter.
type Screening struct {
	Users   []string          // the only people to filter for, unless it is nil
	Where   *interest.Network // may be nil
	Above   float64           // what a score must exceed
	Reasons bool
}

// Given is some interests that belong to no store.
type Given struct {
	options   interest.Options
	index     *interest.Index
	interests []givenInterest // by id
	people    map[string]int32
}

type givenInterest struct {
	palate.Interest
	person int32
}

// NewGiven returns an empty set.
func NewGiven(a interest.Analyzer) *Given {
	return &Given{options: interest.Options{Analyzer: a}, index: interest.NewIndex(a), people: map[string]int32{}}
}

// Add compiles an interest.
func (g *Given) Add(in palate.Interest) error {
	network, err := interest.Compile(in.Query, g.options)
	if err != nil {
		return err
	}
	person, known := g.people[in.User]
	if !known {
		person = int32(len(g.people))
		g.people[in.User] = person
	}
	in.User = strings.Clone(in.User) // copies lie close together, which spares each delivery a miss of the cache
	g.index.Add(network)             // nothing is removed, so ids count up
	g.interests = append(g.interests, givenInterest{in, person})
	return nil
}

// Deliver yields the deliveries of each item in turn, in the order of the interests.
// It ends after yielding an error.
func (g *Given) Deliver(ctx context.Context, items []palate.Item, s Screening) iter.Seq2[palate.Delivery, error] {
	const run = 256 // items, whose matches are held at once
	return func(yield func(palate.Delivery, error) bool) {
		d := givenDelivery{Given: g, Screening: s, places: make([]int32, len(g.people)), networks: map[interest.ID]*interest.Network{}, wanted: setOf(s.Users)}
		matches := make([][]interest.Match, run)
		for some := range slices.Chunk(items, run) {
			if err := parallel.For(ctx, len(some), func(n int) { matches[n] = g.match(&some[n], s.Where) }); err != nil {
				yield(palate.Delivery{}, err)
				return
			}
			for n := range some {
				if !d.deliver(&some[n], matches[n], yield) {
					return
				}
			}
		}
	}
}

func (g *Given) match(item *palate.Item, where *interest.Network) []interest.Match {
	if where != nil && !passes(where, interest.NewDocument(item, g.options.Analyzer), nil) {
		return nil
	}
	return g.index.Match(item, nil)
}

func passes(n *interest.Network, d *interest.Document, opinion func(scorer string) float64) bool {
	return n.Probability(n.Values(d, opinion)) > n.Threshold()
}

// setOf returns nil for nil.
func setOf(users []string) (set map[string]bool) {
	if users != nil {
		set = make(map[string]bool, len(users))
	}
	for _, user := range users {
		set[user] = true
	}
	return set
}

type givenDelivery struct {
	*Given
	Screening
	wanted   map[string]bool
	places   []int32 // of each person's best match, among those of the last item that they had
	networks map[interest.ID]*interest.Network
}

func (d *givenDelivery) deliver(item *palate.Item, matches []interest.Match, yield func(palate.Delivery, error) bool) bool {
	var document *interest.Document
	if d.Reasons && len(matches) > 0 {
		document = interest.NewDocument(item, d.options.Analyzer)
	}
	for _, m := range d.bestForEach(matches) {
		in := &d.interests[m.ID]
		if m.Probability <= d.Above || d.wanted != nil && !d.wanted[in.User] {
			continue
		}
		delivery := deliveryOf(in.User, item, m.Probability)
		if delivery.Interest = in.Name; d.Reasons {
			network := d.network(m.ID)
			delivery.Reason = "because it " + sift.Fits(in.Name, sift.Cause(network, network.Values(document, nil)))
		}
		if !yield(delivery, nil) {
			return false
		}
	}
	return true
}

// bestForEach keeps each person's surest match, in the same memory.
func (d *givenDelivery) bestForEach(matches []interest.Match) []interest.Match {
	if len(d.people) == len(d.interests) {
		return matches // nobody has two
	}
	best := matches[:0]
	for _, m := range matches {
		person := d.interests[m.ID].person
		if place := int(d.places[person]); place >= len(best) || d.interests[best[place].ID].person != person {
			d.places[person], best = int32(len(best)), append(best, m)
		} else if m.Probability > best[place].Probability {
			best[place] = m
		}
	}
	return best
}

// network compiles an interest again. Keeping them all would double the memory, for reasons alone.
func (d *givenDelivery) network(id interest.ID) *interest.Network {
	if d.networks[id] == nil {
		d.networks[id], _ = interest.Compile(d.interests[id].Query, d.options) // it compiled before
	}
	return d.networks[id]
}

func deliveryOf(user string, item *palate.Item, score float64) palate.Delivery {
	return palate.Delivery{User: user, Recommendation: palate.Recommendation{ID: item.ID, Title: cmp.Or(item.Title, item.ID), Score: score}}
}
