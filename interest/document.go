package interest

import (
	"math"
	"slices"

	"github.com/palate/palate"
)

const (
	// titleWeight is how many occurrences one in the title counts for.
	titleWeight = 3
	// fieldEnd follows each field. No query holds it, so no phrase spans two.
	fieldEnd = "\x00"
)

// A Document is an item made ready to answer inputs. It is immutable, and safe
// for concurrent use.
type Document struct {
	terms             []string // of the title, the text, and then each value
	titleEnd, textEnd int
	// The occurrences of a term are chained backwards by their positions in
	// terms, counted from 1.
	latest   map[string]int32
	previous []int32

	peak       int // the greatest count of a term that is not a stop word
	attributes map[string][]attributeValue
}

// NewDocument analyses an item. Beside its own attributes, the item has id and
// those of [palate.Item.Implied], which are not searched for words.
func NewDocument(item *palate.Item, a Analyzer) *Document {
	const bytesPerTerm, mostReserved = 5, 1 << 12
	size := min((len(item.Title)+len(item.Text))/bytesPerTerm, mostReserved)
	r := documentReader{analyzer: a, counts: make([]int32, 0, size), Document: &Document{
		terms:      make([]string, 0, size),
		previous:   make([]int32, 0, size),
		latest:     make(map[string]int32, size/2),
		attributes: make(map[string][]attributeValue),
	}}
	r.titleEnd = r.addField(item.Heading(), titleWeight)
	r.textEnd = r.addField(item.Text, 1)
	for name, values := range item.Attrs {
		name = fold(name)
		for _, value := range values {
			r.addField(value, 1)
			if name != idAttribute { // which is only ever the item's own
				r.addValue(name, value)
			}
		}
	}
	r.addValue(idAttribute, item.ID)
	for name, value := range item.Implied() {
		r.addValue(name, value)
	}
	return r.Document
}

// A documentReader fills a Document.
type documentReader struct {
	*Document
	analyzer Analyzer
	counts   []int32 // at each position, its term's count so far, without stop words
}

// addField returns the position after the field.
func (r *documentReader) addField(field string, weight int32) int {
	r.analyzer.scan(r.analyzer.visible(field), func(term, token string) {
		previous, count := r.latest[term], int32(0)
		if previous > 0 {
			count = r.counts[previous-1]
		}
		if term != gap && !r.analyzer.isStop(token) {
			count += weight
		}
		r.add(term, previous, count)
		r.latest[term] = int32(len(r.terms))
	})
	r.add(fieldEnd, 0, 0)
	return len(r.terms)
}

func (r *documentReader) add(term string, previous, count int32) {
	r.terms, r.previous, r.counts = append(r.terms, term), append(r.previous, previous), append(r.counts, count)
	r.peak = max(r.peak, int(count))
}

func (r *documentReader) addValue(attribute, value string) {
	r.attributes[attribute] = append(r.attributes[attribute], readValue(attribute, value))
}

// Value returns how far the document satisfies an input, from 0 to 1. It is 0
// for a Scorer.
func (d *Document) Value(in *Input) float64 {
	switch in.Kind {
	case Words:
		return float64(d.count(in, 1))
	case About:
		if count := d.count(in, math.MaxInt); count > 0 {
			return (1 + math.Log(float64(count))) / (1 + math.Log(float64(max(count, d.peak))))
		}
	case Value, Comparison:
		if slices.ContainsFunc(d.attributes[in.Name], in.accepts) {
			return 1
		}
	}
	return 0
}

// count returns the weighted occurrences of the input's terms, up to a limit.
func (d *Document) count(in *Input, limit int) int {
	if len(in.Terms) == 0 {
		return 0
	}
	from, to := 0, len(d.terms)
	switch in.Name {
	case titleField:
		to = d.titleEnd
	case textField:
		from, to = d.titleEnd, d.textEnd
	}
	count := 0
	for at := int(d.latest[in.Terms[0]]) - 1; at >= from && count < limit; at = int(d.previous[at]) - 1 {
		if end := at + len(in.Terms); end > to || !slices.Equal(d.terms[at+1:end], in.Terms[1:]) {
			continue
		}
		if at < d.titleEnd {
			count += titleWeight
		} else {
			count++
		}
	}
	return min(count, limit)
}
