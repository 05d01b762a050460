//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"
)

// recommending measures lists and predictions on one split of people's events.
type recommending struct {
	*bench
	split split
}

func (b *recommending) run(ctx context.Context, dataset, path string) error {
	if err := b.prepare(dataset, path); err != nil {
		return err
	}
	fmt.Printf("%s: %d events to train on, %d held out\n", dataset, len(b.split.train), len(b.split.test))
	fmt.Fprintln(b.out, "\tNDCG@10\trecall@20\tRMSE\tCPU s\twall s\tpeak MB")
	if err := b.measurePalate(ctx); err != nil {
		return err
	}
	if b.python != "" {
		measurePeers := b.measurePeers
		if b.newItems {
			measurePeers = b.measureContentPeers
		}
		if err := measurePeers(ctx); err != nil {
			return err
		}
	}
	return b.measureOneCall(ctx)
}

// prepare splits the data set, and writes the files that both sides read.
func (b *recommending) prepare(dataset, path string) (err error) {
	if b.split, err = load(dataset, path); err != nil {
		return err
	}
	if b.newItems {
		if err := writeLines(b.path("new.txt"), b.split.holdOutItems()); err != nil {
			return err
		}
	}
	if b.describe {
		items, err := loadDescriptions(dataset, filepath.Dir(path), b.split.test)
		if err != nil {
			return err
		}
		if err := writeItems(b.path("items.jsonl"), items); err != nil {
			return err
		}
	}
	return errors.Join(b.split.write(b.path("train.csv"), b.split.train), b.split.write(b.path("test.csv"), b.split.test))
}

func (b *recommending) measurePalate(ctx context.Context) error {
	imported, err := b.call(ctx, "import", "events", b.path("train.csv"))
	if err != nil {
		return err
	}
	fmt.Fprintf(b.out, "palate import\t\t\t\t%v\n", imported.cost)
	if b.describe {
		if imported, err = b.call(ctx, "import", "items", b.path("items.jsonl")); err != nil {
			return err
		}
		fmt.Fprintf(b.out, "palate import items\t\t\t\t%v\n", imported.cost)
	}
	trained, err := b.call(ctx, "train")
	if err != nil {
		return err
	}
	args := []string{"recommend", "--all", "-n", "20"}
	if b.newItems {
		args = append(args, "--among", b.path("new.txt"))
	}
	ranked, err := b.call(ctx, args...)
	if err != nil {
		return err
	}
	ranked.cost = ranked.plus(trained.cost)
	b.report("palate train, recommend --all", ranked)
	if b.split.rated && !b.newItems {
		predicted, err := b.call(ctx, "predict", b.path("test.csv"))
		if err != nil {
			return err
		}
		b.report("palate predict, with its fit", predicted)
	}
	return nil
}

func (b *recommending) measurePeers(ctx context.Context) error {
	models := []string{"popularity", "rp3beta", "ease"}
	if b.split.rated {
		models = append(models, "svd")
	}
	for _, model := range models {
		r, err := execute(ctx, b.python, filepath.Join("bench", "peer.py"), model, b.path("train.csv"), b.path("test.csv"))
		if err != nil {
			return err
		}
		if len(r.rows) > 0 { // a peer prints nothing if the data is too large for it
			b.report(model, r)
		}
	}
	return nil
}

func (b *recommending) measureContentPeers(ctx context.Context) error {
	for _, model := range []string{"tfidf", "ridge"} {
		r, err := b.callTimedPeer(ctx, "peer_new_items.py", model, b.path("items.jsonl"), b.path("train.csv"), b.path("new.txt"))
		if err != nil {
			return err
		}
		b.report(model, r)
	}
	return nil
}

func (b *recommending) report(name string, r result) {
	if r.rows[0][2] == "prediction" {
		fmt.Fprintf(b.out, "%s\t\t\t%.4f\t%v\n", name, b.split.rmse(r.rows[1:]), r.cost)
		return
	}
	ndcg, recall := b.split.listQuality(r.rows[1:])
	fmt.Fprintf(b.out, "%s\t%.4f\t%.4f\t\t%v\n", name, ndcg, recall, r.cost)
}

// measureOneCall sets one person's list, on the trained store, beside a bare start.
func (b *recommending) measureOneCall(ctx context.Context) error {
	const calls = 101
	var starts, lists []time.Duration
	for n := range calls {
		started, startErr := execute(ctx, b.palate, "--version")
		listed, listErr := b.call(ctx, "recommend", b.split.test[n*len(b.split.test)/calls].user)
		if err := errors.Join(startErr, listErr); err != nil {
			return err
		}
		starts, lists = append(starts, started.wall), append(lists, listed.wall)
	}
	slices.Sort(starts)
	slices.Sort(lists)
	start, list := starts[calls/2].Seconds(), lists[calls/2].Seconds()
	_, err := fmt.Fprintf(b.out, "median of one recommend: %.1f ms, or %.1f times --version\n", 1000*list, list/start)
	return err
}
