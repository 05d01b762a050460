package feature

import (
	"fmt"
	"strings"

	"github.com/palate/palate/internal/text"
)

// A lexicon numbers the features of a batch as it meets them. Stemming and
// folding are slow, so it does them once for each spelling.
type lexicon struct {
	features  []found
	keys      []string
	spellings []int32  // the feature of each
	written   []string // by spelling

	bySpelling map[string]mention
	byValue    map[[2]string]int32 // by an attribute's name and value as they are written
	byKey      map[string]int32
}

// found is what a batch knows of a feature. Most are pairs, so it holds no strings.
type found struct {
	nature
	key    int32    // unless it is a pair
	halves [2]int32 // of a pair
	items  int32    // how many count it
}

// Keys of attributes start with a mark that no term can hold, and have another
// between name and value.
const (
	valueMark = "\x00"
	rangeMark = "\x01"
)

func valueKey(attribute, value string) string { return valueMark + attribute + valueMark + value }

func splitValue(key string) (attribute, value string) {
	attribute, value, _ = strings.Cut(key[len(valueMark):], valueMark)
	return attribute, value
}

// spell returns a token's mention, which has no place yet.
func (l *lexicon) spell(token text.Token) mention {
	if m, ok := l.bySpelling[token.Text]; ok {
		return m
	}
	written, kind := strings.Clone(token.Text), Word
	switch token.Kind {
	case text.Number:
		kind = Number
	case text.Character:
		kind = Character
	case text.Word, text.Emoji:
	}
	feature := l.named(kind, text.Term(written))
	m := newMention(l.addSpelling(feature, written), 0)
	if kind == Word && text.IsStop(written) {
		m, l.features[feature].stop = m|stop, true
	}
	put(&l.bySpelling, written, m)
	return m
}

// value returns the spelling of an attribute's value.
func (l *lexicon) value(attribute, value string) int32 {
	number, ok := l.byValue[[2]string{attribute, value}]
	if !ok {
		feature := l.named(Value, valueKey(text.Fold(attribute), text.Fold(value)))
		number = l.addSpelling(feature, fmt.Sprintf("%.40s %.80s", attribute, value))
		put(&l.byValue, [2]string{strings.Clone(attribute), strings.Clone(value)}, number)
	}
	return number
}

func (l *lexicon) addSpelling(feature int32, written string) int32 {
	l.spellings, l.written = push(l.spellings, feature), push(l.written, written)
	return int32(len(l.spellings) - 1)
}

func (l *lexicon) named(kind Kind, key string) int32 {
	feature, ok := l.byKey[key]
	if !ok {
		feature = int32(len(l.features))
		l.features = push(l.features, found{nature: nature{kind: kind, slight: text.IsSlight(key)}, key: int32(len(l.keys))})
		l.keys = push(l.keys, key)
		put(&l.byKey, key, feature)
	}
	return feature
}

func (l *lexicon) newPair(first, second int32) int32 {
	a, b := l.features[first], l.features[second]
	f := found{nature: nature{kind: Phrase, slight: a.slight || b.slight}, halves: [2]int32{first, second}}
	if a.kind == Character {
		f.nature = nature{kind: Bigram, slight: a.slight && b.slight}
	}
	l.features = push(l.features, f)
	return int32(len(l.features) - 1)
}

func (l *lexicon) key(feature int32) string {
	f := &l.features[feature]
	if f.kind.isPair() {
		return l.key(f.halves[0]) + " " + l.key(f.halves[1])
	}
	return l.keys[f.key]
}
