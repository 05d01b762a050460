package text

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestTerm(t *testing.T) {
	for want, spellings := range map[string]string{
		"rate":   "rate Rates RATED rate's rate’s ｒａｔｅｓ ra\u00adtes \ufeffra\u200dtes\ufe0f",
		"cafe":   "cafe café CAFÉS cafe\u0301",
		"don't":  "don't Don’t",
		"u.s":    "U.S U.S. u.s US US’s U.S's U.S.’s",
		"us":     "us Us",
		"uk":     "UK U.K u.k.",
		"a.m":    "a.m A.M.",
		"c++":    "C++ c++",
		"c#":     "C#",
		"5.93":   "5.93",
		"lodz":   "Łódź",
		"strass": "Straße STRASSE",
		"новый":  "Новый",
		"οδόσ":   "Οδός",
		"हिन्दी": "हिन्दी",
		"ข้":     "ข้",
		"が":      "が か\u3099",
		"한":      "한",
		"👍":      "👍 👍🏿",
		"❤":      "❤ ❤\ufe0f",
		"👩‍💻":    "👩🏽‍💻",
	} {
		for spelling := range strings.FieldsSeq(spellings) {
			if got := Term(spelling); got != want {
				t.Errorf("Term(%q) = %q, want %q", spelling, got, want)
			}
		}
	}
}

func TestIsStop(t *testing.T) {
	for want, words := range map[bool]string{
		true:  "the The THE ｔｈｅ of isn't Don’t it's we'll I'm us IT",
		false: "interest bill fire system May US US's U.S thé bank's 中 1 '",
	} {
		for word := range strings.FieldsSeq(words) {
			if IsStop(word) != want {
				t.Errorf("IsStop(%q) = %t", word, !want)
			}
		}
	}
}

func TestFold(t *testing.T) {
	for text, want := range map[string]string{
		"Sci-Fi": "sci-fi", "CAFE\u0301": "café", "Ｍａß": "mass", "㎒": "mhz", "a\xff": "a\ufffd", "Ꭰꭰ": "ᎠᎠ",
	} {
		if got := Fold(text); got != want {
			t.Errorf("Fold(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestEveryRune(t *testing.T) {
	for r := range rune(0x20000) {
		checkFold(t, string(r))
		checkTokens(t, "a"+string(r)+"1")
	}
}

func FuzzFold(f *testing.F) {
	f.Add("İǰẞ ΐᾼ ㎒ ｶﾞ\xff")
	f.Fuzz(checkFold)
}

func checkFold(t *testing.T, text string) {
	t.Helper()
	folded := Fold(text)
	if again := Fold(folded); again != folded || !utf8.ValidString(folded) {
		t.Fatalf("%+q folds to %+q, and then to %+q", text, folded, again)
	}
}
