package format

import (
	"cmp"
	"regexp"
	"strconv"
	"time"

	"github.com/palate/palate"
)

// wholeDay has a year of four digits, a month and a day, and no clock. Without
// them all, text such as 10-12-14 or "May 2020" is better left as it is.
var wholeDay = regexp.MustCompile(`^(\d{4}\D+\d\d?\D+\d\d?\D?|(\d\d?\D+\d\d?\W+|\D*\pL\W+\d\d?\D+|\d\d?\D+\pL\W+)\d{4})$`)

// orderOfDays reports whether a column starts with nothing but days, and returns
// the order of day and month if those or the hints show it.
func orderOfDays(s *sheet, column int) (order palate.DateOrder, ok bool) {
	for _, row := range s.sample {
		text := valueOf(row.Cell(column))
		if text != "" && !wholeDay.MatchString(text) {
			return "", false
		}
		if date, numeric := cutNumericDate(text); numeric {
			order = cmp.Or(order, date.order())
		}
	}
	return cmp.Or(s.hints.Dates, order), true
}

func (a attrs) holdsDays(column int) bool {
	_, ok := a.days[column]
	return ok
}

// respellDay writes a day as 2020-12-31, and returns any other text as it is.
func (a attrs) respellDay(column int, text string) string {
	if !wholeDay.MatchString(text) {
		return text
	}
	var day time.Time
	var err error
	switch date, numeric := cutNumericDate(text); {
	case !numeric:
		day, err = parseWritten(text)
	case a.days[column] != "":
		day, err = date.parse(a.days[column])
	default:
		a.sheet.note("in column " + strconv.Quote(a.sheet.columns.attrs[column]) + ", a date like 03/04/2020 is kept as text: say --dates to settle its order")
		return text
	}
	if err != nil {
		return text
	}
	return day.Format(time.DateOnly)
}
