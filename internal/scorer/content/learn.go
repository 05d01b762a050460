package content

import (
	"math"
	"math/rand/v2"

	"github.com/palate/palate/internal/feature"
	"github.com/palate/palate/internal/linalg"
	"github.com/palate/palate/internal/scorer"
)

// The weights of examples, against a ridge of 1.
const (
	likeWeight    = 0.8
	dislikeWeight = 1.6
)

// Guesses are the unjudged items that score highest. They count for less down
// the list, and the more likes there are.
const (
	guesses      = 30
	guessWeight  = 0.35
	guessHalving = 7 // places
	likesHalving = 5
	enoughLikes  = 20
)

// An example is an item that the model should give a certain score.
type example struct {
	linalg.Vector
	effect     []float32 // of a unit of its amount on the weights of its features
	item       int32
	target     float32
	slack      float32 // one over its weight
	reach      float32 // how far a unit of its amount moves its own score
	amount     float32 // how much of it is in the model
	commonness float32
	topics     *linalg.Block
}

// A learner fits one person's model, in memory that is kept for the next.
type learner struct {
	*Ranker
	model
	examples []example
	judged   int // how many of the examples are not guesses
	likes    int
	// The unjudged items enter as one example, their mean, with a target of 0.
	// Solving for its amount in advance leaves this factor on commonness.
	backdrop float32

	effects []float32 // of all examples
	order   []int32
	scores  []float32
	top     linalg.Selector
}

// learn returns a learner that holds a person's model, until it is released.
func (r *Ranker) learn(p scorer.Person) *learner {
	l, ok := r.learners.Get().(*learner)
	if !ok {
		l = new(learner)
	}
	l.Ranker, l.weights = r, linalg.Extend(l.weights, r.catalogue.Features())
	others := feature.BackgroundWeight * float32(max(0, r.catalogue.Described()-len(p.History)))
	l.backdrop = others / (1 + others*r.catalogue.MeanCommonness())
	l.addHistory(p)
	l.solve(closely)
	if r.guessing && l.likes > 0 && l.likes < enoughLikes {
		l.addGuesses(p)
		l.solve(closely)
	}
	return l
}

func (l *learner) release() {
	for n := range l.examples {
		for _, f := range l.examples[n].Index {
			l.weights[f] = 0
		}
	}
	clear(l.examples) // they point into the catalogue
	l.examples, l.effects, l.topics, l.common = l.examples[:0], l.effects[:0], linalg.Block{}, 0
	l.learners.Put(l)
}

func (l *learner) addHistory(p scorer.Person) {
	var fades, dislikes float32
	l.likes = 0
	for past, fade := range p.Fading(l.recency) {
		entry := p.History[past]
		switch {
		case entry.Strength == 0 || len(l.catalogue.Row(entry.Item).Index) == 0:
			continue
		case entry.Strength > 0:
			l.add(entry.Item, 1, likeWeight*entry.Strength*fade)
			l.likes++
		default:
			l.add(entry.Item, -1, dislikeWeight*-entry.Strength*fade)
			dislikes++
		}
		fades += fade
	}
	l.judged = len(l.examples)
	// A lone dislike says what to avoid. Many say little more than what the rest of the store is like.
	aversion := max(0.05, 1/(1+dislikes))
	for n := range l.examples {
		e := &l.examples[n]
		e.slack *= fades / float32(l.judged) // fading shifts weight, and takes none away
		e.target = max(e.target, -aversion)
	}
}

func (l *learner) addGuesses(p scorer.Person) {
	l.scores = linalg.Resize(l.scores, l.catalogue.Len())
	clear(l.scores)
	l.score(&l.catalogue.Shelf, l.scores)
	for _, entry := range p.History {
		if int(entry.Item) < len(l.scores) {
			l.scores[entry.Item] = 0
		}
	}
	// In a small store, thirty items would be most of it, whatever they are about.
	best := l.top.Top(l.scores, min(guesses, l.catalogue.Described()/20))
	weight := guessWeight / (1 + float32(l.likes)/likesHalving)
	for _, item := range best {
		if l.scores[item] <= 0 {
			break
		}
		l.add(item, 1, weight)
		weight *= float32(math.Exp2(-1.0 / guessHalving))
	}
}

func (l *learner) add(item int32, target, weight float32) {
	e := example{Vector: l.catalogue.Row(item), item: item, target: target, slack: 1 / weight, commonness: l.catalogue.Commonness()[item]}
	start, freedom := len(l.effects), l.catalogue.Freedom()
	for n, f := range e.Index {
		l.effects = append(l.effects, e.Values[n]*freedom[f])
	}
	e.effect = l.effects[start:]
	e.reach = linalg.Dot(e.Values, e.effect) - l.backdrop*e.commonness*e.commonness
	if topics := l.catalogue.Topics(); len(topics) > 0 && l.topical > 0 {
		e.topics, e.reach = &topics[item], e.reach+l.topical
	}
	l.examples = append(l.examples, e)
}

// A fit ends when the typical step of a pass is this small.
const closely, roughly = 0.005, 0.02

// A long history repeats itself, so fewer passes over it do as much.
const fewestPasses, mostPasses, mostSteps = 4, 20, 10_000

// solve fits the model to the examples, from where it stands, by dual coordinate
// descent (Hsieh and others, "A dual coordinate descent method for large-scale
// linear SVM"). A pass costs only the size of the examples, and in random order
// a few are enough however many there are.
func (l *learner) solve(tolerance float32) {
	l.order = linalg.Resize(l.order, len(l.examples))
	for n := range l.order {
		l.order[n] = int32(n)
	}
	rng := rand.New(rand.NewPCG(1, 1))
	for range max(fewestPasses, min(mostPasses, mostSteps/(1+len(l.examples)))) {
		rng.Shuffle(len(l.order), func(i, j int) { l.order[i], l.order[j] = l.order[j], l.order[i] })
		var squares float32
		for _, n := range l.order {
			e := &l.examples[n]
			step := (e.target - l.predict(e) - e.slack*e.amount) / (e.reach + e.slack)
			l.move(e, step)
			squares += step * step
		}
		if squares <= tolerance*tolerance*float32(l.judged) {
			return
		}
	}
}

func (l *learner) predict(e *example) float32 {
	score := e.Dot(l.weights) + l.common*e.commonness
	if e.topics != nil {
		score += linalg.Dot(l.topics[:], e.topics[:])
	}
	return score
}

// move adds more of an example to the model.
func (l *learner) move(e *example, step float32) {
	e.amount += step
	linalg.Vector{Index: e.Index, Values: e.effect}.AddTo(l.weights, step)
	l.common -= step * l.backdrop * e.commonness
	if e.topics != nil {
		linalg.AddScaled(l.topics[:], step*l.topical, e.topics[:])
	}
}
