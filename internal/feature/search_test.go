package feature

import (
	"slices"
	"testing"

	"github.com/palate/palate"
	"github.com/palate/palate/internal/linalg"
)

func TestMatch(t *testing.T) {
	c := catalogueOf(
		palate.Item{Title: "The Matrix Reloaded (2003)"},
		palate.Item{Title: "Matrix, The (1999)", Attrs: palate.Attrs{"tag": {"philosophy", "alternate universe"}}},
		palate.Item{Title: "Linear algebra", Text: "Inverting a matrix"},
		palate.Item{Title: "Rates of interest"},
		palate.Item{Title: "Interest rates"},
		palate.Item{Title: "Bank news", Text: "Interest rate cut"},
		palate.Item{Title: "央行上调利率"},
		palate.Item{Title: "胜利的概率"},
		palate.Item{Title: "It"},
	)
	for words, want := range map[string][]int32{
		"matrix":           {1, 0, 2},
		"ＭＡＴＲＩＸ reloading": {0, 1, 2},
		"interest rate":    {4, 3, 5},
		"Philosophy":       {1},
		"利率":               {6},
		"胜":                {7},
		"it":               {8},
		"zeppelin":         nil,
	} {
		scores := make([]float32, c.Len())
		asked := c.Match(words, scores)
		got := slices.DeleteFunc(new(linalg.Selector).Top(scores, 9), func(item int32) bool { return scores[item] == 0 })
		if !asked || !slices.Equal(got, want) || slices.Max(scores) > 1 {
			t.Errorf("%s: got %v, want %v; the scores are %v", words, got, want, scores)
		}
	}
	if c.Match(" ?! ", make([]float32, c.Len())) {
		t.Error("punctuation was taken for a word")
	}
}
