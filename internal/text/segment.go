package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"
	"github.com/clipperhouse/uax29/v2/words"
)

// segment tokenises any text. It picks out Characters and Emoji, and breaks what
// lies between them into words.
func (t *tokeniser) segment(s string) {
	s = normalise(s)
	from := 0
	for clusters := graphemes.FromString(s); !t.stopped && clusters.Next(); {
		cluster := clusters.Value()
		if len(cluster) == 1 {
			continue
		}
		first, _ := utf8.DecodeRuneInString(cluster)
		kind := Character
		switch {
		case isPictograph(first) || isKeycap(cluster):
			kind = Emoji
		case !isCJK(first) && !isUnspaced(first):
			continue
		}
		t.segmentWords(s[from:clusters.Start()])
		from = clusters.End()
		if isCJK(first) {
			t.characters(cluster)
		} else {
			t.emit(clip(cluster), kind)
		}
	}
	t.segmentWords(s[from:])
}

// characters takes a cluster apart, since a run of Korean jamo counts as one.
func (t *tokeniser) characters(cluster string) {
	for i, r := range cluster {
		if isCJK(r) {
			t.emit(cluster[i:i+utf8.RuneLen(r)], Character)
		} else {
			t.gap = broken
		}
	}
}

func (t *tokeniser) segmentWords(s string) {
	done := 0 // a word may take some of the punctuation after it
	for pieces := words.FromString(s); !t.stopped && pieces.Next(); {
		start, end := max(done, pieces.Start()), max(done, pieces.End())
		if strings.ContainsFunc(s[start:end], isAlphanumeric) {
			done = t.word(s, start, end)
			continue
		}
		for _, r := range s[start:end] {
			t.gap = t.gap.widen(r)
		}
	}
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }
