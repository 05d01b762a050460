//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
	"unicode"

	"github.com/palate/palate"
	"github.com/palate/palate/engine"
)

const searchCount, searchDepth = 3000, 10

// searches are some words each, and the items whose titles they came from.
type searches struct {
	words   []string
	sources relevance // by the number of the search
}

// drawSearches takes one, two and three words in turn from random titles. Both
// sides can read a word of three letters or more, with no digits or marks in it.
func drawSearches(items []palate.Item) searches {
	rng, s := seeded(), searches{sources: relevance{}}
	for _, item := range sample(rng, items, len(items)) {
		words := slices.DeleteFunc(strings.Fields(strings.ToLower(item.Title)), func(word string) bool {
			return len(word) < 3 || strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) })
		})
		if n := len(s.words); n < searchCount && len(words) >= 3 {
			s.sources[strconv.Itoa(n)] = map[string]bool{item.ID: true}
			s.words = append(s.words, strings.Join(sample(rng, words, 1+n%3), " "))
		}
	}
	return s
}

// measureSearch calls the library that bench was built with, since starting a
// process would cost far more than a search.
func (b *bench) measureSearch(ctx context.Context, dataset, folder string) error {
	if dataset != "reuters" {
		return errors.New("-search needs reuters, as the peer reads only English")
	}
	c, err := loadCollection(dataset, folder)
	if err != nil {
		return err
	}
	items := slices.Concat(c.history, c.stream)
	s := drawSearches(items)
	fmt.Printf("%s: %d searches of %d items\n", dataset, len(s.words), len(items))
	fmt.Fprintln(b.out, "\tsource in top 10\tCPU µs a search\twall µs a search")
	found, err := b.searchPalate(ctx, items, s.words)
	if err != nil {
		return err
	}
	b.reportSearches("engine.Search", s, found)
	if b.python == "" {
		return nil
	}
	if err := errors.Join(writeItems(b.path("items.jsonl"), items), writeLines(b.path("searches.txt"), s.words)); err != nil {
		return err
	}
	if found, err = b.callTimedPeer(ctx, "peer_search.py", b.path("items.jsonl"), b.path("searches.txt")); err != nil {
		return err
	}
	b.reportSearches("SQLite FTS5", s, found)
	return nil
}

func (b *bench) searchPalate(ctx context.Context, items []palate.Item, searches []string) (found result, err error) {
	e, err := engine.Open(ctx, b.path("palate.db"))
	if err != nil {
		return found, err
	}
	defer e.Close()
	if err := e.AddItems(ctx, items...); err != nil {
		return found, err
	}
	query := engine.Query{N: searchDepth}
	if _, err := e.Search(ctx, "index", "", query); err != nil { // the first search builds it
		return found, err
	}
	cpu, start := ownCPU(), time.Now()
	for n, words := range searches {
		list, err := e.Search(ctx, words, "", query)
		if err != nil && !errors.Is(err, palate.ErrInvalid) { // a search of stop words alone is a miss
			return found, err
		}
		for _, match := range list.Items {
			found.rows = append(found.rows, []string{strconv.Itoa(n), match.ID})
		}
	}
	found.cost = cost{cpu: ownCPU() - cpu, wall: time.Since(start)}
	return found, nil
}

func ownCPU() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func (b *bench) reportSearches(name string, s searches, found result) {
	each := func(total time.Duration) float64 { return 1e6 * total.Seconds() / float64(len(s.words)) }
	fmt.Fprintf(b.out, "%s\t%.4f\t%.0f\t%.0f\n", name, s.sources.recall(found.rows), each(found.cpu), each(found.wall))
}
