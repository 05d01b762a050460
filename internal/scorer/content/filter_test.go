package content

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/palate/palate"
	"github.com/palate/palate/internal/demo"
	"github.com/palate/palate/internal/index/indextest"
)

// Scores are drawn from a known law, under which the true threshold is 0.4. Wanted
// items are one in fifty of the store, but half of what was judged.
func TestTheThresholdAllowsForRarity(t *testing.T) {
	rng, ev := rand.New(rand.NewPCG(1, 1)), &evidence{liking: 200}
	likes, dislikes := 0, 0
	for range 20_000 {
		score := 0.1 * rng.ExpFloat64()
		ev.all[binOf(float32(score))]++
		if wanted := rng.Float64() < confidence(score, 0.4); wanted && likes < 200 {
			ev.addJudged(float32(score), true)
			likes++
		} else if !wanted && dislikes < 200 {
			ev.addJudged(float32(score), false)
			dislikes++
		}
	}
	if got := newCurves().threshold(ev); got < 0.35 || got > 0.47 {
		t.Errorf("the threshold is %v", got)
	}
}

func TestFilter(t *testing.T) {
	old, stream := demo.Stories(0, 1200), demo.Stories(1200, 400)
	x := indextest.Of(t, nil, old...)
	filter := NewFilter(x.Content.Receive(x.Items.Len(), stream))
	deliver := func(likes, dislikes []palate.Item, above float64) (right, wrong int) {
		filter.Matches(judging(x, likes, dislikes), above, false, func(m Match) {
			if m.Confidence <= above {
				t.Errorf("a confidence of %v passed %v", m.Confidence, above)
			}
			if strings.HasPrefix(stream[m.Item].ID, "space") {
				right++
			} else {
				wrong++
			}
		})
		return right, wrong
	}
	space, music := about("space", old), about("music", old)
	for _, test := range []struct{ likes, dislikes, leastRight, mostWrong int }{{30, 30, 48, 2}, {30, 0, 48, 2}, {3, 0, 10, 2}, {0, 3, 0, 0}} {
		if right, wrong := deliver(space[:test.likes], music[:test.dislikes], 0.5); right < test.leastRight || wrong > test.mostWrong {
			t.Errorf("%+v: %d of 50 were delivered, and %d others", test, right, wrong)
		}
	}
	fewer, _ := deliver(space[:2], nil, 0.99)
	if more, _ := deliver(space[:2], nil, 0.05); more < fewer+10 {
		t.Errorf("asking for more gave %d, and for fewer %d", more, fewer)
	}
}

func TestAStoreOfThreeLikesLearnsFromTheStream(t *testing.T) {
	likes, stream := about("space", demo.Stories(0, 24)), demo.Stories(800, 400)
	x, right, wrong := indextest.Of(t, nil, likes...), 0, 0
	NewFilter(x.Content.Receive(x.Items.Len(), stream)).Matches(judging(x, likes, nil), 0.5, true, func(m Match) {
		if strings.HasPrefix(stream[m.Item].ID, "space") {
			right++
		} else {
			wrong++
		}
	})
	if right < 15 || wrong > 2 {
		t.Errorf("%d of 50 were delivered, and %d others", right, wrong)
	}
}
