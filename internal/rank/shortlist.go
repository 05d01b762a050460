package rank

import (
	"slices"

	"github.com/palate/palate/internal/linalg"
	"github.com/palate/palate/internal/scorer"
)

// How many of a person's likeliest items the weights are tuned on, and how many
// new ones besides, which a greater weight might bring up.
const (
	candidates    = 192
	newCandidates = 24
)

// A shortlist has one person's likeliest items, and a row of their scores, on
// the common scale, for each member of a team.
type shortlist struct {
	items  []int32
	bands  bands
	scores linalg.Dense
}

// rank returns the list that the team's present weights make.
func (s *shortlist) rank(t team[scorer.Ranker], w *workspace) []int32 {
	total := w.total[:len(s.items)]
	clear(total)
	for k := range t {
		t[k].weights().addTo(total, s.scores.Row(k), s.bands)
	}
	list := w.top.Top(total, judgedDepth)
	for place, candidate := range list {
		list[place] = s.items[candidate]
	}
	return list
}

// A shortlister makes shortlists for one person at a time.
type shortlister struct {
	*workspace
	team  team[scorer.Ranker]
	bands bands
	all   linalg.Dense // a row of every item's score for each member
	// Each person is shown one of these sets of items as new. There are none if
	// there is nothing to read.
	asNew [][]int32
}

func (b rankingBench) newShortlister(t team[scorer.Ranker]) *shortlister {
	const sets = 16
	s := &shortlister{workspace: b.blend.borrow(), team: t, bands: b.bands, all: linalg.NewDense(len(t), len(b.bands)), asNew: make([][]int32, sets)}
	for seed := 0; seed < sets && b.blend.Index.Content.Described() > 0; seed++ {
		for item := range int32(len(b.bands)) {
			if b.bands[item] == unmet || seemsNew(item, seed) {
				s.asNew[seed] = append(s.asNew[seed], item)
			}
		}
	}
	return s
}

func (s *shortlister) make(p scorer.Person, seed int) shortlist {
	asNew := s.asNew[seed%len(s.asNew)]
	clear(s.total)
	for k, m := range s.team {
		s.score(m.scorer, p)
		for n := 0; !m.reads() && n < len(asNew); n++ {
			s.scores[asNew[n]] = 0
		}
		clear(s.all.Row(k))
		linalg.AddScaled(s.all.Row(k), s.commonScale(p), s.scores)
		linalg.AddScaled(s.total, 1, s.all.Row(k))
	}
	excludeMet(s.total, p)
	short := shortlist{items: slices.Clone(s.best(nil, candidates))}
	if len(asNew) > 0 {
		for _, item := range short.items {
			s.total[item] = excluded()
		}
		short.items = append(short.items, s.best(asNew, newCandidates)...)
	}

	short.bands = make(bands, len(short.items))
	short.scores.Reset(len(s.team), len(short.items))
	for n, item := range short.items {
		short.bands[n] = s.bands[item]
		if _, isNew := slices.BinarySearch(asNew, item); isNew {
			short.bands[n] = unmet
		}
		for k := range s.team {
			short.scores.Row(k)[n] = s.all.Row(k)[item]
		}
	}
	return short
}
