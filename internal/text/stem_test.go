package text

import (
	"testing"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
)

func TestTheStemmerIsSparedOnlyWhatItWouldLeave(t *testing.T) {
	const letters = "'09abcdefghijklmnopqrstuvwxyz"
	for _, head := range []string{"", "'", "y", "nation", "generat", "rational", "possib", "formalit", "tripl"} {
		for n := range len(letters) * len(letters) {
			word := head + string(letters[n/len(letters)]) + string(letters[n%len(letters)])
			env := snowballstem.NewEnv(word)
			if english.Stem(env); stem(word) != env.Current() {
				t.Errorf("%s: got %s, want %s", word, stem(word), env.Current())
			}
		}
	}
}
