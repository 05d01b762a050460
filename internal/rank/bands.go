package rank

import (
	"github.com/palate/palate/internal/index"
	"github.com/palate/palate/internal/linalg"
)

// A band says how many people had met an item at the last fit, and so how much
// the scorers that learn from events can know of it.
type band uint8

const (
	familiar band = iota
	rare
	unmet
	bandCount
)

// mostForRare is the most people who can have met a rare item.
const mostForRare = 4

// bands has the band of each item.
type bands []band

func bandsOf(x *index.Index) bands {
	people := make([]uint8, x.Items.Len())
	for _, history := range x.Histories {
		for _, entry := range history {
			people[entry.Item] = min(people[entry.Item], mostForRare) + 1
		}
	}
	all := make(bands, len(people))
	for item, n := range people {
		if n == 0 {
			all[item] = unmet
		} else if n <= mostForRare {
			all[item] = rare
		}
	}
	return all
}

func (all bands) of(item int32) band {
	if int(item) < len(all) {
		return all[item]
	}
	return unmet
}

// byBand is a weight or factor for the items of each band.
type byBand [bandCount]float32

func evenly(weight float32) byBand { return byBand{weight, weight, weight} }

func (f byBand) times(factor float32) byBand {
	return byBand{f[familiar] * factor, f[rare] * factor, f[unmet] * factor}
}

// addTo adds scores to a total, each times the factor for its item's band.
func (f byBand) addTo(total, scores []float32, all bands) {
	if f == evenly(f[familiar]) {
		linalg.AddScaled(total, f[familiar], scores)
		return
	}
	for item, band := range all {
		total[item] += f[band] * scores[item]
	}
	for item := len(all); item < len(scores); item++ {
		total[item] += f[unmet] * scores[item]
	}
}

// seemsNew picks a tenth of the items, another for each seed, to stand in for new
// ones. A store may have no new items to learn from, and what sets one apart is
// easy to bring about: the scorers that learn from events give it nothing.
func seemsNew(item int32, seed int) bool {
	hash := (uint64(item)<<32 | uint64(uint32(seed))) * 0x9e3779b97f4a7c15
	return (hash^hash>>31)*0xbf58476d1ce4e5b9>>32%10 == 0
}
