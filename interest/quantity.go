package interest

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/itlightning/dateparse"

	"github.com/palate/palate/internal/numeral"
)

type quantityKind uint8

const (
	notQuantity quantityKind = iota
	number
	date
)

// A quantity is a number, or a period in whole seconds since 1970. Both ends
// belong to it.
type quantity struct {
	kind        quantityKind
	first, last float64
}

// compare returns how q stands to other, or 0 if they cannot be compared.
// Periods that overlap are equal.
func (q quantity) compare(other quantity) relation {
	if q.kind != other.kind {
		q, other = q.asDate(), other.asDate()
	}
	switch {
	case q.kind == notQuantity || other.kind == notQuantity:
		return 0
	case q.last < other.first:
		return less
	case q.first > other.last:
		return greater
	}
	return equal
}

// asDate returns a date as it is, a number of four digits as that year, and
// otherwise no quantity.
func (q quantity) asDate() quantity {
	switch {
	case q.kind == date:
		return q
	case q.kind != number || !isYear(q.first):
		return quantity{}
	}
	start := time.Date(int(q.first), time.January, 1, 0, 0, 0, 0, time.UTC)
	return period(start, start.AddDate(1, 0, 0))
}

func isYear(x float64) bool { return 1000 <= x && x <= 9999 && x == math.Trunc(x) }

// rough returns a text that all equal quantities share: a number, or a date's year.
func (q quantity) rough() string {
	if q.kind == date {
		return strconv.Itoa(time.Unix(int64(q.first), 0).UTC().Year())
	}
	if q.first == 0 {
		return "0" // and not "-0"
	}
	return strconv.FormatFloat(q.first, 'g', -1, 64)
}

func period(start, end time.Time) quantity {
	return quantity{date, float64(start.Unix()), float64(end.Unix() - 1)}
}

// parseQuantity reads a folded value as a number or date, if it is one.
func parseQuantity(s string) quantity {
	const longestDate = 64
	if len(s) > longestDate || !strings.ContainsFunc(s, isDigit) {
		return quantity{}
	}
	if x, ok := numeral.Amount(s); ok {
		return quantity{number, x, x}
	}
	return parseDate(s)
}

// parseDate reads a month, a day or an instant. One without a zone is in UTC.
func parseDate(s string) quantity {
	if day, err := time.Parse(time.DateOnly, s); err == nil {
		return period(day, day.AddDate(0, 0, 1))
	}
	s = strings.ToUpper(s)
	if instant, err := time.Parse(time.RFC3339, s); err == nil {
		return period(instant, instant.Add(time.Second))
	}
	for _, layout := range [...]string{"2006-01", "January 2006", "Jan 2006"} {
		if month, err := time.Parse(layout, s); err == nil {
			return period(month, month.AddDate(0, 1, 0))
		}
	}
	start, err := dateparse.ParseStrict(s, dateparse.SimpleErrorMessages(true))
	switch {
	case err != nil || !isYear(float64(start.Year())):
		return quantity{}
	case strings.Contains(s, ":"):
		return period(start, start.Add(time.Second))
	}
	// A day is the same day in any zone, so that no period spans two years.
	day := time.Date(start.Year(), start.Month(), start.Day(), 0, 0, 0, 0, time.UTC)
	return period(day, day.AddDate(0, 0, 1))
}
