package feature

import (
	"strings"

	"github.com/palate/palate/internal/linalg"
)

// A Quote is a word, phrase or attribute of an item as the item writes it, such as
// "interest rates", "利率", "genre Comedy" or "price 10 to 25".
type Quote struct {
	Text      string
	Amount    float32
	Attribute bool
}

// A Quoter shares out what each of an item's features adds to a score among quotes
// from the item. It keeps its scratch space; the zero Quoter is ready to use.
//
// People read "interest rates" or 美联储 as one thing, so tokens are quoted together
// where the pairs that they make count for something.
type Quoter struct {
	*Catalogue
	shelf   *Shelf
	amounts linalg.Vector
	wording []mention
	places  []int // of each mention among the amounts, or −1
	links   []int // likewise, of the pair that it ends
	// By feature, its place among the amounts, if that is where it is. And by place,
	// the pairs that end with that feature, as a list from firstPair through nextPair.
	byFeature           []int32
	firstPair, nextPair []int
	quotes              []Quote
}

// Quotes spoils the amounts, which go with the item's row. The quotes add up to as
// much, and are valid until the next call.
func (q *Quoter) Quotes(c *Catalogue, shelf *Shelf, item int32, amounts []float32) []Quote {
	q.Catalogue, q.shelf, q.quotes = c, shelf, q.quotes[:0]
	if len(amounts) == 0 {
		return nil
	}
	q.amounts, q.wording = linalg.Vector{Index: shelf.Row(item).Index, Values: amounts}, shelf.wordings[item]
	q.locate()
	q.quoteValues()
	// Phrases go first, so that a word counts for its phrase even if it came alone before.
	for start := 0; start < len(q.wording); {
		end := q.endOfPhrase(start)
		if end > start+1 {
			q.quote(start, end)
		}
		start = end
	}
	for n := range q.wording {
		q.quote(n, n+1)
	}
	return q.quotes
}

func (q *Quoter) locate() {
	q.listPairs()
	q.places, q.links = linalg.Resize(q.places, len(q.wording)), linalg.Resize(q.links, len(q.wording))
	for n, m := range q.wording {
		q.places[n], q.links[n] = -1, -1
		if !m.is(stop) || m.place() == inTitle {
			q.places[n] = q.placeOf(q.shelf.termOf(m))
		}
		if m.is(paired) && q.places[n] >= 0 {
			link, first := q.firstPair[q.places[n]], q.shelf.termOf(q.wording[n-1])
			for link >= 0 && q.traits[q.amounts.Index[link]].halves[0] != first {
				link = q.nextPair[link]
			}
			q.links[n] = link
		}
	}
}

func (q *Quoter) listPairs() {
	row := q.amounts.Index
	q.byFeature, q.firstPair, q.nextPair = linalg.Extend(q.byFeature, q.Features()), linalg.Resize(q.firstPair, len(row)), linalg.Resize(q.nextPair, len(row))
	for place, feature := range row {
		q.byFeature[feature], q.firstPair[place] = int32(place), -1
	}
	for place, feature := range row {
		if t := &q.traits[feature]; t.kind.isPair() {
			second := q.placeOf(t.halves[1])
			q.nextPair[place], q.firstPair[second] = q.firstPair[second], place
		}
	}
}

func (q *Quoter) placeOf(feature int32) int {
	if feature != None {
		if place := int(q.byFeature[feature]); place < len(q.amounts.Index) && q.amounts.Index[place] == feature {
			return place
		}
	}
	return -1
}

func (q *Quoter) amount(place int) float32 {
	if place < 0 {
		return 0
	}
	return q.amounts.Values[place]
}

// claim takes the amounts of some mentions, and of the pairs that they end.
func (q *Quoter) claim(start, end int) (sum float32) {
	for n := start; n < end; n++ {
		sum += q.take(q.places[n]) + q.take(q.links[n])
	}
	return sum
}

func (q *Quoter) take(place int) float32 {
	amount := q.amount(place)
	if amount != 0 {
		q.amounts.Values[place] = 0
	}
	return amount
}

func (q *Quoter) endOfPhrase(start int) int {
	const longest = 8
	end := start + 1
	for end < min(start+longest, len(q.wording)) && q.joins(end) {
		end++
	}
	return end
}

// joins reports whether a mention is quoted with the one before. A pair is an
// accident, as "wheat said" is, if it counts for little beside its halves or the
// pairs that it overlaps.
func (q *Quoter) joins(n int) bool {
	const ofHalf, ofPair = 0.05, 0.3
	link := q.amount(q.links[n])
	outweighs := func(place int, share float32) bool { return q.amount(place)*share/link <= 1 }
	return link != 0 && outweighs(q.places[n-1], ofHalf) && outweighs(q.places[n], ofHalf) &&
		outweighs(q.links[n-1], ofPair) && (n+1 == len(q.links) || outweighs(q.links[n+1], ofPair))
}

func (q *Quoter) quote(start, end int) {
	amount := q.claim(start, end)
	if amount == 0 {
		return
	}
	text := q.shelf.written[q.wording[start].spelling()]
	if end > start+1 {
		var b strings.Builder
		for n, m := range q.wording[start:end] {
			if n > 0 && q.Kind(q.shelf.termOf(m)) != Character {
				b.WriteByte(' ')
			}
			b.WriteString(q.shelf.written[m.spelling()])
		}
		text = b.String()
	}
	q.quotes = append(q.quotes, Quote{Text: text, Amount: amount})
}

// quoteValues gives each value the amounts of its words and ranges.
func (q *Quoter) quoteValues() {
	ranges := q.ranges()
	for n, m := range q.wording {
		if m.place() < asValue {
			continue
		}
		first := n
		for first > 0 && q.wording[first-1].place() == inValue && (first == n || !q.wording[first].is(opens)) {
			first--
		}
		quote := Quote{Text: q.shelf.written[m.spelling()], Amount: q.claim(first, n+1), Attribute: true}
		if term := q.shelf.termOf(m); term != None && len(ranges) > 0 {
			attribute, _ := splitValue(q.keys[term])
			quote = q.withRanges(quote, attribute, ranges)
		}
		q.keep(quote)
	}
	for _, place := range ranges { // of values that the catalogue does not know
		attribute, _ := splitValue(q.keys[q.amounts.Index[place]])
		q.keep(q.withRanges(Quote{Attribute: true}, attribute, ranges))
	}
}

func (q *Quoter) ranges() (places []int) {
	for place, feature := range q.amounts.Index {
		if q.Kind(feature) == Range {
			places = append(places, place)
		}
	}
	return places
}

// withRanges adds the amounts of an attribute's ranges to a quote, which then has
// the text of whichever counts most.
func (q *Quoter) withRanges(quote Quote, attribute string, ranges []int) Quote {
	most := max(quote.Amount, -quote.Amount)
	for _, place := range ranges {
		if of, rest := splitValue(q.keys[q.amounts.Index[place]]); of == attribute {
			amount := q.take(place)
			if size := max(amount, -amount); size > most {
				quote.Text, _, _ = strings.Cut(rest, valueMark)
				most = size
			}
			quote.Amount += amount
		}
	}
	return quote
}

func (q *Quoter) keep(quote Quote) {
	if quote.Amount != 0 {
		q.quotes = append(q.quotes, quote)
	}
}
