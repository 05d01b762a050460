package interest

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/palate/palate"
)

func someOpinion(id ID, scorer string) float64 {
	return float64((int(id)+len(scorer)+int(scorer[0]))%5) / 4
}

// matchEach is the slow twin of Match.
func matchEach(networks map[ID]*Network, item *palate.Item) []Match {
	var matches []Match
	d := NewDocument(item, Standard)
	for _, id := range slices.Sorted(maps.Keys(networks)) {
		n := networks[id]
		if p := n.Probability(n.Values(d, func(scorer string) float64 { return someOpinion(id, scorer) })); p > n.Threshold() {
			matches = append(matches, Match{id, p})
		}
	}
	return matches
}

func TestIndexEqualsEvaluatingEachUnderChurn(t *testing.T) {
	const most = 300
	r, x, networks := seeded(), NewIndex(Standard), map[ID]*Network{}
	for range 1500 {
		for range 3 {
			id := ID(r.IntN(most))
			x.Remove(id)
			delete(networks, id)
		}
		for added := 0; added < 2 && len(networks) < most; added++ {
			n := randomNetwork(r, everyKindOfTerm())
			networks[x.Add(n)] = n
		}
		item := randomItem(r)
		if got, want := x.Match(item, someOpinion), matchEach(networks, item); !slices.Equal(got, want) || x.Len() != len(networks) {
			t.Fatalf("%+v\n got %v\nwant %v", item, got, want)
		}
	}
	for id := range networks {
		x.Remove(id)
	}
	if left := x.features.len() + len(x.features.ids) + len(x.features.byCue) + len(x.shapes); left != 0 || len(x.entries.all) > most {
		t.Errorf("%d things and %d slots are left", left, len(x.entries.all))
	}
}

func TestIndexIsSafeForConcurrentUse(t *testing.T) {
	r, x, networks := seeded(), NewIndex(Standard), map[ID]*Network{}
	for range 100 {
		n := randomNetwork(r, everyKindOfTerm())
		networks[x.Add(n)] = n
	}
	var group sync.WaitGroup
	for i := range 50 {
		item, absent := randomItem(r), compile(t, fmt.Sprint("absent", i))
		group.Go(func() {
			defer x.Remove(x.Add(absent))
			if !slices.Equal(x.Match(item, someOpinion), matchEach(networks, item)) {
				t.Errorf("wrong matches for %+v", item)
			}
		})
	}
	group.Wait()
}

func TestOpinionIsAskedOnlyIfItCouldMatter(t *testing.T) {
	for expression, want := range map[string]int{
		"b @content": 1, "c @content": 0, "b OR @content": 0, "c OR @content": 1, "sum(c^3, @content)": 0,
		"when(b, b, @content)": 0, "b @content price < 5": 0, "@content @related": 1,
	} {
		x, asked := NewIndex(Standard), 0
		x.Add(compile(t, expression))
		x.Match(&palate.Item{Title: "b"}, func(ID, string) float64 { asked++; return 0 })
		if asked != want {
			t.Errorf("%s asked %d times, want %d", expression, asked, want)
		}
	}
}

func TestOnlyInterestsThatNeedNothingAreAlwaysEvaluated(t *testing.T) {
	for expression, want := range map[string]bool{
		"NOT b": true, "b OR @content": true, "b^0.3 c^0.2": true,
		"b -c": false, "genre:drama": false, "price < 5": false, "sum(b^3, @content)": false, "atleast(2, b, c, @content)": false,
		"when(b, c, d)": false, "NOT NOT b": false, "w" + strings.Join(strings.Fields(fmt.Sprint(seeded().Perm(5000)))[1:4999], " OR w"): false,
	} {
		x := NewIndex(Standard)
		if id := x.Add(compile(t, expression)); x.always.has(int32(id)) != want {
			t.Errorf("%.40s: want %v", expression, want)
		}
	}
}

// A language draws words by Zipf's law.
type language struct {
	*rand.Rand
	written, sought *rand.Zipf
}

const vocabulary, tooCommonToSeek = 50_000, 200

func newLanguage() language {
	r := seeded()
	return language{r, rand.NewZipf(r, 1.05, 2, vocabulary), rand.NewZipf(r, 1.05, tooCommonToSeek, vocabulary-tooCommonToSeek)}
}

func word(rank uint64) string { return "w" + strconv.FormatUint(rank, 36) }

func (l language) item() *palate.Item {
	words := make([]string, 150)
	for i := range words {
		words[i] = word(l.written.Uint64())
	}
	return &palate.Item{Title: strings.Join(words[:8], " "), Text: strings.Join(words[8:], " ")}
}

func (l language) interest(tb testing.TB) *Network {
	tb.Helper()
	expression := pick(l.Rand, "_", `"_ _"`, "_ _", "_ _", "_ _ _", "_ OR _ OR _", "(_ OR _) _", "(_ OR _) _ -_", "(_ OR _ OR _) (_ OR _)", `("_ _" OR _) _`)
	for strings.Contains(expression, "_") {
		expression = strings.Replace(expression, "_", word(tooCommonToSeek+l.sought.Uint64()), 1)
	}
	n, err := Compile(expression, Options{Analyzer: Plain})
	if err != nil {
		tb.Fatal(err)
	}
	return n
}

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / (1 << 20)
}

func BenchmarkIndex(b *testing.B) {
	for _, size := range []int{100_000, 1_000_000} {
		b.Run(strconv.Itoa(size), func(b *testing.B) {
			l, empty, x := newLanguage(), liveHeap(), NewIndex(Plain)
			for range size {
				x.Add(l.interest(b))
			}
			heap := liveHeap() - empty
			items, spare := make([]*palate.Item, 1000), make([]*Network, 1000)
			for i := range items {
				items[i], spare[i] = l.item(), l.interest(b)
			}
			b.Run("Match", func(b *testing.B) {
				matches := 0
				for i := 0; b.Loop(); i++ {
					matches += len(x.Match(items[i%len(items)], nil))
				}
				b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "documents/s")
				b.ReportMetric(float64(matches)/float64(b.N), "matches/op")
				b.ReportMetric(heap, "live-MB")
			})
			b.Run("RemoveAndAdd", func(b *testing.B) {
				for i := 0; b.Loop(); i++ {
					x.Remove(ID(l.IntN(size)))
					x.Add(spare[i%len(spare)])
				}
			})
		})
	}
}
