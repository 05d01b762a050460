package feature

import (
	"math/rand/v2"

	"github.com/palate/palate/internal/codec"
	"github.com/palate/palate/internal/linalg"
)

const (
	fewestForTopics = 200  // items; among fewer, what occurs together is chance
	topicFeatures   = 8192 // only the commonest features have a place in the topics
	topicRounds     = 6
)

// A basis has the directions in which a store's items differ most, as in latent
// semantic analysis (Deerwester and others, "Indexing by latent semantic
// analysis"). Through them, items on one subject resemble each other even if
// they share no word.
type basis struct {
	places     []int32      // one more than each feature's row, or 0
	directions linalg.Dense // a column for each topic
}

// newBasis finds the directions by subspace iteration, from a fixed random start.
// It leaves out the direction of the mean item, which tells none from another.
func newBasis(rows, postings *linalg.Sparse, mean []float32) basis {
	having := make([]float32, len(mean))
	for feature := range having {
		having[feature] = float32(len(postings.Row(int32(feature)).Index))
	}
	chosen := new(linalg.Selector).Top(having, topicFeatures)
	b := basis{places: make([]int32, len(mean)), directions: linalg.NewDense(len(chosen), linalg.Lanes)}
	common, rng := make([]float32, len(chosen)), rand.New(rand.NewPCG(1, 1))
	for row, feature := range chosen {
		b.places[feature], common[row] = int32(row+1), mean[feature]
		for topic := range linalg.Lanes {
			b.directions.Row(row)[topic] = float32(rng.NormFloat64())
		}
	}
	linalg.Normalise(common)

	byItem := b.narrow(rows)
	byFeature := byItem.Transpose()
	var projected, turned linalg.Dense
	for range topicRounds {
		byItem.MulLanes(&projected, b.directions)
		byFeature.MulLanes(&b.directions, projected)
		turned.SetTranspose(b.directions)
		orthonormalise(turned, common)
		b.directions.SetTranspose(turned)
	}
	return b
}

// orthonormalise makes the rows of m square to each other and to a unit vector,
// by Gram and Schmidt's method. It clears a row that has nothing of its own.
func orthonormalise(m linalg.Dense, unit []float32) {
	const rounding = 1e-4
	for i := range m.Rows {
		row := m.Row(i)
		before := linalg.Norm(row)
		for range 2 { // the second pass removes what rounding left
			linalg.AddScaled(row, -linalg.Dot(row, unit), unit)
			for j := range i {
				linalg.AddScaled(row, -linalg.Dot(row, m.Row(j)), m.Row(j))
			}
		}
		if linalg.Normalise(row) < rounding*before {
			clear(row)
		}
	}
}

// narrow returns rows with only the features that have a place, under it.
func (b *basis) narrow(rows *linalg.Sparse) linalg.Sparse {
	narrowed := linalg.NewSparse(0, rows.Size())
	narrowed.SetPart(rows, upTo(rows.Rows()), b.places, b.directions.Rows)
	return narrowed
}

// project returns the topics of each row, not yet scaled, or nil if there are none.
func (b *basis) project(rows *linalg.Sparse) []linalg.Block {
	if b.directions.Rows == 0 {
		return nil
	}
	var projected linalg.Dense
	narrowed := b.narrow(rows)
	narrowed.MulLanes(&projected, b.directions)
	topics := make([]linalg.Block, projected.Rows)
	for item := range topics {
		topics[item] = linalg.Block(projected.Row(item))
	}
	return topics
}

// Bearing returns how far a feature points along some topics.
func (b *basis) Bearing(feature int32, topics *linalg.Block) float32 {
	if place := b.places[feature]; place > 0 {
		return linalg.Dot(b.directions.Row(int(place-1)), topics[:])
	}
	return 0
}

func (b *basis) transfer(c *codec.Codec) {
	codec.Slice(c, &b.places)
	b.directions.Transfer(c)
}

func upTo(n int) []int32 {
	numbers := make([]int32, n)
	for i := range numbers {
		numbers[i] = int32(i)
	}
	return numbers
}
