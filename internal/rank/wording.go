package rank

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/palate/palate/internal/scorer"
)

// A wording gathers the words and attributes that do most for a score.
type wording struct {
	total float32
	best  []scorer.Part // largest first
}

func (w *wording) add(part scorer.Part) {
	const kept = 8
	if part.Amount <= 0 {
		return
	}
	w.total += part.Amount
	if len(w.best) == kept && part.Amount <= w.best[kept-1].Amount {
		return
	}
	place := 0
	for place < len(w.best) && w.best[place].Amount >= part.Amount {
		place++
	}
	w.best = slices.Insert(slices.Grow(w.best[:min(len(w.best), kept-1)], kept-len(w.best)), place, part)
}

// String says, for instance, "it mentions interest rates and inflation, and has section Business".
func (w *wording) String() string { return w.naming(3) }

func (w *wording) naming(named int) string {
	var chosen []scorer.Part
	telling := slices.DeleteFunc(slices.Clone(w.best), isLoneCharacter)
	if len(telling) == 0 || telling[0].Amount < secondCause*w.best[0].Amount {
		telling = w.best
	}
	for _, part := range telling {
		if len(chosen) < named && part.Amount >= secondCause*telling[0].Amount {
			chosen = append(chosen, part)
		}
	}
	var clauses []string
	for len(chosen) > 0 {
		note := chosen[0].Note
		var subjects []string
		chosen = slices.DeleteFunc(chosen, func(part scorer.Part) bool {
			if part.Note == note {
				subjects = append(subjects, part.Subject)
			}
			return part.Note == note
		})
		clauses = append(clauses, note+" "+series(subjects))
	}
	return "it " + strings.Join(clauses, ", and ")
}

// isLoneCharacter reports whether a subject is one character, which is seldom a word.
func isLoneCharacter(part scorer.Part) bool {
	first, size := utf8.DecodeRuneInString(part.Subject)
	return size == len(part.Subject) && unicode.In(first, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai)
}

func series(things []string) string {
	last := len(things) - 1
	if last == 0 {
		return things[0]
	}
	return strings.Join(things[:last], ", ") + " and " + things[last]
}

// WordedReason names the words and attributes that do most for a score, or returns "".
func WordedReason(parts []scorer.Part) string {
	var words wording
	for _, part := range parts {
		if part.Subject != "" {
			words.add(part)
		}
	}
	if words.total == 0 {
		return ""
	}
	return "because " + words.String()
}
