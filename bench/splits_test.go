//go:build linux

package main

import (
	"errors"
	"path/filepath"
	"slices"
	"testing"

	"github.com/palate/palate"
)

func TestNewItemsHaveNoTrainingEvents(t *testing.T) {
	s := split{train: eventsOf("ann", []string{"a", "b", "c", "d", "e"}), test: eventsOf("bob", []string{"e", "d", "c", "b", "a"})}
	hidden := s.holdOutItems()
	isNew := func(e event) bool { return slices.Contains(hidden, e.item) }
	if len(hidden) != 1 || len(s.train) != 8 || len(s.test) != 2 || slices.ContainsFunc(s.train, isNew) {
		t.Errorf("hid %v, and split into %v and %v", hidden, s.train, s.test)
	}
}

func TestOnlyLabelledHistoryIsJudgedAndOnlyByCommonTopics(t *testing.T) {
	folder := t.TempDir()
	if err := errors.Join(
		writeLines(filepath.Join(folder, "dev.txt"), []string{"goal\t7", "shares\t2", "no class"}),
		writeLines(filepath.Join(folder, "test.txt"), append(slices.Repeat([]string{"match\t7"}, 10), "bonds\t2")),
	); err != nil {
		t.Fatal(err)
	}
	c, err := loadCollection("thucnews", folder)
	if err != nil {
		t.Fatal(err)
	}
	got := slices.Sorted(slices.Values(c.judgements(effort{3, 10})[1:]))
	if want := []string{"7,dev/0,5", "7,dev/1,1"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestDevelopmentHoldsOutTheLatestHistoryAndNoneOfTheStream(t *testing.T) {
	c := &collection{history: []palate.Item{{ID: "a/10"}, {ID: "a/2"}, {ID: "a/9"}}, stream: []palate.Item{{ID: "b/11"}}}
	if got := c.withinHistory(); len(got.history) != 2 || len(got.stream) != 1 || got.stream[0].ID != "a/10" {
		t.Errorf("got %v and %v", got.history, got.stream)
	}
}
