// Package index holds a store's people, items and histories in memory, under
// dense numbers, and follows the store's change log.
package index

import (
	"time"

	"github.com/palate/palate"
	"github.com/palate/palate/internal/codec"
	"github.com/palate/palate/internal/feature"
	"github.com/palate/palate/internal/linalg"
	"github.com/palate/palate/internal/store"
)

// An Index may be read by many goroutines, but not during [Index.CatchUp].
type Index struct {
	Position store.Position // the commit that it has reached
	Scale    palate.Scale   // zero if the store has no ratings
	Users    Roster
	Items    Roster

	Histories []History // by person
	Profiles  []string  // likewise, as they are written
	Content   *feature.Catalogue

	titles     []string
	facts      []facts
	restricted []int32 // the items that are not on offer at some time, and a few that once were so
	loaded     int     // entries when it was loaded
	drift      int     // entries changed since
}

// facts are what ranking needs to know of an item.
type facts struct {
	ends     int64 // Unix microseconds
	duration float32
	hidden   bool
	deleted  bool
	expires  bool
	listed   bool // in restricted
}

// Title returns an item's title, or its id if it has none.
func (x *Index) Title(item int32) string {
	if x.titles[item] != "" {
		return x.titles[item]
	}
	return x.Items.ID(item)
}

// Withheld says why an item is not on offer at a time, or returns "" if it is.
func (x *Index) Withheld(item int32, at time.Time) string {
	switch f := x.facts[item]; {
	case f.deleted:
		return "it has been deleted"
	case f.hidden:
		return "it is hidden"
	case f.expires && f.ends <= at.UnixMicro():
		return "it has ended"
	}
	return ""
}

// Withdrawn reports whether an item is deleted or hidden.
func (x *Index) Withdrawn(item int32) bool { return x.facts[item].deleted || x.facts[item].hidden }

// Restricted returns a short list that has every item for which
// [Index.Withheld] can give a reason.
func (x *Index) Restricted() []int32 { return x.restricted }

// With returns a view of the index that has other histories.
func (x *Index) With(histories []History) *Index {
	view := *x
	view.Histories = histories
	return &view
}

// Size returns the number of entries that the index was loaded with.
func (x *Index) Size() int { return x.loaded }

// Drift returns the number of entries that have changed or come since.
func (x *Index) Drift() int { return x.drift }

// Matrix returns a row for each person and a column for each item. It holds the
// values that cell gives for the entries that it accepts.
func (x *Index) Matrix(cell func(Entry) (value float32, ok bool)) linalg.Sparse {
	m := linalg.NewSparse(x.Items.Len(), x.loaded)
	for _, history := range x.Histories {
		for _, entry := range history {
			if value, ok := cell(entry); ok {
				m.Append(entry.Item, value)
			}
		}
		m.EndRow()
	}
	return m
}

// Ratings returns the [Index.Matrix] of ratings.
func (x *Index) Ratings() linalg.Sparse {
	return x.Matrix(func(e Entry) (float32, bool) { return e.Rating, e.Rated })
}

// MeanRating returns the mean of all ratings, or else the middle of the scale.
func (x *Index) MeanRating() float32 {
	var sum, count float64
	for _, history := range x.Histories {
		for _, entry := range history {
			if entry.Rated {
				sum, count = sum+float64(entry.Rating), count+1
			}
		}
	}
	if count == 0 {
		return float32(x.Scale.Min+x.Scale.Max) / 2
	}
	return float32(sum / count)
}

// Fans returns how many people favour each item.
func (x *Index) Fans() []float32 {
	fans := make([]float32, x.Items.Len())
	for _, history := range x.Histories {
		for _, entry := range history {
			if entry.Strength > 0 {
				fans[entry.Item]++
			}
		}
	}
	return fans
}

// Transfer saves or loads the index.
func (x *Index) Transfer(c *codec.Codec) {
	codec.Value(c, &x.Position)
	codec.Value(c, &x.Scale)
	x.Users.transfer(c)
	x.Items.transfer(c)
	codec.Slices(c, &x.Histories)
	codec.Strings(c, &x.Profiles)
	codec.Strings(c, &x.titles)
	codec.Slice(c, &x.facts)
	codec.Slice(c, &x.restricted)
	codec.Value(c, &x.loaded)
	codec.Value(c, &x.drift)
	if c.Loading() {
		x.Content = new(feature.Catalogue)
	}
	x.Content.Transfer(c)
}
