package feature

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/palate/palate"
	"github.com/palate/palate/internal/text"
)

// A Batch reads some items, under numbers of its own, for one call of a
// [Catalogue]. It keeps none of their text. The zero Batch is empty.
type Batch struct {
	lexicon
	mentions []mention // of all items, end to end
	ends     []int     // of each item's mentions
	titles   []int32   // how many words each item's title has
	tokens   []text.Token
}

// A mention is a spelling, where in an item it stands, and whether it makes a
// pair with the mention before.
type mention uint32

func newMention(spelling int32, where place, paired bool) mention {
	m := mention(spelling)<<3 | mention(where)<<1
	if paired {
		m |= 1
	}
	return m
}

func (m mention) spelling() int32 { return int32(m >> 3) }
func (m mention) place() place    { return place(m >> 1 & 3) }
func (m mention) paired() bool    { return m&1 != 0 }

// Len returns the number of items.
func (b *Batch) Len() int { return len(b.ends) }

// Add reads an item into the next row.
func (b *Batch) Add(item *palate.Item) {
	b.addTitle(item.Title)
	b.addText(item.Text)
	if len(item.Attrs) > 0 {
		for _, name := range slices.Sorted(maps.Keys(item.Attrs)) {
			for _, value := range item.Attrs[name] {
				b.addAttribute(name, value)
			}
		}
	}
	if !item.Published.IsZero() {
		b.addValue("published", item.Published.UTC().Format(time.DateOnly))
	}
	if item.Duration > 0 {
		b.addValue("minutes", strconv.FormatFloat(item.Duration/60, 'f', 0, 64))
	}
	b.ends = append(b.ends, len(b.mentions))
}

func (b *Batch) addText(s string) {
	last := unpairable
	for token := range text.Tokens(text.Plain(s)) {
		last = b.addToken(token, last, inText)
	}
}

// addTitle keeps stop words if there are no other words, as in "It" and "The Who".
func (b *Batch) addTitle(title string) {
	b.tokens = slices.AppendSeq(b.tokens[:0], text.Tokens(text.Plain(title)))
	last, words := unpairable, int32(0)
	for _, token := range b.tokens {
		if last = b.addToken(token, last, inTitle); last != unpairable {
			words++
		}
	}
	b.titles = push(b.titles, words)
	for n := 0; words == 0 && n < len(b.tokens); n++ {
		if spelling := b.spell(b.tokens[n]); b.spellings[spelling].stop {
			b.mention(newMention(spelling, inTitle, false))
		}
	}
}

// longestValue is the most tokens of a value. Any longer one, such as a plot
// summary, is read as running text.
const longestValue = 16

func (b *Batch) addAttribute(name, value string) {
	b.tokens = slices.AppendSeq(b.tokens[:0], text.Tokens(text.Plain(value)))
	if len(b.tokens) > longestValue {
		b.addText(value)
		return
	}
	first, last := len(b.mentions), unpairable
	for _, token := range b.tokens {
		token.Follows = token.Follows && token.Kind == text.Character // the value is the phrase
		last = b.addToken(token, last, inValue)
	}
	if value = strings.TrimSpace(value); value != "" {
		words := b.mentions[first:]
		feature := b.addValue(name, value)
		for side, word := range words[:min(len(words), 2)] {
			b.features[feature].halves[side] = b.featureOf(word)
		}
	}
}

func (b *Batch) addValue(name, value string) (feature int32) {
	m := newMention(b.value(name, value), asValue, false)
	b.mention(m)
	return b.featureOf(m)
}

// unpairable is the kind of a token that makes no pair with the next.
const unpairable = text.Number

// addToken takes the kind of the token before, and returns that for the next.
func (b *Batch) addToken(token text.Token, last text.Kind, where place) text.Kind {
	spelling := b.spell(token)
	s := &b.spellings[spelling]
	s.uses++
	if s.stop {
		return unpairable
	}
	b.mention(newMention(spelling, where, token.Follows && token.Kind == last && (last == text.Word || last == text.Character)))
	return token.Kind
}

func (b *Batch) mention(m mention) { b.mentions = push(b.mentions, m) }

func (b *Batch) featureOf(m mention) int32 { return b.spellings[m.spelling()].feature }
