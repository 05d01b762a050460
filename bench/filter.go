//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
)

// measureFilters has each topic of a collection play a person who wants its items.
func (b *bench) measureFilters(ctx context.Context, dataset, folder string) error {
	c, err := loadCollection(dataset, folder)
	if err != nil {
		return err
	}
	fmt.Printf("%s: %d items of history, %d in the stream, %d topics\n", dataset, len(c.history), len(c.stream), len(c.wanted()))
	fmt.Fprintln(b.out, "judged\t\tMAP\tT11SU\tCPU s\twall s")
	for _, size := range []effort{{50, 200}, {3, 10}} {
		own := *b // with a folder, and so a store, for each effort
		if own.folder, err = os.MkdirTemp(b.folder, ""); err != nil {
			return err
		}
		if err := (&filtering{&own, c, size}).run(ctx); err != nil {
			return err
		}
	}
	return nil
}

// filtering measures what is learned from one sample of judgements.
type filtering struct {
	*bench
	collection *collection
	size       effort
}

func (f *filtering) run(ctx context.Context) error {
	var ids []string
	for _, item := range f.collection.stream {
		ids = append(ids, item.ID)
	}
	if err := errors.Join(
		writeItems(f.path("history.jsonl"), f.collection.history),
		writeItems(f.path("stream.jsonl"), f.collection.stream),
		writeLines(f.path("stream.txt"), ids),
		writeLines(f.path("judged.csv"), f.collection.judgements(f.size)),
	); err != nil {
		return err
	}
	if err := f.measurePalate(ctx); err != nil || f.python == "" {
		return err
	}
	return f.measurePeers(ctx)
}

func (f *filtering) measurePalate(ctx context.Context) error {
	items, itemsErr := f.call(ctx, "import", "items", f.path("history.jsonl"))
	events, eventsErr := f.call(ctx, "import", "events", f.path("judged.csv"))
	if err := errors.Join(itemsErr, eventsErr); err != nil {
		return err
	}
	f.print("palate import", "\t", items.plus(events.cost))
	delivered, err := f.call(ctx, "filter", "--learned", f.path("stream.jsonl"))
	if err != nil {
		return err
	}
	// Only now may the store see the stream, which it needs in order to rank it.
	if _, err := f.call(ctx, "import", "items", f.path("stream.jsonl")); err != nil {
		return err
	}
	if _, err := f.call(ctx, "train"); err != nil {
		return err
	}
	ranked, err := f.call(ctx, "recommend", "--all", "--among", f.path("stream.txt"), "-n", strconv.Itoa(len(f.collection.stream)))
	if err != nil {
		return err
	}
	f.report("palate filter --learned", ranked.rows, delivered)
	return nil
}

func (f *filtering) measurePeers(ctx context.Context) error {
	for _, threshold := range []string{"lee-liu", "zero"} {
		ranked, err := f.callTimedPeer(ctx, "peer_filter.py", threshold, f.path("history.jsonl"), f.path("judged.csv"), f.path("stream.jsonl"))
		if err != nil {
			return err
		}
		passed := slices.DeleteFunc(slices.Clone(ranked.rows), func(row []string) bool { return row[2] != "deliver" })
		f.report("LinearSVC, threshold "+threshold, ranked.rows, result{ranked.cost, passed})
	}
	return nil
}

func (f *filtering) report(name string, ranked [][]string, delivered result) {
	wanted := f.collection.wanted()
	f.print(name, fmt.Sprintf("%.4f\t%.4f", wanted.meanAveragePrecision(ranked), wanted.scaledUtility(delivered.rows)), delivered.cost)
}

func (f *filtering) print(name, quality string, c cost) {
	fmt.Fprintf(f.out, "%d + %d\t%s\t%s\t%.2f\t%.2f\n", f.size.relevant, f.size.others, name, quality, c.cpu.Seconds(), c.wall.Seconds())
}
