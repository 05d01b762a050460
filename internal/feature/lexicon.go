package feature

import (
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
}

// found is what a batch knows of a feature. Most are pairs, so it holds no strings.
type found struct {
	kind    Kind
	name    int32    // unless it is a pair
	halves  [2]int32 // the features that it is made of, or None
	spelled [2]int32 // a pair's spellings
	items   int32    // how many have it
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
	written := strings.Clone(token.Text)
	s := spelling{text: written, stop: text.IsStop(written)}
	switch token.Kind {
	case text.Number:
		s.feature = l.named(Number, text.Fold(written))
	case text.Character:
		s.feature = l.named(Character, text.Term(written))
	case text.Word, text.Emoji:
		s.feature = l.named(Word, text.Term(written))
	}
	put(&l.bySpelling, written, int32(len(l.spellings)))
	l.spellings = push(l.spellings, s)
	return int32(len(l.spellings) - 1)
}

// value returns the spelling of an attribute's value.
func (l *lexicon) value(attribute, value string) int32 {
	number, ok := l.byValue[[2]string{attribute, value}]
	if !ok {
		feature := l.named(Value, valueMark+text.Fold(attribute)+valueMark+text.Fold(value))
		number, l.spellings = int32(len(l.spellings)), push(l.spellings, spelling{text: attribute + " " + value, feature: feature})
		put(&l.byValue, [2]string{strings.Clone(attribute), strings.Clone(value)}, number)
	}
	l.spellings[number].uses++
	return number
}

func (l *lexicon) named(kind Kind, key string) int32 {
	feature, ok := l.byKey[key]
	if !ok {
		feature = int32(len(l.features))
		l.features = push(l.features, found{kind: kind, name: int32(len(l.names)), halves: [2]int32{None, None}})
		l.names = push(l.names, name{key: key})
		put(&l.byKey, key, feature)
	}
	return feature
}

// chooseForms gives each word and value its commonest spelling.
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
