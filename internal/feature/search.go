package feature

import (
	"math"

	"github.com/palate/palate"
)

// The constants of BM25. Length has less than its usual effect, since the items
// that most is said about are often the ones that people look for.
const (
	saturation   = 1.2
	lengthEffect = 0.5
)

// titleShare is the part of a match that goes by how much of the title the words
// are. It puts "The Matrix" before "The Matrix Reloaded".
const titleShare = 0.25

// Match writes, for each item, how well it answers some words: 0 if it has none
// of them, and nearer 1 the more of them it has, the rarer they are, and the more
// they stand out in it. It reports whether there was a word to look for.
//
// The formula is BM25 (Robertson and Zaragoza, "The probabilistic relevance
// framework: BM25 and beyond"), over its greatest possible value.
func (c *Catalogue) Match(words string, scores []float32) (asked bool) {
	var query Batch
	query.Add(&palate.Item{Title: words})
	counted := query.count(true)
	// Within a longer word, a lone character matches by accident.
	inWord := map[int32]bool{}
	for _, f := range query.features {
		if f.kind == Bigram {
			inWord[f.halves[0]], inWord[f.halves[1]] = true, true
		}
	}
	var whole float32
	numbers, usual := c.find(&query), c.usualLength()
	for _, own := range counted.counts.Row(0).Index {
		if feature := numbers[own]; feature != None && !inWord[own] {
			whole += c.addMatches(scores, feature, usual, counted.sizes[0].Title)
		}
	}
	for item := range scores {
		scores[item] /= max(whole, math.SmallestNonzeroFloat32)
	}
	return counted.counts.Size() > 0
}

// addMatches returns the most that it could have added to an item's score.
func (c *Catalogue) addMatches(scores []float32, feature int32, usualLength float32, words int32) float32 {
	having := 0.0
	for range c.Having(feature) {
		having++
	}
	t := c.traits[feature]
	rarity := float32(math.Log(1 + (float64(c.Len())-having+0.5)/(having+0.5)))
	if t.kind == Phrase {
		rarity /= 2 // its words have counted already
	}
	titular := 0.99 * damp(inTitle.times()) // a word that stands out so much is as good as in the title
	for item, weight := range c.Having(feature) {
		size := &c.sizes[item]
		count := weight * size.Length / t.weight
		match := (1 - titleShare) * count / (count + saturation*(1-lengthEffect+lengthEffect*size.Length/usualLength))
		if count > titular {
			match += titleShare * min(1, float32(words+1)/float32(size.Title+1))
		}
		scores[item] += rarity * match
	}
	return rarity
}

func (c *Catalogue) usualLength() float32 {
	var sum, described float64
	for _, size := range c.sizes {
		if size.Length > 0 {
			sum, described = sum+float64(size.Length), described+1
		}
	}
	return float32(sum / max(described, 1))
}
