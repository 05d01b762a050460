package feature

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/itlightning/dateparse"

	"github.com/palate/palate/internal/codec"
	"github.com/palate/palate/internal/numeral"
)

// A notation is a way to read the values of an attribute as numbers.
type notation uint8

const (
	decimal notation = iota
	monthFirst
	dayFirst
)

func (n notation) read(value string) (float64, bool) {
	if n == decimal {
		return numeral.Amount(value)
	}
	// Keys are folded, and the T and Z of ISO 8601 are capitals.
	date, err := dateparse.ParseIn(strings.ToUpper(value), time.UTC, dateparse.PreferMonthFirst(n == monthFirst), dateparse.SimpleErrorMessages(true))
	return float64(date.Unix()), err == nil && date.Year() > 0
}

func (n notation) write(x float64) string {
	if n == decimal {
		return strconv.FormatFloat(x, 'f', -1, 64)
	}
	return time.Unix(int64(x), 0).UTC().Format(time.DateOnly)
}

// A band is a range of an attribute's values: from its least to the next band's.
type band struct {
	least    float64
	feature  int32
	notation notation
}

// scales cut each attribute that holds numbers or dates into bands with about as
// many items in each. They do so coarsely and finely, so that the closer two
// values are, the more bands they share.
type scales struct {
	attributes []string // in order, once for each way that it is cut
	cuts       [][]band
}

// A reading is one value of an attribute, and how many items have it.
type reading struct {
	value float64
	items int
}

// newScales adds the features of the bands to a vocabulary.
func newScales(b *Batch, v *vocabulary) scales {
	values := map[string][]int32{}
	for feature, f := range b.features {
		if f.kind == Value {
			attribute, _ := splitValue(b.key(int32(feature)))
			values[attribute] = append(values[attribute], int32(feature))
		}
	}
	var s scales
	for _, attribute := range slices.Sorted(maps.Keys(values)) {
		if namesCode(attribute) {
			continue
		}
		readings, notation := readAll(b, values[attribute])
		for _, bands := range []int{3, 7, 16} {
			if len(readings) >= 2*bands {
				s.attributes = append(s.attributes, attribute)
				s.cuts = append(s.cuts, cut(attribute, readings, notation, bands, v))
			}
		}
	}
	return s
}

// namesCode reports whether an attribute's numbers are labels, which are not alike for being close.
func namesCode(attribute string) bool {
	words := strings.FieldsFunc(attribute, func(r rune) bool { return r < 'a' || r > 'z' })
	if len(words) == 0 {
		return false
	}
	last := words[len(words)-1]
	return strings.HasSuffix(last, "code") || strings.HasSuffix(last, "id") && !strings.HasSuffix(last, "paid") ||
		slices.Contains([]string{"sku", "zip", "isbn", "ean", "upc", "gtin", "phone"}, last)
}

// readAll returns the distinct values of an attribute in order, by the notation
// that reads most of them. It returns none unless that reads nine in ten.
func readAll(b *Batch, features []int32) (best []reading, chosen notation) {
	most := len(features) * 9 / 10
	for _, n := range []notation{decimal, monthFirst, dayFirst} {
		items, read := map[float64]int{}, 0
		for tried, feature := range features {
			if read+len(features)-tried <= most {
				break
			}
			_, value := splitValue(b.key(feature))
			if x, ok := n.read(value); ok {
				items[x], read = items[x]+int(b.features[feature].items), read+1
			}
		}
		if read > most {
			best, chosen, most = best[:0], n, read
			for _, x := range slices.Sorted(maps.Keys(items)) {
				best = append(best, reading{x, items[x]})
			}
		}
	}
	return best, chosen
}

func cut(attribute string, readings []reading, n notation, bands int, v *vocabulary) []band {
	left := 0
	for _, r := range readings {
		left += r.items
	}
	var made []band
	for len(readings) > 0 {
		end, items := 0, 0
		for ; end < len(readings) && items*(bands-len(made)) < left; end++ {
			items += readings[end].items
		}
		form := attribute + " " + n.write(readings[0].value)
		if end > 1 {
			form += " to " + n.write(readings[end-1].value)
		}
		key := rangeMark + attribute + valueMark + form + valueMark + strconv.Itoa(bands)
		made = append(made, band{readings[0].value, v.add(key, nature{kind: Range}, items), n})
		readings, left = readings[end:], left-items
	}
	return made
}

// bandsOf appends the features of the bands that the value with a key lies in.
func (s *scales) bandsOf(features []int32, key string) []int32 {
	attribute, value := splitValue(key)
	first, found := slices.BinarySearch(s.attributes, attribute)
	if !found {
		return features
	}
	x, ok := s.cuts[first][0].notation.read(value)
	for n := first; ok && n < len(s.attributes) && s.attributes[n] == attribute; n++ {
		place, exact := slices.BinarySearchFunc(s.cuts[n], x, func(b band, x float64) int { return cmp.Compare(b.least, x) })
		if !exact {
			place = max(place-1, 0)
		}
		features = append(features, s.cuts[n][place].feature)
	}
	return features
}

func (s *scales) transfer(c *codec.Codec) {
	codec.Strings(c, &s.attributes)
	codec.Slices(c, &s.cuts)
}
