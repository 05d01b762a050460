//go:build linux

package main

import (
	"cmp"
	"errors"
	"fmt"
	"html"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/palate/palate"
)

// A collection is labelled text: a history to learn from, and a stream to filter.
type collection struct {
	history, stream []palate.Item
	topics          map[string][]string // by item; one without any is never judged
}

// loadCollection reads a collection as it is published.
func loadCollection(dataset, folder string) (*collection, error) {
	c := &collection{topics: map[string][]string{}}
	switch dataset {
	case "reuters":
		return c, c.readReuters(folder)
	case "thucnews":
		return c, errors.Join(c.readHeadlines(folder, "dev", &c.history), c.readHeadlines(folder, "test", &c.stream))
	}
	return nil, fmt.Errorf("%q is not one of the text collections", dataset)
}

// readReuters reads NLTK's layout: cats.txt has a story's file and then its
// topics on each line, and the first line of a story is its title.
func (c *collection) readReuters(folder string) error {
	var bad error
	err := eachLine(filepath.Join(folder, "cats.txt"), " ", func(_ int, fields []string) {
		story, err := readText(filepath.Join(folder, fields[0]))
		bad = cmp.Or(bad, err)
		title, text, _ := strings.Cut(html.UnescapeString(story), "\n")
		item := palate.Item{ID: fields[0], Title: strings.TrimSpace(title), Text: strings.Join(strings.Fields(text), " ")}
		c.topics[item.ID] = fields[1:]
		if strings.HasPrefix(item.ID, "test/") {
			c.stream = append(c.stream, item)
		} else {
			c.history = append(c.history, item)
		}
	})
	return cmp.Or(err, bad)
}

// readHeadlines reads a headline, a tab and a class on each line.
func (c *collection) readHeadlines(folder, part string, into *[]palate.Item) error {
	return eachLine(filepath.Join(folder, part+".txt"), "\t", func(line int, fields []string) {
		item := palate.Item{ID: part + "/" + strconv.Itoa(line), Title: fields[0]}
		c.topics[item.ID] = fields[1:]
		*into = append(*into, item)
	})
}

// withinHistory returns a collection to choose settings on, which has nothing of the
// stream: the latest third of the history, by the numbers in its ids, takes its place.
func (c *collection) withinHistory() *collection {
	items := slices.SortedFunc(slices.Values(c.history), func(a, b palate.Item) int {
		return cmp.Or(cmp.Compare(len(a.ID), len(b.ID)), cmp.Compare(a.ID, b.ID))
	})
	cut := len(items) - len(items)/3
	return &collection{history: items[:cut], stream: items[cut:], topics: c.topics}
}

// wanted returns the stream's items for each topic that has enough to measure by.
func (c *collection) wanted() relevance {
	const fewest = 10
	wanted := relevance{}
	for _, item := range c.stream {
		for _, topic := range c.topics[item.ID] {
			if wanted[topic] == nil {
				wanted[topic] = map[string]bool{}
			}
			wanted[topic][item.ID] = true
		}
	}
	maps.DeleteFunc(wanted, func(_ string, items map[string]bool) bool { return len(items) < fewest })
	return wanted
}

// An effort is the most items that a person judges.
type effort struct{ relevant, others int }

// judgements has each wanted topic rate a sample of the history, as lines of CSV:
// 5 for its own items and 1 for others. A smaller effort draws a subset of a larger.
func (c *collection) judgements(size effort) []string {
	rng := seeded()
	lines := []string{"user,item,rating"}
	for _, topic := range slices.Sorted(maps.Keys(c.wanted())) {
		var relevant, others []string
		for _, item := range c.history {
			if topics := c.topics[item.ID]; slices.Contains(topics, topic) {
				relevant = append(relevant, topic+","+item.ID+",5")
			} else if len(topics) > 0 {
				others = append(others, topic+","+item.ID+",1")
			}
		}
		judged := slices.Concat(sample(rng, relevant, size.relevant), sample(rng, others, size.others))
		// The order of a person's rows counts as time, and must not give the rating away.
		lines = append(lines, sample(seeded(), judged, len(judged))...)
	}
	return lines
}
