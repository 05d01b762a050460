package feature

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"gonum.org/v1/gonum/mat"

	"github.com/palate/palate"
	"github.com/palate/palate/internal/demo"
	"github.com/palate/palate/internal/linalg"
)

func TestTheOrderOfItemsChangesNothing(t *testing.T) {
	items, numbers := demo.Stories(0, 300), upTo(300)
	forwards := NewCatalogue(batchOf(items...), numbers)
	slices.Reverse(items)
	slices.Reverse(numbers)
	backwards := NewCatalogue(batchOf(items...), numbers)
	everything := cmp.AllowUnexported(Catalogue{}, Shelf{}, vocabulary{}, traits{}, nature{}, basis{}, background{}, scales{}, linalg.Sparse{}, linalg.Dense{})
	if diff := cmp.Diff(forwards, backwards, everything, cmpopts.IgnoreFields(Shelf{}, "script")); diff != "" {
		t.Errorf("%.2000s", diff)
	}
}

func TestAnItemIsTheSameHoweverItComes(t *testing.T) {
	items := demo.Stories(0, 300)
	c := catalogueOf(items...)
	shelf := c.shelve(batchOf(items[7]))
	c.Update(batchOf(items[7], items[8]), []int32{300, 8})
	c = reloaded(t, c)
	describe := func(s *Shelf, item int32) string {
		return fmt.Sprintf("%.4f %+.3v %.4f %.3f", s.Row(item).Values, s.Sizes()[item], s.Commonness()[item], s.Topics()[item])
	}
	if first, added, passing := describe(&c.Shelf, 7), describe(&c.Shelf, 300), describe(shelf, 0); added != first || passing != first {
		t.Errorf("got\n%s\n%s\n%s", first, added, passing)
	}
	if c.Changed() != 1 {
		t.Errorf("%d items changed", c.Changed())
	}
}

func TestPostingsFollowChanges(t *testing.T) {
	rng, c := rand.New(rand.NewPCG(1, 1)), catalogueOf(demo.Stories(0, 20)...)
	for round := range 200 {
		item := palate.Item{}
		if rng.IntN(4) > 0 {
			item = demo.Stories(rng.IntN(100), 1)[0]
		}
		c.Update(batchOf(item), []int32{rng.Int32N(30)})
		if round%7 == 0 {
			c = reloaded(t, c)
		}
		probe := linalg.Vector{Index: upTo(c.Features())}
		for range probe.Index {
			probe.Values = append(probe.Values, rng.Float32())
		}
		got, want := make([]float32, c.Len()), make([]float32, c.Len())
		c.AddProducts(got, probe)
		for item := range want {
			want[item] = c.Row(int32(item)).Dot(probe.Values)
		}
		if diff := cmp.Diff(want, got, cmpopts.EquateApprox(1e-5, 0)); diff != "" {
			t.Fatalf("round %d:\n%s", round, diff)
		}
	}
}

func TestNewWordsLinkNewItems(t *testing.T) {
	for _, c := range []*Catalogue{catalogueOf(), catalogueOf(demo.Stories(0, 300)...)} {
		first := int32(c.Len())
		for n, item := range texts("zeppelins return", "a zeppelin", "kayaks") {
			c.Update(batchOf(item), []int32{first + int32(n)})
		}
		if linked, other := cosine(c, first, first+1), cosine(c, first, first+2); linked < 0.5 || other != 0 {
			t.Errorf("after %d items, the cosines are %v and %v", first, linked, other)
		}
	}
}

func TestAWordOfOneItemGainsWeightWithASecond(t *testing.T) {
	old, breaking := demo.Stories(0, 2000), texts("bitcoin, inflation", "bitcoin, comets", "bitcoin, nurses")
	atOnce, oneByOne := catalogueOf(old...), catalogueOf(old...)
	atOnce.Update(batchOf(breaking...), []int32{2000, 2001, 2002})
	for n, item := range breaking {
		oneByOne.Update(batchOf(item), []int32{2000 + int32(n)})
	}
	if want, got := cosine(atOnce, 2000, 2002), cosine(oneByOne, 2000, 2002); math.Abs(float64(got-want)) > 0.02 || oneByOne.Changed() != 3 {
		t.Errorf("the cosine is %v one by one, and %v at once", got, want)
	}
}

func TestCodesHaveNoRanges(t *testing.T) {
	var items []palate.Item
	for n := range 50 {
		number := palate.Values{fmt.Sprint(10_000 + n)}
		items = append(items, palate.Item{Attrs: palate.Attrs{"SKU": number, "zip_code": number, "sellerId": number}})
	}
	if got := cosine(catalogueOf(items...), 0, 1); got != 0 {
		t.Errorf("neighbouring codes have a cosine of %v", got)
	}
}

func TestCloserValuesAreMoreAlike(t *testing.T) {
	for name, write := range map[string]func(n int) string{
		"prices":     func(n int) string { return fmt.Sprintf("$%d,%03d.50", n/10, n%10) },
		"euros":      func(n int) string { return fmt.Sprintf("%d,99 €", n*n) },
		"years":      func(n int) string { return fmt.Sprint(1900 + n) },
		"dates":      func(n int) string { return fmt.Sprintf("%d-%02d-15T10:00:00Z", 2000+n/12, 1+n%12) },
		"day first":  func(n int) string { return fmt.Sprintf("%02d/%02d/2020", 1+n%12*2, 1+n/12) },
		"with names": func(n int) string { return fmt.Sprintf("March 3, %d", 1900+n) },
	} {
		item := func(n int) palate.Item { return palate.Item{Attrs: palate.Attrs{"x": {write(n)}}} }
		items := []palate.Item{{Attrs: palate.Attrs{"x": {"unknown"}}}}
		for n := 1; n < 96; n++ {
			items = append(items, item(n))
		}
		c := catalogueOf(items...)
		c.Update(batchOf(item(140)), []int32{96})
		bandsShared := func(a, b int32) (shared int) {
			for _, feature := range c.Row(a).Index {
				if c.Kind(feature) == Range && slices.Contains(c.Row(b).Index, feature) {
					shared++
				}
			}
			return shared
		}
		got := []int{bandsShared(1, 2), bandsShared(1, 10), bandsShared(1, 25), bandsShared(1, 90), bandsShared(96, 95), bandsShared(0, 0)}
		if want := []int{3, 2, 1, 0, 3, 0}; !slices.Equal(got, want) {
			t.Errorf("%s: they share %v bands, and should %v", name, got, want)
		}
	}
}

func TestTopicsHoldNearlyAllThatTheBestDirectionsDo(t *testing.T) {
	c := catalogueOf(demo.Stories(0, 400)...)
	common := slices.Clone(c.Mean())
	linalg.Normalise(common)
	centred, got := mat.NewDense(c.Len(), c.Features(), nil), 0.0
	for item, size := range c.Sizes() {
		row, dense := c.Row(int32(item)), make([]float32, c.Features())
		row.AddTo(dense, 1)
		linalg.AddScaled(dense, -row.Dot(common), common)
		for feature, weight := range dense {
			centred.Set(item, feature, float64(weight))
		}
		got += float64(size.Span * size.Span)
	}
	var svd mat.SVD
	svd.Factorize(centred, mat.SVDNone)
	best := 0.0
	for _, value := range svd.Values(nil)[:linalg.Lanes] {
		best += value * value
	}
	if got < 0.95*best || got > 1.001*best {
		t.Errorf("the topics hold %.1f, and the best %.1f", got, best)
	}
}

func TestTopicsOfItemsThatAreAllAlike(t *testing.T) {
	c := catalogueOf(slices.Repeat(texts("red, green", "red, blue"), 150)...)
	for _, topics := range c.Topics() {
		if length := float64(linalg.Norm(topics[:])); math.Abs(length-1) > 1e-4 {
			t.Fatalf("got %v", topics)
		}
	}
	if product := linalg.Dot(c.Topics()[0][:], c.Topics()[1][:]); product > -0.99 {
		t.Errorf("the two kinds of item have a product of %v", product)
	}
}

func BenchmarkNewCatalogue(b *testing.B) {
	for _, size := range []int{10_000, 100_000} {
		items := demo.Stories(0, size)
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				catalogueOf(items...)
			}
		})
	}
}
