//go:build linux

package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/palate/palate"
)

// loadDescriptions reads what a data set's folder says of its items, less
// anything that would give a held-out event away.
func loadDescriptions(dataset, folder string, heldOut []event) ([]palate.Item, error) {
	switch dataset {
	case "movielens":
		return loadFilms(folder, heldOut)
	case "citeulike":
		return loadArticles(folder)
	}
	return nil, fmt.Errorf("%s has no descriptions; movielens and citeulike do", dataset)
}

func loadFilms(folder string, heldOut []event) ([]palate.Item, error) {
	films, filmsErr := readTable(filepath.Join(folder, "movies.csv"), 3)
	taggings, tagsErr := readTable(filepath.Join(folder, "tags.csv"), 4)
	hidden := map[pair]bool{}
	for _, e := range heldOut {
		hidden[pair{e.user, e.item}] = true
	}
	tags := map[string]palate.Values{}
	for _, row := range taggings {
		user, film, tag := row[0], row[1], strings.ToLower(row[2])
		if !hidden[pair{user, film}] && !slices.Contains(tags[film], tag) {
			tags[film] = append(tags[film], tag)
		}
	}
	items := make([]palate.Item, len(films))
	for n, row := range films {
		items[n] = palate.Item{ID: row[0], Title: row[1], Attrs: palate.Attrs{"genre": strings.Split(row[2], "|")}}
		if own := tags[row[0]]; own != nil {
			items[n].Attrs["tag"] = own
		}
	}
	return items, errors.Join(filmsErr, tagsErr)
}

// loadArticles takes titles alone. The set's tags do not say who wrote them, so
// those that came with held-out events cannot be left out.
func loadArticles(folder string) ([]palate.Item, error) {
	const columns, rawTitle = 5, 3
	rows, err := readTable(filepath.Join(folder, "raw-data.csv"), columns)
	items := make([]palate.Item, len(rows))
	for n, row := range rows {
		items[n] = palate.Item{ID: strconv.Itoa(n), Title: row[rawTitle]} // users.dat counts from 0, and doc.id from 1
	}
	return items, err
}
