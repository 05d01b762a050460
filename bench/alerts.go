//go:build linux

package main

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/palate/palate"
	"github.com/palate/palate/interest"
)

// drawAlerts returns Boolean interests of six shapes in turn. The words of each come
// from one random story, so that they go together. Fewer are a prefix of more.
func drawAlerts(stories []palate.Item, count int) []string {
	shapes := []string{
		"%[1]s",
		"%[1]s AND %[2]s",
		"%[1]s AND %[2]s AND %[3]s",
		"%[1]s OR %[2]s",
		"(%[1]s OR %[2]s) AND (%[3]s OR %[4]s)",
		"%[1]s AND %[2]s AND NOT %[3]s",
	}
	const mostWords = 4
	pools := slices.DeleteFunc(tellingWords(stories), func(words []string) bool { return len(words) < mostWords })
	rng, alerts := seeded(), make([]string, count)
	for n := range alerts {
		words := sample(rng, pools[rng.IntN(len(pools))], mostWords)
		alerts[n] = fmt.Sprintf(shapes[n%len(shapes)], words[0], words[1], words[2], words[3])
	}
	return alerts
}

// tellingWords returns each story's words of four letters or more, as terms, less
// those that no other story has or that more than one in fifty has.
func tellingWords(stories []palate.Item) [][]string {
	pattern := regexp.MustCompile(`\b[a-z]{4,}\b`)
	pools, having := make([][]string, len(stories)), map[string]int{}
	for n, story := range stories {
		terms := map[string]bool{}
		for _, word := range pattern.FindAllString(strings.ToLower(story.Title+" "+story.Text), -1) {
			terms[interest.Quote(word)] = true
		}
		pools[n] = slices.Sorted(maps.Keys(terms))
		for _, term := range pools[n] {
			having[term]++
		}
	}
	for n := range pools {
		pools[n] = slices.DeleteFunc(pools[n], func(term string) bool { return having[term] < 2 || having[term] > len(stories)/50 })
	}
	return pools
}
