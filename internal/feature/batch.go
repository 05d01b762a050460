package feature

import (
	"maps"
	"slices"
	"strings"

	"github.com/palate/palate"
	"github.com/palate/palate/internal/text"
)

// A Batch reads some items, under numbers of its own, for one call of a
// [Catalogue]. The zero Batch is empty.
type Batch struct {
	lexicon
	mentions []mention // of all items, end to end
	ends     []int     // of each item's mentions
}

// Len returns the number of items.
func (b *Batch) Len() int { return len(b.ends) }

// Add reads an item into the next row.
func (b *Batch) Add(item *palate.Item) {
	b.addField(item.Heading(), inTitle)
	b.addField(item.Text, inText)
	if len(item.Attrs) > 0 {
		for _, name := range slices.Sorted(maps.Keys(item.Attrs)) {
			for _, value := range item.Attrs[name] {
				b.addAttribute(name, value)
			}
		}
	}
	for name, value := range item.Implied() {
		b.addValue(name, value, asValue)
	}
	b.ends = append(b.ends, len(b.mentions))
}

// Phrases are taken from so many tokens at the start of a text. Further on, they
// cost much time and memory, and add next to nothing to how well it is ranked.
const phrasesWithin = 100

func (b *Batch) addField(s string, where place) {
	const unpairable = text.Number
	flags, last, start := opens, unpairable, len(b.mentions)
	for token := range text.Tokens(text.Plain(s)) {
		m := b.spell(token)
		if m.is(stop) {
			token.Kind = unpairable
		}
		if token.Follows && token.Kind == last && (last == text.Character || last == text.Word && len(b.mentions)-start < phrasesWithin) {
			flags |= paired
		}
		b.mentions = push(b.mentions, m.at(where)|flags)
		flags, last = 0, token.Kind
	}
}

const (
	// A value with more tokens, such as a plot summary, is read as running text.
	mostValueTokens = 16
	// maxValueBytes bounds the values that can be looked up whole.
	maxValueBytes = 1024
)

func (b *Batch) addAttribute(name, value string) {
	first := len(b.mentions)
	b.addField(value, inValue)
	words, where := b.mentions[first:], asValue
	for n, m := range words {
		if len(words) > mostValueTokens {
			words[n], where = m.at(inLongValue), asLongValue
		} else if b.features[b.featureOf(m)].kind != Character {
			words[n] &^= paired // the value is the phrase
		}
	}
	if value = strings.TrimSpace(value); value != "" && len(value) <= maxValueBytes {
		b.addValue(name, value, where)
	}
}

func (b *Batch) addValue(name, value string, where place) {
	b.mentions = push(b.mentions, newMention(b.value(name, value), where)|opens)
}

func (b *Batch) featureOf(m mention) int32 { return b.spellings[m.spelling()] }

func (b *Batch) wording(row int) []mention {
	start := 0
	if row > 0 {
		start = b.ends[row-1]
	}
	return b.mentions[start:b.ends[row]:b.ends[row]]
}
