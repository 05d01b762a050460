package trending_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/palate/palate"
	"github.com/palate/palate/internal/feature"
	"github.com/palate/palate/internal/index/indextest"
	"github.com/palate/palate/internal/scorer"
	"github.com/palate/palate/internal/scorer/scorertest"
	"github.com/palate/palate/internal/scorer/trending"
)

func TestSuite(t *testing.T) {
	scorertest.Ranker(t, func(*feature.Catalogue) scorer.Ranker { return trending.New() }, scorertest.Expected{NDCG: 0.066})
}

// crowd returns the events of some people with an item, a second apart from a
// start, or without times if that is zero.
func crowd(item string, kind palate.Kind, people int, start time.Time) []palate.Event {
	events := make([]palate.Event, people)
	for n := range events {
		events[n] = palate.Event{User: fmt.Sprint(n), Item: item, Kind: kind}
		if !start.IsZero() {
			events[n].Time = start.Add(time.Duration(n) * time.Second)
		}
	}
	return events
}

func TestWhatLeads(t *testing.T) {
	year := func(y int) time.Time { return time.Date(y, time.January, 1, 0, 0, 0, 0, time.UTC) }
	for name, crowds := range map[string][][]palate.Event{
		"the new over the old":         {crowd("leader", palate.Like, 600, year(1999)), crowd("other", palate.Like, 900, year(1998))},
		"a long gap erases nothing":    {crowd("leader", palate.Like, 50, year(1990)), crowd("other", palate.Like, 3, year(2026))},
		"nor does a first timed event": {crowd("leader", palate.Like, 5000, time.Time{}), crowd("other", palate.Like, 3, year(2026))},
		"dislikes count against":       {crowd("leader", palate.Like, 1, year(2020)), crowd("other", palate.Dislike, 90, year(2021))},
	} {
		r := trending.New()
		if err := r.Tune(t.Context(), indextest.Of(t, slices.Concat(crowds...)), nil); err != nil {
			t.Fatal(err)
		}
		if scores := scorertest.Scores(r, scorer.Person{}, 2); scores[0] <= scores[1] {
			t.Errorf("%s: got %v", name, scores)
		}
	}
}

func TestTuningShortensTheHalfLifeWhereFashionsPassQuickly(t *testing.T) {
	// Each story is read by fewer people than the one before, and only for a while.
	var events []palate.Event
	const stories = 12
	for n := range stories {
		events = append(events, crowd(fmt.Sprint(n), palate.View, 3000*3/(3+n), time.Unix(int64(1e6+n*1e4), 0))...)
	}
	x, tuned, plain := indextest.Of(t, events), trending.New(), trending.New()
	if err := errors.Join(tuned.Tune(t.Context(), x, nil), plain.Fit(t.Context(), x)); err != nil {
		t.Fatal(err)
	}
	lead := func(r scorer.Ranker) float32 {
		scores := scorertest.Scores(r, scorer.Person{}, stories)
		return scores[stories-1] / scores[stories-3]
	}
	if lead(tuned) < 1.5*lead(plain) {
		t.Errorf("the latest story leads by %v when tuned, and by %v when not", lead(tuned), lead(plain))
	}
}
