package rank

import (
	"slices"

	"github.com/palate/palate"
	"github.com/palate/palate/internal/scorer"
)

// A Lister makes lists with some of a blend's scorers.
type Lister struct {
	blend *Blend
	team  team[scorer.Ranker]
	alone bool // one scorer was asked for, so its scores stay on its own scale
}

// Lister returns the Lister with the named scorers, or with all if none is named.
func (b *Blend) Lister(using []string) (Lister, error) {
	t, err := b.rankers.only(using, "ranks items")
	return Lister{blend: b, team: t, alone: len(t) == 1}, err
}

// Likeness returns the Lister that finds what is like the items of a history.
// What foretells people's choices is no measure of likeness, so it has the default
// weights. But a scorer that earned none on this store has only a small say.
func (b *Blend) Likeness() Lister {
	var t team[scorer.Ranker]
	for n, m := range newRankers(b.Index) {
		if fitted := b.rankers[n]; slices.Contains(likenessScorers(), m.scorer.Name()) {
			m.scorer = fitted.scorer
			if fitted.weights() == (byBand{}) {
				m.weight = rungs()[1]
			}
			t = append(t, m)
		}
	}
	return Lister{blend: b, team: t}
}

// A term is a scorer, and the factors that its scores entered a total with.
type term struct {
	scorer  scorer.Ranker
	factors byBand
}

// leastFallback is a share that a fallback always has. It fills and orders the
// end of a list, where the other scorers have nothing to say.
const leastFallback = 0.001

// guardedFallback is its share where the others can only say what to avoid, which comes first.
const guardedFallback = 0.05

// sharesOf returns how much a member counts for a person, given the terms so far.
func (l Lister) sharesOf(m member[scorer.Ranker], p scorer.Person, terms []term) byBand {
	shares := m.weights().times(1 / l.team.totalWeight())
	switch {
	case m.role == stated:
		return byBand{} // it comes afterwards
	case m.role == fallback && !p.History.Favours():
		if len(terms) > 0 {
			return evenly(guardedFallback)
		}
		return evenly(1)
	case m.role == fallback:
		return evenly(max(shares[familiar], leastFallback))
	case m.role == reader && shares[familiar] == 0 && len(terms) == 0:
		return evenly(shares[unmet]) // nothing in the history is known from events, so every item is as good as new
	}
	return shares
}

// membersFor returns who speaks for a person. Those that need a history give way to
// the fallback if there is none.
func (l Lister) membersFor(p scorer.Person) team[scorer.Ranker] {
	if len(p.History) > 0 {
		return l.team
	}
	written := l.team.those(func(m member[scorer.Ranker]) bool { return m.role == stated })
	if p.Known() && len(written) == len(l.team) {
		return written
	}
	return append(l.blend.rankers.those(func(m member[scorer.Ranker]) bool { return m.role == fallback }), written...)
}

// total leaves the blended scores for a person in w.total.
func (l Lister) total(p scorer.Person, w *workspace) []term {
	members := l.membersFor(p)
	terms := make([]term, 0, len(members))
	add := func(m member[scorer.Ranker], factors byBand) {
		if factors != (byBand{}) {
			factors.addTo(w.total, w.scores, l.blend.bands)
			terms = append(terms, term{m.scorer, factors})
		}
	}
	clear(w.total)
	for _, m := range members {
		factors := l.sharesOf(m, p, terms)
		if factors == (byBand{}) || m.role == reader && l.blend.Index.Content.Features() == 0 {
			continue
		}
		w.score(m.scorer, p)
		if !l.alone {
			factors = factors.times(w.commonScale(p))
		}
		add(m, factors)
	}
	if p.Profile == nil {
		return terms
	}
	reach := w.reach(p)
	for _, m := range members {
		if m.role == stated {
			w.score(m.scorer, p)
			add(m, evenly(m.weight*reach))
		}
	}
	return terms
}

// List returns the best items that a person has not met. With reasons, it costs
// several times as much.
func (l Lister) List(p scorer.Person, cut Cut, reasons bool) []palate.Recommendation {
	w := l.blend.borrow()
	defer l.blend.workspaces.Put(w)
	terms := l.total(p, w)
	excludeMet(w.total, p)
	items := cut.best(l.blend.Index, p, w)
	list := l.recommendations(items, w)
	if reasons {
		for n, reason := range l.reasons(p, terms, items) {
			list[n].Reason = reason
		}
	}
	return list
}

func (l Lister) recommendations(items []int32, w *workspace) []palate.Recommendation {
	list := make([]palate.Recommendation, len(items))
	for n, item := range items {
		list[n] = l.recommendation(item, w)
	}
	return list
}

func (l Lister) recommendation(item int32, w *workspace) palate.Recommendation {
	x := l.blend.Index
	return palate.Recommendation{ID: x.Items.ID(item), Title: x.Title(item), Score: float64(w.total[item])}
}
