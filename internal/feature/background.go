package feature

import (
	"github.com/palate/palate/internal/codec"
	"github.com/palate/palate/internal/linalg"
)

// In a regression for one person, each of the store's items is an example of what
// to score 0, with this weight. A larger store than the most weighs no more.
const (
	BackgroundWeight = 0.07
	mostInBackground = 20_000
)

// A background sums up a store's items by their mean and by each feature's
// variance, which is nearly all that a regression would learn from them.
type background struct {
	mean, freedom []float32 // by feature
	square        float32
}

func newBackground(rows *linalg.Sparse, features, described int) background {
	b := background{mean: make([]float32, features), freedom: make([]float32, features)}
	for item := range int32(rows.Rows()) {
		row := rows.Row(item)
		for n, feature := range row.Index {
			b.mean[feature] += row.Values[n] / float32(described)
			b.freedom[feature] += row.Values[n] * row.Values[n]
		}
	}
	weight := BackgroundWeight * min(1, mostInBackground/float32(described))
	for feature, mean := range b.mean {
		variation := max(0, b.freedom[feature]-float32(described)*mean*mean)
		b.freedom[feature] = 1 / (1 + weight*variation)
		b.square += mean * b.freedom[feature] * mean
	}
	return b
}

func (b *background) extend(features int) {
	for len(b.mean) < features {
		b.mean, b.freedom = append(b.mean, 0), append(b.freedom, 1)
	}
}

// Mean returns the mean of the vectors that the catalogue learned from, by feature.
func (b *background) Mean() []float32 { return b.mean }

// Freedom returns one over each feature's ridge: 1 for a rare feature, and less
// for one whose weight would move the scores of many items.
func (b *background) Freedom() []float32 { return b.freedom }

// MeanCommonness returns the [Shelf.Commonness] of the mean item.
func (b *background) MeanCommonness() float32 { return b.square }

func (b *background) commonnessOf(row linalg.Vector) (sum float32) {
	for n, feature := range row.Index {
		sum += row.Values[n] * b.freedom[feature] * b.mean[feature]
	}
	return sum
}

func (b *background) transfer(c *codec.Codec) {
	codec.Slice(c, &b.mean)
	codec.Slice(c, &b.freedom)
	codec.Value(c, &b.square)
}
