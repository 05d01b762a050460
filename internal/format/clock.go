package format

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/palate/palate"
	"github.com/palate/palate/internal/format/table"
	"github.com/palate/palate/internal/numeral"
)

// bindClock finds a time that is split over two columns, such as Date and Time
// or order_date and order_time.
func (s *sheet) bindClock() {
	b := &s.columns
	if !b.has(fieldTime) || b.has(fieldClock) {
		return
	}
	for clock, name := range b.names {
		stem, isTime := strings.CutSuffix(simplify(name), "time")
		date := slices.IndexFunc(b.names, func(name string) bool { return simplify(name) == stem+"date" })
		isPair := b.of[fieldTime] == clock || b.of[fieldTime] == date && b.isFree(clock)
		if !isTime || date == absent || !isPair || !holdsClocks(s.sample, clock) {
			continue
		}
		// As hints, they outlast the binding of a late JSON key. The user's come last, and win.
		s.hints.Columns = append([]palate.Column{
			{Field: fieldTime.String(), Source: strconv.Itoa(date + 1)},
			{Field: fieldClock.String(), Source: strconv.Itoa(clock + 1)},
		}, s.hints.Columns...)
		s.columns = s.schema.bind(b.names, s.hints.Columns)
		return
	}
}

// holdsClocks reports whether a column has some times of day, and no dates.
// 1830 counts as one, so that it is refused and not read as a Unix time.
func holdsClocks(sample []table.Row, column int) (some bool) {
	for _, row := range sample {
		if text := valueOf(row.Cell(column)); text != "" {
			if some = startsWithHour(text) || numeral.IsDigits(text) && len(text) <= len("150405"); !some {
				return false
			}
		}
	}
	return some
}

func startsWithHour(text string) bool {
	hour, _, ok := strings.Cut(text, ":")
	return ok && len(hour) <= 2 && numeral.IsDigits(hour)
}

// addClock gives a date the current row's time of day, unless it has its own.
func (s *sheet) addClock(date time.Time) (time.Time, error) {
	clock := s.value(fieldClock)
	if clock == "" || date.IsZero() || !date.Truncate(24*time.Hour).Equal(date) {
		return date, nil
	}
	joined, err := parseWritten(date.Format(time.DateOnly) + " " + clock)
	if !startsWithHour(clock) || errors.Is(err, errNotATime) {
		err = errors.New("is not a time of day like 18:30")
	}
	if err != nil {
		return time.Time{}, s.misfit(fieldClock, err.Error())
	}
	return joined.UTC(), nil
}
