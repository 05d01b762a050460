package content

import (
	"math/bits"

	"github.com/palate/palate/internal/feature"
	"github.com/palate/palate/internal/index"
	"github.com/palate/palate/internal/linalg"
	"github.com/palate/palate/internal/scorer"
)

// A model is one person's weights for what a shelf knows of an item.
type model struct {
	weights []float32 // by feature; zero for all that no example has
	topics  linalg.Block
	common  float32

	// Scratch space.
	quoter feature.Quoter
	sparse linalg.Vector
	used   []uint64 // a bit for each feature
}

// score adds the model's score for each item of a shelf.
func (l *learner) score(shelf *feature.Shelf, scores []float32) {
	if len(l.examples) == 0 {
		return
	}
	shelf.AddProducts(scores, l.listWeights())
	linalg.AddScaled(scores, l.common, shelf.Commonness())
	if l.topical > 0 {
		linalg.AddDots(scores, shelf.Topics(), &l.topics)
	}
}

// listWeights returns the weights of the examples' features in order, which
// is how a shelf is fastest to read.
func (l *learner) listWeights() linalg.Vector {
	l.used = linalg.Extend(l.used, len(l.weights)/64+1)
	for n := range l.examples {
		for _, feature := range l.examples[n].Index {
			l.used[feature>>6] |= 1 << (feature & 63)
		}
	}
	l.sparse.Clear()
	for n, word := range l.used {
		for ; word != 0; word &= word - 1 {
			feature := n<<6 + bits.TrailingZeros64(word)
			l.sparse.Append(int32(feature), l.weights[feature])
		}
	}
	clear(l.used)
	return l.sparse
}

// explain appends the parts of an item's score. The item's topics are a sum over
// its features, so each of those is given its share of them.
func (l *learner) explain(parts []scorer.Part, shelf *feature.Shelf, item int32) []scorer.Part {
	row, span := shelf.Row(item), shelf.Sizes()[item].Span
	amounts := linalg.Resize(l.sparse.Values, len(row.Index))
	for n, f := range row.Index {
		weight := l.weights[f]
		if span > 0 {
			weight += l.catalogue.Bearing(f, &l.topics) / span
		}
		amounts[n] = weight * row.Values[n]
	}
	parts = scorer.AppendQuotes(parts, l.quoter.Quotes(l.catalogue, shelf, item, amounts))
	if amount := l.common * shelf.Commonness()[item]; amount != 0 {
		parts = append(parts, scorer.Part{Amount: amount, Past: index.None, Note: "says what many items say", Base: true})
	}
	return parts
}

// Tastes returns the weights of the features that a person's own items have.
func (r *Ranker) Tastes(p scorer.Person) linalg.Vector {
	plain := *r
	plain.guessing = false
	l := plain.learn(p)
	defer l.release()
	return l.listWeights().Clone()
}
