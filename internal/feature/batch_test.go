package feature

import (
	"maps"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/palate/palate"
	"github.com/palate/palate/internal/linalg"
)

func TestFeaturesOfAnItem(t *testing.T) {
	for name, test := range map[string]struct {
		item palate.Item
		want string
	}{
		"stop words part phrases": {palate.Item{Text: "The interest rates of banks"}, "banks|interest|interest rates|rates"},
		"so do sentences":         {palate.Item{Text: "Rates rose. Banks"}, "Banks|Rates|Rates rose|rose"},
		"and fields":              {palate.Item{Title: "rates", Text: "banks"}, "banks|rates"},
		"one stem, one feature":   {palate.Item{Text: "rating, rated, rated"}, "rated"},
		"mixed scripts":           {palate.Item{Title: "iPhone手机，3月"}, "3|iPhone|手|手机|月|机"},
		"markup":                  {palate.Item{Text: "<p>in<b>flation</b></p><script>x()</script>"}, "inflation"},
		"emoji":                   {palate.Item{Title: "🚀 🎉"}, "🎉|🚀"},
		"a title of stop words":   {palate.Item{Title: "It (2017)"}, "2017|It"},
		"attributes":              {palate.Item{Attrs: palate.Attrs{"actor": {"Setsuko Hara", " "}}}, "actor setsuko hara|hara|setsuko"},
		"a long value is text":    {palate.Item{Attrs: palate.Attrs{"plot": {strings.Repeat("war, ", 400)}}}, "war"},
		"times":                   {palate.Item{Published: time.Date(2020, 3, 4, 5, 0, 0, 0, time.UTC), Duration: 5400}, "minutes 90|published 2020-03-04"},
		"a site":                  {palate.Item{URL: "https://news.Example.org/a"}, "site example.org|site news.example.org"},
		"an id of words":          {palate.Item{ID: "whole milk"}, "milk|whole|whole milk"},
		"an id that is a code":    {palate.Item{ID: "B07X"}, ""},
		"broken bytes":            {palate.Item{Text: "caf\xff\xfe tea"}, "caf|tea"},
		"nothing":                 {palate.Item{Text: " ... "}, ""},
	} {
		c := catalogueOf(test.item, test.item)
		if got := strings.Join(slices.Sorted(maps.Keys(weights(c, &c.Shelf, 0))), "|"); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestAWorkedVector(t *testing.T) {
	c := catalogueOf(
		palate.Item{Title: "wheat", Text: "wheat, corn, corn, barley", Attrs: palate.Attrs{"Desk": {"the"}}},
		palate.Item{Text: "wheat, corn", Attrs: palate.Attrs{"desk": {"THE"}}},
		palate.Item{Text: "corn"},
		palate.Item{},
	)
	idf := func(having float64) float64 { return math.Pow(1+math.Log(4/(having+1)), 1.3) }
	raw := map[string]float64{
		"wheat":    (1 + math.Log(3+1)) * idf(2),
		"corn":     (1 + math.Log(2)) * idf(3),
		"barley":   (0.3 + 0.7/1.03) * idf(1),
		"desk the": (1 + math.Log(3)) * 1.2 * idf(2),
	}
	want, length := map[string]float32{}, 0.0
	for _, weight := range raw {
		length = math.Hypot(length, weight)
	}
	for form, weight := range raw {
		want[form] = float32(weight / length)
	}
	if diff := cmp.Diff(want, weights(c, &c.Shelf, 0), cmpopts.EquateApprox(1e-5, 0)); diff != "" {
		t.Error(diff)
	}
}

func TestOnlyPhrasesThatRecurAreKept(t *testing.T) {
	c := catalogueOf(texts("Interest Rate cuts, sharp cuts, sharp cuts", "interest rates", "央行")...)
	for key, want := range map[string]bool{"interest rate": true, "rate cut": false, "sharp cut": false, "央 行": true} {
		if slices.Contains(c.keys, key) != want {
			t.Errorf("%q: the keys are %q", key, c.keys)
		}
	}
}

func FuzzCatalogue(f *testing.F) {
	f.Add("Interest rates", "利率 <b>rose</b> 利率", "price", "12.5")
	f.Add("the", "", "", "\x00\xff")
	f.Fuzz(func(t *testing.T, title, text, name, value string) {
		item := palate.Item{Title: title, Text: text, Attrs: palate.Attrs{name: {value, title}}}
		c := catalogueOf(item, item)
		row := c.Row(0)
		if length := linalg.Norm(row.Values); len(row.Index) > 0 && !(math.Abs(float64(length)-1) < 1e-4) {
			t.Errorf("the vector has a length of %v", length)
		}
		var sum float32
		for _, quote := range new(Quoter).Quotes(c, &c.Shelf, 0, slices.Clone(row.Values)) {
			sum += quote.Amount
		}
		if whole := linalg.Sum(row.Values); len(row.Index) > 0 && math.Abs(float64(sum/whole-1)) > 1e-4 {
			t.Errorf("the quotes add up to %v of %v", sum, whole)
		}
		if diff := cmp.Diff(row, c.shelve(batchOf(item)).Row(0), cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("the item has another vector as a newcomer:\n%s", diff)
		}
	})
}
