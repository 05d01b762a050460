package sift_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/palate/palate"
	"github.com/palate/palate/interest"
	"github.com/palate/palate/internal/index"
	"github.com/palate/palate/internal/sift"
	"github.com/palate/palate/internal/store"
)

// A writer draws from few words, so that phrases recur. They include stop words,
// words that share a stem with one, and scripts without spaces.
type writer struct{ *rand.Rand }

func (w writer) pick(from string) string {
	choices := strings.Split(from, "|")
	return choices[w.IntN(len(choices))]
}

func (w writer) words(most int) string {
	var text strings.Builder
	for range 1 + w.IntN(most) {
		text.WriteString(w.pick("rate|Rates|bank|the|of|will|wills|It|C++|7|🚀|利|率|利率|金"))
		text.WriteString(w.pick(" | | ||, |. |-"))
	}
	return text.String()
}

func (w writer) value() string {
	return w.pick("Comedy|comedy |bank rate|12|12.0|$13.50|2020-03-04|2021-01-01T10:00:00Z|" + strings.Repeat("利率", 9) + "|" + w.words(3) + "|" + w.words(30))
}

func (w writer) item(id int) palate.Item {
	item := palate.Item{ID: fmt.Sprint(id), Title: w.words(3), Text: w.pick("|<p>" + w.words(4) + "</p>|" + w.words(20)), Attrs: palate.Attrs{}}
	for range w.IntN(3) {
		item.Attrs[w.pick("genre|Genre|price|id")] = palate.Values{w.value(), w.value()}
	}
	if w.IntN(2) == 0 {
		item.URL = "https://" + w.pick("www.Example.org|a.b.example.org|other.net") + "/x"
		item.Published, item.Duration = time.Date(2020, 3, 1+w.IntN(6), 12, 0, 0, 0, time.UTC), float64(60*w.IntN(20))
	}
	return item
}

func (w writer) term() string {
	words, relation := interest.Quote(w.words(2)), w.pick(" < | >= | != | = ")
	return w.pick(strings.Join([]string{
		words, words, "title:" + words, "text:" + words, "about(" + words + ")", "title:about(" + words + ")",
		interest.QuoteValue(w.pick("genre|price|id"), w.value()), fmt.Sprint("id:", w.IntN(80)),
		w.pick("price|genre") + relation + w.pick("12|13|2020|2020-03-04"),
		"published" + relation + w.pick("2020|2020-03-04"), "minutes" + relation + "12", "site:example.org",
	}, "|"))
}

// A mute is a guarantee, so the catalogue must answer exactly as a document does.
func TestTheCatalogueAgreesWithDocuments(t *testing.T) {
	w, ctx, items := writer{rand.New(rand.NewPCG(1, 2))}, t.Context(), map[string]palate.Item{}
	s, err := store.Open(ctx, "")
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	var x *index.Index
	for round := range 8 {
		batch := make([]palate.Item, 40/(1+round))
		for n := range batch {
			batch[n] = w.item(w.IntN(80))
			items[batch[n].ID] = batch[n]
		}
		if err := s.Write(ctx, func(w *store.Writer) error { _, err := w.PutItems(ctx, batch); return err }); err != nil {
			t.Fatal(err)
		}
		err := s.Read(ctx, func(r *store.Reader) (err error) {
			if x == nil {
				x, err = index.Load(ctx, r)
			} else {
				_, err = x.CatchUp(ctx, r)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
		for range 250 {
			compare(t, x, items, fmt.Sprintf(w.pick("%s OR %s^0.7|sum(%s, NOT %s)|%s AND %s"), w.term(), w.term()))
		}
	}
}

func compare(t *testing.T, x *index.Index, items map[string]palate.Item, expression string) {
	t.Helper()
	network, err := interest.Compile(expression+" above 0.01", interest.Options{})
	if err != nil {
		t.Fatal(err)
	}
	got := make([]float64, len(items))
	sift.NewTable(x, network, nil).Each(network, func(number int32, probability float64) { got[number] = probability })
	for number, probability := range got {
		item := items[x.Items.ID(int32(number))]
		if want := network.Probability(network.Values(interest.NewDocument(&item, interest.Standard), nil)); math.Abs(probability-want) > 1e-6 {
			t.Fatalf("%s gives %v, and should %v, for %+v", expression, probability, want, item)
		}
	}
}
