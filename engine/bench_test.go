package engine_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/palate/palate"
	"github.com/palate/palate/engine"
	"github.com/palate/palate/internal/demo"
)

// longTail returns synthetic views: 25 for each person on average, of a twentieth
// as many items, most of them from one of two shelves that the person favours.
func longTail(size int) []palate.Event {
	const shelf = 200
	rng, shelves := rand.New(rand.NewPCG(1, 1)), size/20/shelf
	rank := func(of int) int { return int(5*math.Pow(float64(of+5)/5, rng.Float64())) - 5 }
	var events []palate.Event
	for user := 0; len(events) < size; user++ {
		favoured := [2]int{rng.IntN(shelves), rng.IntN(shelves)}
		for range 1 + int(24*rng.ExpFloat64()) {
			item := rank(shelf)*shelves + favoured[rng.IntN(2)]
			if rng.IntN(4) == 0 {
				item = rank(shelf * shelves)
			}
			events = append(events, palate.Event{User: fmt.Sprint(user), Item: fmt.Sprint(item), Kind: palate.View, Time: time.Unix(rng.Int64N(1e8), 0)})
		}
	}
	return events
}

func BenchmarkEngine(b *testing.B) {
	for _, size := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			f := open(b, newPath(b))
			f.record(longTail(size)...)
			users, err := f.Users(b.Context())
			f.must(err)
			runCalls(b, users, []call{
				{"list", func(user string) { f.list(user, engine.Query{NoReasons: true}) }},
				{"list with reasons", func(user string) { f.list(user, engine.Query{}) }},
				{"record, then list", func(user string) {
					f.record(palate.Event{User: user, Item: "1"})
					f.list(user, engine.Query{NoReasons: true})
				}},
				{"train", func(string) { f.train() }},
			})
		})
	}
}

// A call is something to time, for one person after another.
type call struct {
	name string
	run  func(user string)
}

func runCalls(b *testing.B, users []string, calls []call) {
	b.Helper()
	for _, c := range calls {
		b.Run(c.name, func(b *testing.B) {
			for n := 0; b.Loop(); n++ {
				c.run(users[n%len(users)])
			}
		})
	}
}

func BenchmarkNews(b *testing.B) {
	const profile = `interest sky = (comets OR "rocket launch"^0.8) AND NOT referees` + "\nlike wages\nmute sheep OR title:opera"
	for _, size := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			f, today := open(b, newPath(b)), demo.Stories(size, 100)
			f.must(f.AddItems(b.Context(), demo.Stories(0, size)...))
			f.record(demo.News().Events...)
			users, err := f.Users(b.Context())
			f.must(err)
			runCalls(b, users, []call{
				{"list", func(user string) { f.list(user, engine.Query{NoReasons: true}) }},
				{"list with reasons", func(user string) { f.list(user, engine.Query{}) }},
				{"list where", func(user string) { f.list(user, engine.Query{NoReasons: true, Where: "comets -sheep"}) }},
				{"search", func(string) { f.search("interest rates", "") }},
				{"filter 100 by likes", func(user string) { f.filter(today, engine.FilterOptions{Users: []string{user}}) }},
				{"add an item, then list", func(user string) {
					f.must(f.AddItems(b.Context(), palate.Item{ID: "new", Title: user}))
					f.list(user, engine.Query{NoReasons: true})
				}},
				{"train", func(string) { f.train() }},
			})
			for _, user := range users {
				f.write(user, profile)
			}
			runCalls(b, users, []call{
				{"list with a profile", func(user string) { f.list(user, engine.Query{NoReasons: true}) }},
				{"filter 100 by interests", func(string) { f.delivered(today...) }},
			})
		})
	}
}
