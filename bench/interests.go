//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
)

// narrowing measures keyword interests as they are written, marked and revised.
type narrowing struct {
	*bench
	collection *collection
	queries    map[string]string // by topic
}

// A marking returns the events of the people, as lines of CSV.
type marking func(n *narrowing, ctx context.Context) ([]string, error)

func (b *bench) measureInterests(ctx context.Context, folder string) error {
	c, err := loadCollection("reuters", folder)
	if err != nil {
		return err
	}
	queries := firstTries()
	if b.development {
		c, queries = c.withinHistory(), developmentTries()
	}
	fmt.Printf("reuters: %d items of history, %d in the stream, %d interests\n", len(c.history), len(c.stream), len(queries))
	for _, protocol := range []struct {
		name string
		mark marking
	}{{"50 + 200 judged", (*narrowing).judgeSample}, {"40 deliveries marked", (*narrowing).markDeliveries}} {
		own := *b // with a folder, and so a store, for each protocol
		if own.folder, err = os.MkdirTemp(b.folder, ""); err != nil {
			return err
		}
		fmt.Fprintf(b.out, "F1, %s\twritten\tlearned\tsuggested\n", protocol.name)
		if err := (&narrowing{&own, c, queries}).run(ctx, protocol.mark); err != nil {
			return err
		}
	}
	return nil
}

func (n *narrowing) run(ctx context.Context, mark marking) error {
	learn := func(ctx context.Context) error {
		events, err := mark(n, ctx)
		if err = errors.Join(err, writeLines(n.path("marks.csv"), events)); err == nil {
			_, err = n.call(ctx, "import", "events", n.path("marks.csv"))
		}
		return err
	}
	var stages []result
	for _, step := range []func(context.Context) error{n.writeProfiles, learn, n.acceptSuggestions} {
		if err := step(ctx); err != nil {
			return err
		}
		delivered, err := n.call(ctx, "filter", n.path("stream.jsonl"))
		if err != nil {
			return err
		}
		stages = append(stages, delivered)
	}
	all, wanted := n.collection.wanted(), relevance{}
	for _, topic := range n.topics() {
		wanted[topic] = all[topic]
		n.report(topic, relevance{topic: all[topic]}, stages)
	}
	n.report("mean", wanted, stages)
	return nil
}

func (n *narrowing) topics() []string { return slices.Sorted(maps.Keys(n.queries)) }

func (n *narrowing) writeProfiles(ctx context.Context) error {
	if err := errors.Join(
		writeItems(n.path("history.jsonl"), n.collection.history),
		writeItems(n.path("stream.jsonl"), n.collection.stream),
	); err != nil {
		return err
	}
	if _, err := n.call(ctx, "import", "items", n.path("history.jsonl")); err != nil {
		return err
	}
	for _, topic := range n.topics() {
		if err := writeLines(n.path("profile.txt"), []string{"interest news = " + n.queries[topic]}); err != nil {
			return err
		}
		if _, err := n.call(ctx, "profile", "set", topic, n.path("profile.txt")); err != nil {
			return err
		}
	}
	return nil
}

func (n *narrowing) judgeSample(context.Context) ([]string, error) {
	return n.collection.judgements(effort{50, 200}), nil
}

// markDeliveries has each person mark a sample of what their interest finds in the history.
func (n *narrowing) markDeliveries(ctx context.Context) ([]string, error) {
	const marks = 40
	delivered, err := n.call(ctx, "filter", n.path("history.jsonl"))
	rng, lines := seeded(), []string{"user,item,rating"}
	for _, topic := range n.topics() {
		var own []string
		for _, row := range delivered.rows {
			switch {
			case row[0] != topic:
			case slices.Contains(n.collection.topics[row[1]], topic):
				own = append(own, topic+","+row[1]+",5")
			default:
				own = append(own, topic+","+row[1]+",1")
			}
		}
		slices.Sort(own) // so that the sample does not depend on the order of the output
		lines = append(lines, sample(rng, own, marks)...)
	}
	return lines, err
}

func (n *narrowing) acceptSuggestions(ctx context.Context) error {
	for _, topic := range n.topics() {
		if _, err := n.call(ctx, "profile", "suggest", topic, "--accept", "all"); err != nil {
			return err
		}
	}
	return nil
}

func (n *narrowing) report(name string, wanted relevance, stages []result) {
	fmt.Fprint(n.out, name)
	for _, delivered := range stages {
		fmt.Fprintf(n.out, "\t%.3f", wanted.f1(delivered.rows))
	}
	fmt.Fprintln(n.out)
}
