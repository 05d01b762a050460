package feature

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/palate/palate"
	"github.com/palate/palate/internal/linalg"
	"github.com/palate/palate/internal/text"
)

// A Batch counts the features of some items, under numbers of its own. It keeps
// none of their text. The zero Batch is empty.
type Batch struct {
	lexicon
	counts linalg.Sparse // a row for each item
	row    linalg.Vector // of the item that is being read
	tokens []text.Token  // of the title or value that is being read
}

// Len returns the number of items.
func (b *Batch) Len() int { return b.counts.Rows() }

// Add reads an item into the next row.
func (b *Batch) Add(item *palate.Item) {
	b.addTitle(item.Title)
	var previous neighbour
	for token := range text.Tokens(text.Plain(item.Text)) {
		previous = b.addToken(token, previous, inText)
	}
	if len(item.Attrs) > 0 {
		for _, name := range slices.Sorted(maps.Keys(item.Attrs)) {
			for _, value := range item.Attrs[name] {
				b.addAttribute(name, value)
			}
		}
	}
	if !item.Published.IsZero() {
		b.count(b.value("published", item.Published.UTC().Format(time.DateOnly)), asValue)
	}
	if item.Duration > 0 {
		b.count(b.value("minutes", strconv.FormatFloat(item.Duration/60, 'f', 0, 64)), asValue)
	}
	b.counts.AppendRow(b.row)
	b.row.Clear()
}

func (b *Batch) tokenise(s string) []text.Token {
	b.tokens = slices.AppendSeq(b.tokens[:0], text.Tokens(text.Plain(s)))
	return b.tokens
}

// addTitle keeps stop words if there are no other words, as in "It" and "The Who".
func (b *Batch) addTitle(title string) {
	tokens := b.tokenise(title)
	hasWords := slices.ContainsFunc(tokens, func(t text.Token) bool { return t.Kind != text.Number && !b.spellings[b.spell(t)].stop })
	var previous neighbour
	for _, token := range tokens {
		previous = b.addToken(token, previous, inTitle)
		if s := b.spellings[b.spell(token)]; s.stop && !hasWords {
			b.count(s.feature, inTitle)
		}
	}
}

// longestValue is the most tokens of a value. Any longer one, such as a plot
// summary, is read as running text.
const longestValue = 16

func (b *Batch) addAttribute(name, value string) {
	tokens := b.tokenise(value)
	var previous neighbour
	if len(tokens) > longestValue {
		for _, token := range tokens {
			previous = b.addToken(token, previous, inText)
		}
		return
	}
	words := make([]int32, 0, longestValue)
	for _, token := range tokens {
		token.Follows = token.Follows && token.Kind == text.Character // the value is the phrase
		if previous = b.addToken(token, previous, insideOne); previous.counted {
			words = append(words, previous.feature)
		}
	}
	if value = strings.TrimSpace(value); value != "" {
		feature := b.value(name, value)
		copy(b.features[feature].halves[:], words)
		b.count(feature, asValue)
	}
}

// A neighbour is the token before, which may make a pair with the next.
type neighbour struct {
	counted           bool
	kind              text.Kind
	feature, spelling int32
}

func (b *Batch) addToken(token text.Token, previous neighbour, times float32) neighbour {
	number := b.spell(token)
	s := &b.spellings[number]
	s.uses++
	if s.stop {
		return neighbour{}
	}
	this := neighbour{true, token.Kind, s.feature, number}
	b.count(this.feature, times)
	if token.Follows && previous.counted && previous.kind == token.Kind && (token.Kind == text.Word || token.Kind == text.Character) {
		b.count(b.pair(previous, this), times)
	}
	return this
}

func (b *Batch) count(feature int32, times float32) {
	f := &b.features[feature]
	if int(f.place) < len(b.row.Index) && b.row.Index[f.place] == feature {
		b.row.Values[f.place] += times
		return
	}
	f.place = int32(len(b.row.Index))
	f.items++
	b.row.Append(feature, times)
}
