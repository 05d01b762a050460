package feature

import (
	"cmp"
	"strings"

	"github.com/palate/palate/internal/text"
)

// A lexicon numbers the features of a batch as it meets them. Stemming and
// folding are slow, so it does them once for each spelling.
type lexicon struct {
	features  []found
	names     []name
	spellings []spelling

	bySpelling map[string]int32
	byValue    map[[2]string]int32 // by an attribute's name and value as they are written
	byKey      map[string]int32
	byPair     map[uint64]int32
}

// found is what a batch knows of a feature. Most are pairs that occur once, so
// it holds no strings.
type found struct {
	kind    Kind
	name    int32    // unless it is a pair
	halves  [2]int32 // the features that it is made of, or None
	spelled [2]int32 // a pair's spellings
	items   int32    // how many have it
	place   int32    // in the last row that had it
}

// A name is a feature's key, under which all its spellings meet, and its form,
// which is the spelling that people are shown.
type name struct {
	key, form string
	uses      int32 // of the form
}

type spelling struct {
	text    string
	feature int32
	uses    int32
	stop    bool
}

// Keys of attributes start with a mark that no term can hold, and have another
// between name and value.
const (
	valueMark = "\x00"
	rangeMark = "\x01"
)

func (l *lexicon) spell(token text.Token) int32 {
	if number, ok := l.bySpelling[token.Text]; ok {
		return number
	}
	written, kind := strings.Clone(token.Text), Word
	switch token.Kind {
	case text.Number:
		kind = Number
	case text.Character:
		kind = Character
	case text.Word, text.Emoji:
	}
	number := int32(len(l.spellings))
	l.spellings = append(l.spellings, spelling{text: written, feature: l.named(kind, text.Term(written)), stop: text.IsStop(written)})
	put(&l.bySpelling, written, number)
	return number
}

func (l *lexicon) value(attribute, value string) int32 {
	if feature, ok := l.byValue[[2]string{attribute, value}]; ok {
		return feature
	}
	feature := l.named(Value, valueMark+text.Fold(attribute)+valueMark+text.Fold(value))
	n := &l.names[l.features[feature].name]
	n.form = max(n.form, attribute+" "+value)
	put(&l.byValue, [2]string{strings.Clone(attribute), strings.Clone(value)}, feature)
	return feature
}

func (l *lexicon) named(kind Kind, key string) int32 {
	feature, ok := l.byKey[key]
	if !ok {
		feature = int32(len(l.features))
		l.features = append(l.features, found{kind: kind, name: int32(len(l.names)), halves: [2]int32{None, None}})
		l.names = append(l.names, name{key: key})
		put(&l.byKey, key, feature)
	}
	return feature
}

// pair keeps the greatest of a pair's spellings, which does not depend on the
// order of the items, and favours "interest rates" over "Interest Rate".
func (l *lexicon) pair(first, second neighbour) int32 {
	key, spelled := uint64(first.feature)<<32|uint64(second.feature), [2]int32{first.spelling, second.spelling}
	feature, ok := l.byPair[key]
	if !ok {
		kind := Phrase
		if first.kind == text.Character {
			kind = Bigram
		}
		feature = int32(len(l.features))
		l.features = append(l.features, found{kind: kind, halves: [2]int32{first.feature, second.feature}, spelled: spelled})
		put(&l.byPair, key, feature)
	}
	if kept := &l.features[feature].spelled; *kept != spelled && cmp.Or(l.compare(spelled[0], kept[0]), l.compare(spelled[1], kept[1])) > 0 {
		*kept = spelled
	}
	return feature
}

func (l *lexicon) compare(a, b int32) int {
	return strings.Compare(l.spellings[a].text, l.spellings[b].text)
}

// chooseForms gives each word its commonest spelling.
func (l *lexicon) chooseForms() {
	for _, s := range l.spellings {
		if n := &l.names[l.features[s.feature].name]; s.uses > n.uses || s.uses == n.uses && s.text > n.form {
			n.form, n.uses = s.text, s.uses
		}
	}
}

func (l *lexicon) key(feature int32) string {
	f := &l.features[feature]
	if f.kind == Phrase || f.kind == Bigram {
		return l.key(f.halves[0]) + " " + l.key(f.halves[1])
	}
	return l.names[f.name].key
}

func (l *lexicon) form(feature int32) string {
	switch f := &l.features[feature]; f.kind {
	case Phrase:
		return l.spellings[f.spelled[0]].text + " " + l.spellings[f.spelled[1]].text
	case Bigram:
		return l.spellings[f.spelled[0]].text + l.spellings[f.spelled[1]].text
	default:
		return l.names[f.name].form
	}
}

func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}
