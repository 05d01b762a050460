//go:build linux

package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

type event struct {
	user, item string
	rating     float64
	time       int64
}

type pair struct{ user, item string }

type split struct {
	train, test []event
	rated       bool // events have ratings and times
}

// load reads a data set as it is published, and splits it.
func load(dataset, path string) (s split, err error) {
	rng := seeded()
	switch dataset {
	case "movielens": // ratings.csv; each person's latest fifth is held out
		return loadMovieLens(path)
	case "citeulike": // users.dat, a count and then articles on each line; a random fifth
		err = eachLine(path, " ", func(line int, fields []string) {
			s.holdOutByLot(rng, eventsOf(strconv.Itoa(line), fields[1:]), len(fields[1:])/5)
		})
	case "groceries": // a basket on each line; a random half of a random quarter
		err = eachLine(path, ",", func(line int, products []string) {
			hidden := 0
			if rng.IntN(4) == 0 {
				hidden = len(products) / 2
			}
			s.holdOutByLot(rng, eventsOf(strconv.Itoa(line), products), hidden)
		})
	case "gowalla": // the folder of LightGCN's split, a person and then places on each line
		into := func(events *[]event) func(int, []string) {
			return func(_ int, fields []string) { *events = append(*events, eventsOf(fields[0], fields[1:])...) }
		}
		err = errors.Join(
			eachLine(filepath.Join(path, "train.txt"), " ", into(&s.train)),
			eachLine(filepath.Join(path, "test.txt"), " ", into(&s.test)))
	default:
		err = fmt.Errorf("%q is not one of the data sets", dataset)
	}
	return s, err
}

func loadMovieLens(path string) (split, error) {
	s := split{rated: true}
	var users []string
	var bad error
	histories := map[string][]event{}
	err := eachLine(path, ",", func(line int, fields []string) {
		if line == 0 || len(fields) != 4 {
			return
		}
		rating, ratingErr := strconv.ParseFloat(fields[2], 64)
		time, timeErr := strconv.ParseInt(fields[3], 10, 64)
		bad = cmp.Or(bad, ratingErr, timeErr)
		if histories[fields[0]] == nil {
			users = append(users, fields[0])
		}
		histories[fields[0]] = append(histories[fields[0]], event{fields[0], fields[1], rating, time})
	})
	for _, user := range users {
		slices.SortStableFunc(histories[user], func(a, b event) int { return cmp.Compare(a.time, b.time) })
		s.holdOut(histories[user], len(histories[user])/5)
	}
	return s, cmp.Or(err, bad)
}

func eventsOf(user string, items []string) []event {
	events := make([]event, len(items))
	for n, item := range items {
		events[n] = event{user: user, item: strings.TrimSpace(item)}
	}
	return events
}

// holdOut puts the last few of a person's events in the test.
func (s *split) holdOut(events []event, hidden int) {
	s.train, s.test = append(s.train, events[:len(events)-hidden]...), append(s.test, events[len(events)-hidden:]...)
}

func (s *split) holdOutByLot(rng *rand.Rand, events []event, hidden int) {
	rng.Shuffle(len(events), func(i, j int) { events[i], events[j] = events[j], events[i] })
	s.holdOut(events, hidden)
}

// holdOutItems splits afresh: every event of a random fifth of the items goes in
// the test, unless its person would have none left to learn from. It returns
// those items.
func (s *split) holdOutItems() []string {
	events := slices.Concat(s.train, s.test)
	isNew := map[string]bool{}
	for _, e := range events {
		isNew[e.item] = false
	}
	hidden := sample(seeded(), slices.Sorted(maps.Keys(isNew)), len(isNew)/5)
	for _, item := range hidden {
		isNew[item] = true
	}
	s.train = slices.DeleteFunc(slices.Clone(events), func(e event) bool { return isNew[e.item] })
	known := map[string]bool{}
	for _, e := range s.train {
		known[e.user] = true
	}
	s.test = slices.DeleteFunc(events, func(e event) bool { return !isNew[e.item] || !known[e.user] })
	return hidden
}

func (s *split) write(path string, events []event) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(file)
	if s.rated {
		fmt.Fprintln(out, "user,item,rating,time")
	} else {
		fmt.Fprintln(out, "user,item")
	}
	for _, e := range events {
		fmt.Fprintf(out, "%s,%s", e.user, e.item)
		if s.rated {
			fmt.Fprintf(out, ",%v,%d", e.rating, e.time)
		}
		fmt.Fprintln(out)
	}
	return errors.Join(out.Flush(), file.Close())
}
