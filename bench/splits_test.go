//go:build linux

package main

import (
	"errors"
	"path/filepath"
	"slices"
	"testing"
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
