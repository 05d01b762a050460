package store

import (
	"fmt"
	"slices"
	"testing"

	"github.com/palate/palate"
)

func (newStore factory) testProfiles(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	write := func(text string, users ...string) {
		err := s.Write(ctx, func(w *Writer) error {
			_, err := w.EditProfiles(ctx, users, func(_ int, p *palate.Profile) error { p.Written = text; return nil })
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	read := func(from func(r *Reader, visit func(Profile) error) error) (got []string) {
		err := s.Read(ctx, func(r *Reader) error {
			return from(r, func(p Profile) error {
				got = append(got, fmt.Sprint(p.User, " ", p.Revision, " ", p.Written))
				return nil
			})
		})
		if err != nil {
			t.Fatal(err)
		}
		return got
	}
	latest := func(r *Reader, visit func(Profile) error) error { return r.Profiles(ctx, visit) }
	all := func(r *Reader, visit func(Profile) error) error { return r.AllRevisions(ctx, visit) }

	write("first", "ann", "bob")
	write("first", "bob")
	for n := range KeptRevisions + 1 {
		write(fmt.Sprint("draft", n), "ann")
	}
	if got := slices.Sorted(slices.Values(read(latest))); !slices.Equal(got, []string{"ann 102 draft100", "bob 1 first"}) {
		t.Errorf("the latest are %q", got)
	}
	if got := read(all); len(got) != KeptRevisions+1 || got[0] != "ann 3 draft1" {
		t.Errorf("%d are kept, from %q", len(got), got[0])
	}
	if _, err := s.Forget(ctx, "ann"); err != nil || !slices.Equal(read(all), []string{"bob 1 first"}) {
		t.Errorf("forgetting gave %v, and left %q", err, read(all))
	}
}
