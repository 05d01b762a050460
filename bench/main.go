//go:build linux

// Command bench measures Palate, and its peers in the Python files here, on one
// split of a public data set in one run. docs/benchmarks.md has the method and
// figures.
//
//	go run ./bench [-palate ./palate] [-python python3] [-describe | -new-items | -search | -interests | -matching] DATASET PATH
package main

import (
	"context"
	"errors"
	"flag"
	"log"
	"os"
	"path/filepath"
	"text/tabwriter"
)

func main() {
	log.SetFlags(0)
	b := &bench{}
	flag.StringVar(&b.palate, "palate", "./palate", "the `binary` to measure")
	flag.StringVar(&b.python, "python", "", "a Python `interpreter` with scikit-learn and scikit-surprise, to run the peers")
	flag.BoolVar(&b.describe, "describe", false, "import the items' descriptions too (movielens, citeulike)")
	flag.BoolVar(&b.newItems, "new-items", false, "rank only items that have a description and no events (movielens, citeulike)")
	flag.BoolVar(&b.search, "search", false, "measure the library's search, not the binary's filter (reuters)")
	flag.BoolVar(&b.interests, "interests", false, "measure keyword interests as written, learned and revised (reuters)")
	flag.BoolVar(&b.development, "development", false, "as -interests, but with other interests and within the history (reuters)")
	flag.BoolVar(&b.matching, "matching", false, "measure the matching of many interests at once (reuters)")
	flag.Parse()
	if flag.NArg() != 2 {
		log.Fatal("usage: bench [FLAGS] movielens|citeulike|groceries|gowalla|reuters|thucnews PATH")
	}
	b.describe = b.describe || b.newItems
	b.interests = b.interests || b.development
	if err := b.run(context.Background(), flag.Arg(0), flag.Arg(1)); err != nil {
		log.Fatal(err)
	}
}

// A bench is what every kind of run shares.
type bench struct {
	palate, python                   string
	describe, newItems, search       bool
	interests, development, matching bool
	folder                           string
	out                              *tabwriter.Writer
}

func (b *bench) path(name string) string { return filepath.Join(b.folder, name) }

func (b *bench) run(ctx context.Context, dataset, path string) (err error) {
	if b.folder, err = os.MkdirTemp("", "palate-bench-"); err != nil {
		return err
	}
	defer os.RemoveAll(b.folder)
	b.out = tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	defer b.out.Flush()
	switch {
	case b.search:
		return b.measureSearch(ctx, dataset, path)
	case (b.interests || b.matching) && dataset != "reuters":
		return errors.New("-interests, -development and -matching need reuters")
	case b.interests:
		return b.measureInterests(ctx, path)
	case b.matching:
		return b.measureMatching(ctx, path)
	case dataset == "reuters" || dataset == "thucnews":
		return b.measureFilters(ctx, dataset, path)
	default:
		return (&recommending{bench: b}).run(ctx, dataset, path)
	}
}
