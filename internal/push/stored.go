package push

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/palate/palate"
	"github.com/palate/palate/interest"
	"github.com/palate/palate/internal/linalg"
	"github.com/palate/palate/internal/rank"
	"github.com/palate/palate/internal/sift"
	"github.com/palate/palate/internal/store"
)

// Stored is the interests in a store's profiles. It follows the store by filing
// anew only the profiles that have changed. It is safe for concurrent use.
type Stored struct {
	analyzer interest.Analyzer
	language interest.Options

	mu       sync.Mutex
	position store.Position
	index    *interest.Index
	owners   []owner // by id
	filed    map[string]filing
}

type owner struct {
	user, name string
	place      int  // among the person's interests
	only       bool // they have no other
	simple     bool // they have no mutes and no events, so a match is all there is to know
}

type filing struct {
	written string
	ids     []interest.ID
	mutes   bool
}

// NewStored returns a set that will read words by an analyzer.
func NewStored(a interest.Analyzer) *Stored {
	return &Stored{analyzer: a, language: rank.Language(), index: interest.NewIndex(a), filed: map[string]filing{}}
}

func (s *Stored) follow(b *rank.Blend) error {
	x := b.Index
	if x.Position == s.position {
		return nil
	}
	for user, f := range s.filed {
		if number := x.Users.Number(user); number < 0 || x.Profiles[number] != f.written {
			for _, id := range f.ids {
				s.index.Remove(id)
				s.owners[id] = owner{}
			}
			delete(s.filed, user)
		}
	}
	for number, written := range x.Profiles {
		user := x.Users.ID(int32(number))
		if written == "" {
			continue
		}
		if s.filed[user].written == "" {
			if err := s.file(user, written); err != nil {
				return fmt.Errorf("the profile of %q: %w", user, err)
			}
		}
		f := s.filed[user]
		for _, id := range f.ids {
			s.owners[id].simple = !f.mutes && len(x.Histories[number]) == 0
		}
	}
	s.position = x.Position
	return nil
}

func (s *Stored) file(user, written string) error {
	profile, err := interest.ParseProfile(written, s.language)
	if err != nil {
		return err
	}
	f := filing{written: written, mutes: len(profile.Mutes) > 0}
	for place, rule := range profile.Interests {
		network := rule.Network
		if s.analyzer != interest.Standard {
			// What this analyzer cannot read, such as an emoji, delivers nothing.
			if network, err = interest.Compile(network.String(), interest.Options{Analyzer: s.analyzer, Scorers: s.language.Scorers}); err != nil {
				continue
			}
		}
		id := s.index.Add(network)
		f.ids, s.owners = append(f.ids, id), linalg.Extend(s.owners, int(id)+1)
		s.owners[id] = owner{user: user, name: rule.Name, place: place, only: len(profile.Interests) == 1}
	}
	s.filed[user] = f
	return nil
}

// Deliver returns who would get each of some items, in the order of the items, and
// the surest first. A person gets an item once, for the interest that it fits best.
func (s *Stored) Deliver(ctx context.Context, b *rank.Blend, items []palate.Item, screening Screening) (_ []palate.Delivery, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	d := storedDelivery{Stored: s, recipients: map[string]*recipient{}, wanted: setOf(screening.Users)}
	if d.stream, err = newStream(b, items, screening); err != nil {
		return nil, err
	}
	if err := s.follow(b); err != nil {
		return nil, err
	}
	byItem := make([][]palate.Delivery, len(items))
	for item := range items {
		byItem[item] = d.deliver(item)
		if err := cmp.Or(d.err, ctx.Err()); err != nil {
			return nil, err
		}
	}
	return slices.Concat(byItem...), nil
}

type storedDelivery struct {
	*Stored
	*stream
	wanted     map[string]bool
	recipients map[string]*recipient
	err        error
}

// recipientOf returns nil for someone who is not filtered for, or after an error.
func (d *storedDelivery) recipientOf(user string) *recipient {
	if d.wanted != nil && !d.wanted[user] || d.err != nil {
		return nil
	}
	r, known := d.recipients[user]
	if !known {
		if r, d.err = d.recipient(user); d.err != nil {
			return nil
		}
		d.recipients[user] = r
	}
	return r
}

func (d *storedDelivery) deliver(item int) (deliveries []palate.Delivery) {
	matches := d.index.Match(&d.items[item], func(id interest.ID, name string) float64 {
		if r := d.recipientOf(d.owners[id].user); r != nil {
			return r.opinionOf(item)(name)
		}
		return 0
	})
	deliveries = make([]palate.Delivery, 0, len(matches))
	best := map[string]int{} // the place of the delivery to each person who may have several
	for _, m := range matches {
		o := d.owners[m.ID]
		delivery := deliveryOf(o.user, &d.items[item], m.Probability)
		delivery.Interest = o.name
		plain := o.simple && d.Where == nil && !d.Reasons // which spares parsing the profile
		if d.wanted != nil && !d.wanted[o.user] || !plain && !d.look(o, item, &delivery) || delivery.Score <= d.Above {
			continue
		}
		if place, again := best[o.user]; !again {
			if !o.only {
				best[o.user] = len(deliveries)
			}
			deliveries = append(deliveries, delivery)
		} else if surestFirst(delivery, deliveries[place]) < 0 {
			deliveries[place] = delivery
		}
	}
	slices.SortFunc(deliveries, surestFirst)
	return deliveries
}

// look applies the person's mutes and marks to a delivery, and reports whether it stands.
func (d *storedDelivery) look(o owner, item int, delivery *palate.Delivery) bool {
	r := d.recipientOf(o.user)
	if r == nil || !r.takes(item) {
		return false
	}
	rule := r.Profile.Interests[o.place]
	values := rule.Values(d.documents[item](), r.opinionOf(item))
	if d.Reasons {
		delivery.Reason = "because it " + sift.Fits(o.name, sift.Cause(rule.Network, values))
	}
	if !r.History.Opposes() {
		return true // which spares looking at the stored items
	}
	learned := r.Interests(d.blend.Index)[o.place].Deciding(values)
	if learned == rule.Network {
		return true
	}
	delivery.Score = learned.Probability(values)
	return delivery.Score > learned.Threshold()
}
