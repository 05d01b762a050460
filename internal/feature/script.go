package feature

import (
	"slices"

	"github.com/palate/palate/internal/codec"
)

// A script has the wordings of a shelf's items: all their tokens, in order and as
// they are spelled. Phrases are found in it, and reasons quote from it.
type script struct {
	wordings [][]mention // by item
	written  []string    // by spelling
	terms    []int32     // the feature of each spelling, or None
}

// take adds the wordings of a batch. It is given the number of the item in each
// row, and of each feature. A spelling that it has already is added again, which
// costs little until the next loading.
func (s *script) take(b *Batch, items, numbers []int32) {
	shift := newMention(int32(len(s.terms)), 0)
	for n := 0; shift > 0 && n < len(b.mentions); n++ {
		b.mentions[n] += shift
	}
	s.terms = slices.Grow(s.terms, len(b.spellings))
	for _, feature := range b.spellings {
		s.terms = append(s.terms, numbers[feature])
	}
	s.written = append(s.written, b.written...)
	for row, item := range items {
		set(&s.wordings, item, b.wording(row))
	}
}

func (s *script) termOf(m mention) int32 { return s.terms[m.spelling()] }

func (s *script) transfer(c *codec.Codec) {
	codec.Slices(c, &s.wordings)
	codec.Strings(c, &s.written)
	codec.Slice(c, &s.terms)
}

// batch returns a batch of so many items, as the catalogue has them. With more
// added, it makes a catalogue that learns from those too.
func (c *Catalogue) batch(items int) *Batch {
	b := new(Batch)
	for number, term := range c.terms {
		t := c.traits[term]
		feature := b.named(t.kind, c.keys[term])
		b.features[feature].stop = t.stop
		b.addSpelling(feature, c.written[number])
	}
	for item := range items {
		if item < len(c.wordings) {
			b.mentions = append(b.mentions, c.wordings[item]...)
		}
		b.ends = append(b.ends, len(b.mentions))
	}
	return b
}
