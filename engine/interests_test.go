package engine_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/palate/palate"
	"github.com/palate/palate/engine"
	"github.com/palate/palate/interest"
	"github.com/palate/palate/internal/demo"
)

// delivered returns "user item interest" for each delivery by stored interests.
func (f *fixture) delivered(items ...palate.Item) (got []string) {
	f.tb.Helper()
	deliveries, err := f.Filter(f.tb.Context(), items, engine.FilterOptions{NoReasons: true})
	f.must(err)
	for _, d := range deliveries {
		got = append(got, d.User+" "+d.ID+" "+d.Interest)
	}
	return got
}

func (f *fixture) importInterests(table string) (palate.Report, error) {
	reports, err := f.ImportInterests(f.tb.Context(), engine.ImportOptions{}, palate.File{Name: "interests.csv", Data: strings.NewReader(table)})
	if err != nil {
		return palate.Report{}, err
	}
	return reports[0], nil
}

func TestTheFilterFollowsProfiles(t *testing.T) {
	f, items := open(t, newPath(t)), []palate.Item{{ID: "1", Title: "Cats and dogs"}, {ID: "2", Title: "Dogs"}}
	other := open(t, f.path)
	for _, step := range []struct {
		user, text string
		want       []string
	}{
		{"ann", "interest c = cats", []string{"ann 1 c"}},
		{"bob", "interest d = dog^0.7\ninterest c = cat^0.9", []string{"ann 1 c", "bob 1 c", "bob 2 d"}},
		{"ann", "interest d = dogs\nmute cats", []string{"bob 1 c", "ann 2 d", "bob 2 d"}},
		{"bob", "", []string{"ann 2 d"}},
	} {
		other.write(step.user, step.text)
		if got := f.delivered(items...); !slices.Equal(got, step.want) {
			t.Errorf("after %s wrote %q: got %q", step.user, step.text, got)
		}
	}
	_, err := other.Forget(t.Context(), "ann")
	if f.must(err); f.delivered(items...) != nil {
		t.Error("someone who was forgotten gets deliveries")
	}
}

func TestImportInterests(t *testing.T) {
	f := open(t, engine.InMemory)
	f.write("ann", "pattern pets = cats OR dogs # mine\ninterest old = zeppelins # keep\n")
	const table = "User ID;Name;Query\nann;;null\nann;OLD;kites above 0.2\nann;home;$pets\nbob;;kites\nbob;;kites\n"
	for _, want := range []string{"3 1 1", "0 0 5"} {
		report, err := f.importInterests(table)
		if f.must(err); fmt.Sprint(report.Added, report.Changed, report.Repeated) != want {
			t.Errorf("got %+v, want %s", report, want)
		}
	}
	_, err := f.importInterests("user,query\ncy,fine\ncy,(broken\n")
	if bad, ok := errors.AsType[*palate.RowError](err); !ok || bad.Line != 3 || f.status().Users != 2 {
		t.Errorf("got %v", err)
	}
	profile, err := f.Profile(t.Context(), "ann")
	want := "pattern pets = cats OR dogs # mine\ninterest OLD = kites above 0.2 # keep\ninterest home = $pets\ninterest = null\n"
	if f.must(err); profile.Written != want || profile.Revision != 2 {
		t.Errorf("got %+v", profile)
	}
}

func TestGivenInterestsNeedNoStore(t *testing.T) {
	interests := engine.NewInterests(interest.Plain)
	for _, in := range []palate.Interest{{User: "ann", Query: "cats^0.6"}, {User: "bob", Query: "cat"}, {User: "ann", Name: "both", Query: "cats dogs"}} {
		if err := interests.Add(in); err != nil {
			t.Fatal(err)
		}
	}
	var got []string
	for d, err := range interests.Filter(t.Context(), []palate.Item{{ID: "1", Title: "Cats and dogs"}, {ID: "2", Text: "cats"}}, engine.FilterOptions{}) {
		got = append(got, fmt.Sprint(d.User, d.ID, " ", d.Score, " ", d.Reason, " ", err))
	}
	want := []string{"ann1 1 because it fits your interest both (cats, dogs) <nil>", "ann2 0.6 because it fits your interest (cats) <nil>"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

// mark records what Ann makes of the first stories that pass an expression.
func (f *fixture) mark(kind palate.Kind, words string, count int) {
	f.tb.Helper()
	for _, id := range f.picks("", engine.Query{Where: words, N: count}) {
		f.record(palate.Event{User: "ann", Item: id, Kind: kind})
	}
}

func TestMarksNarrowAnInterestAndLeaveItsText(t *testing.T) {
	f, stream := newsStore(t), []palate.Item{{ID: "1", Title: "Comets"}, {ID: "2", Title: "Referees"}}
	const written = "interest sky = comets OR referees\n"
	f.write("ann", written)
	f.mark(palate.Like, "comets -referees", 4)
	f.mark(palate.Dislike, "referees -comets", 1)
	if got := f.delivered(stream...); len(got) != 2 {
		t.Errorf("after one dislike, got %q", got)
	}
	f.mark(palate.Dismiss, "referees -comets", 6)
	if got := f.delivered(stream...); !slices.Equal(got, []string{"ann 1 sky"}) {
		t.Errorf("after more, got %q", got)
	}
	profile, err := f.LearnedProfile(t.Context(), "ann")
	f.must(err)
	learned, err := interest.ParseProfile(profile.Learned, interest.Options{})
	if f.must(err); profile.Written != written || !strings.HasPrefix(profile.Learned, "interest sky = comets OR referees^0.") || len(learned.Likes) == 0 {
		t.Errorf("got %+v", profile)
	}
	trials, err := f.TryProfile(t.Context(), "ann", written, 2)
	if f.must(err); trials[0].Written.Disliked < 6 || trials[0].Delivered.Disliked != 0 || trials[0].Delivered.Liked != 4 || len(trials[0].Best) != 2 {
		t.Errorf("got %+v", trials)
	}
}

func TestDislikesAloneCountAgainstTheWordThatHasMoreThanItsShare(t *testing.T) {
	f, stream := newsStore(t), []palate.Item{{ID: "1", Title: "Officials"}, {ID: "2", Title: "Referees"}}
	f.write("ann", "interest x = officials OR referees")
	f.mark(palate.Dislike, "officials -referees", 8)
	f.mark(palate.Dislike, "referees -officials", 8)
	if got := f.delivered(stream...); !slices.Equal(got, []string{"ann 1 x"}) {
		t.Errorf("got %q", got)
	}
}

func TestSuggestionsSayWhatTheyWouldChange(t *testing.T) {
	f, ctx := newsStore(t), t.Context()
	f.write("ann", "interest sky = comets OR boosters above 0.4 # for now\n")
	f.mark(palate.Like, "comets -nurses", 20)
	f.mark(palate.Like, "astronauts -comets -boosters", 20)
	f.mark(palate.Dislike, "(comets OR boosters) (nurses OR barley)", 30)
	written := func() palate.Yield {
		profile, err := f.Profile(ctx, "ann")
		f.must(err)
		trials, err := f.TryProfile(ctx, "ann", profile.Written, 0)
		f.must(err)
		return trials[0].Written
	}
	suggestions, err := f.Suggest(ctx, "ann")
	if f.must(err); len(suggestions) == 0 || suggestions[0].Term != "astronauts" {
		t.Fatalf("got %+v", suggestions)
	}
	want := written()
	for _, s := range suggestions {
		sign := 1
		if s.Exclude {
			sign = -1
		}
		want = palate.Yield{Items: want.Items + sign*s.Change.Items, Liked: want.Liked + sign*s.Change.Liked, Disliked: want.Disliked + sign*s.Change.Disliked}
	}
	profile, err := f.Accept(ctx, "ann", suggestions...)
	if f.must(err); written() != want || !strings.HasSuffix(profile.Written, " above 0.4 # for now\n") {
		t.Errorf("%q delivers %+v, and was said to deliver %+v", profile.Written, written(), want)
	}
}

func TestAnInterestFromExamples(t *testing.T) {
	f := newsStore(t)
	query, err := f.DraftInterest(t.Context(), "space-1", "space-9", "space-17")
	f.must(err)
	_, err = f.SetInterest(t.Context(), palate.Interest{User: "ann", Name: "sky", Query: query})
	f.must(err)
	got := f.delivered(demo.Stories(2400, 800)...)
	if wrong := slices.DeleteFunc(slices.Clone(got), func(d string) bool { return strings.Contains(d, "space-") }); len(got) < 30 || len(wrong) > len(got)/2 {
		t.Errorf("%s delivers %d, of which %d are wrong", query, len(got), len(wrong))
	}
}

func TestAnItemKnownOnlyByItsNameCanBeMuted(t *testing.T) {
	f := open(t, engine.InMemory)
	f.record(palate.Event{User: "a", Item: "whole milk"}, palate.Event{User: "a", Item: "bread"}, palate.Event{User: "a", Item: "tea"}, palate.Event{User: "b", Item: "bread"})
	const written = "mute milk\nmute zeppelins\nweight sectoin 1"
	f.write("b", written)
	notes, err := f.CheckProfile(t.Context(), written)
	if f.must(err); !slices.Equal(f.picks("b", engine.Query{}), []string{"tea"}) || !slices.Equal(notes, []string{"Line 2 matches no stored item."}) {
		t.Errorf("got %v, and the notes %q", f.picks("b", engine.Query{}), notes)
	}
}

func TestThePlainAnalyzerPassesOverWhatItCannotRead(t *testing.T) {
	f := open(t, engine.InMemory)
	f.write("ann", "interest a = 🚀\ninterest b = rockets")
	items := []palate.Item{{ID: "1", Title: "🚀 rocket"}, {ID: "2", Title: "rockets"}}
	got, err := f.Filter(t.Context(), items, engine.FilterOptions{Analyzer: interest.Plain})
	if f.must(err); len(got) != 1 || got[0].ID != "2" {
		t.Errorf("got %v", got)
	}
}
