//go:build linux

package main

import (
	"context"
	"fmt"
	"runtime"

	"github.com/palate/palate"
	"github.com/palate/palate/interest"
)

// measureMatching puts the stream to many interests, in the library and in the binary.
func (b *bench) measureMatching(ctx context.Context, folder string) error {
	c, err := loadCollection("reuters", folder)
	if err != nil {
		return err
	}
	if err := writeItems(b.path("stream.jsonl"), c.stream); err != nil {
		return err
	}
	fmt.Printf("reuters: %d items in the stream\n", len(c.stream))
	fmt.Fprintln(b.out, "interests\tmatches\tload CPU s\tlive heap MB\titems a CPU s\tfilter: CPU s\twall s\tpeak MB")
	for _, count := range []int{100_000, 1_000_000} {
		alerts := drawAlerts(c.history, count)
		matches, figures, err := matchInLibrary(alerts, c.stream)
		if err != nil {
			return err
		}
		spent, err := b.matchInBinary(ctx, alerts, matches)
		if err != nil {
			return err
		}
		fmt.Fprintf(b.out, "%d\t%d\t%s\t%v\n", count, matches, figures, spent)
	}
	return nil
}

// matchInLibrary runs on one core, so that its times include the collection of garbage.
func matchInLibrary(alerts []string, stream []palate.Item) (matches int, figures string, err error) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	before, start := liveHeap(), ownCPU()
	index := interest.NewIndex(interest.Plain)
	for _, alert := range alerts {
		network, err := interest.Compile(alert, interest.Options{Analyzer: interest.Plain})
		if err != nil {
			return 0, "", err
		}
		index.Add(network)
	}
	loading := ownCPU() - start
	heap := liveHeap() - before
	start = ownCPU()
	for n := range stream {
		matches += len(index.Match(&stream[n], nil))
	}
	rate := float64(len(stream)) / (ownCPU() - start).Seconds()
	return matches, fmt.Sprintf("%.2f\t%.1f\t%.0f", loading.Seconds(), heap/(1<<20), rate), checkMatches(index, alerts, stream)
}

func liveHeap() (bytes float64) {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// checkMatches evaluates every interest on a sample of the stream, without the index.
func checkMatches(index *interest.Index, alerts []string, stream []palate.Item) error {
	const checked = 20
	items := sample(seeded(), stream, checked)
	documents, evaluated := make([]*interest.Document, len(items)), make([]int, len(items))
	for n := range items {
		documents[n] = interest.NewDocument(&items[n], interest.Plain)
	}
	for _, alert := range alerts {
		network, err := interest.Compile(alert, interest.Options{Analyzer: interest.Plain})
		if err != nil {
			return err
		}
		for n, document := range documents {
			if network.Probability(network.Values(document, nil)) > network.Threshold() {
				evaluated[n]++
			}
		}
	}
	for n := range items {
		if found := len(index.Match(&items[n], nil)); found != evaluated[n] {
			return fmt.Errorf("%s has %d matches in the index, but %d by evaluation", items[n].ID, found, evaluated[n])
		}
	}
	return nil
}

func (b *bench) matchInBinary(ctx context.Context, alerts []string, matches int) (cost, error) {
	lines := make([]string, len(alerts))
	for n, alert := range alerts {
		lines[n] = fmt.Sprintf(`{"user":"u%d","query":%q}`, n, alert)
	}
	if err := writeLines(b.path("alerts.jsonl"), lines); err != nil {
		return cost{}, err
	}
	printed, spent, err := countLines(ctx, b.palate,
		"filter", "--interests", b.path("alerts.jsonl"), b.path("stream.jsonl"), "--analyzer", "plain", "--format", "csv")
	if rows := printed - 1; err == nil && rows != matches {
		err = fmt.Errorf("the binary printed %d matches, but the library found %d", rows, matches)
	}
	return spent, err
}
