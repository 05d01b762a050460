package next

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/palate/palate"
	"github.com/palate/palate/internal/feature"
	"github.com/palate/palate/internal/index"
	"github.com/palate/palate/internal/index/indextest"
	"github.com/palate/palate/internal/scorer"
	"github.com/palate/palate/internal/scorer/links"
	"github.com/palate/palate/internal/scorer/scorertest"
)

func TestSuite(t *testing.T) {
	scorertest.Ranker(t, func(*feature.Catalogue) scorer.Ranker { return New() }, scorertest.Expected{NDCG: 0.37, Personal: true})
}

func TestLinksOfOnePath(t *testing.T) {
	at := func(gap float64) float32 { return float32(1 / math.Sqrt(gap+2)) }
	for name, c := range map[string]struct {
		days []int // on which items 0, 1, 2... were liked; 0 is no time
		want []float32
	}{
		"only forwards, within reach": {[]int{2, 1, 3, 4, 5}, []float32{0, 0, at(1), at(2), 0}},
		"one moment has no order":     {[]int{1, 1, 2}, []float32{0, at(1), at(1.5)}},
		"no times":                    {[]int{0, 0, 1}, []float32{0, 0, 0}},
		"a crowd is out of reach":     {[]int{1, 1, 1, 1, 1, 1, 1, 1, 2}, make([]float32, 9)},
	} {
		var events []palate.Event
		for item, day := range c.days {
			events = append(events, palate.Event{User: "ann", Item: fmt.Sprint(item)})
			if day > 0 {
				events[item].Time = time.Date(2026, time.May, day, 0, 0, 0, 0, time.UTC)
			}
		}
		r := New()
		r.reach, r.Settings = 2, links.Settings{}
		if err := r.Fit(t.Context(), indextest.Of(t, events)); err != nil {
			t.Fatal(err)
		}
		got := scorertest.Scores(r, scorer.Person{User: index.None, History: index.History{}.Picking([]int32{0})}, len(c.days))
		if diff := cmp.Diff(c.want, got, cmpopts.EquateApprox(0, 1e-5)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}
