package format

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/itlightning/dateparse"

	"github.com/palate/palate"
	"github.com/palate/palate/internal/numeral"
)

var errNotATime = errors.New("is not a date like 2020-12-31 or 2020-12-31T18:30:00Z")

// A numericDate is one such as 03/04/2020 18:30, which starts with the day or the month.
type numericDate struct {
	first, second, year int
	clock               string // all that follows the year
}

func cutNumericDate(text string) (date numericDate, ok bool) {
	const dividers = "/.-, "
	var parts [3]string
	for i := range parts {
		end := 0
		for end < len(text) && numeral.IsDigits(text[end:end+1]) {
			end++
		}
		if parts[i], text = text[:end], text[end:]; i == len(parts)-1 {
			break
		}
		if end == 0 || end > 2 || text == "" || !strings.ContainsAny(text[:1], dividers) {
			return date, false
		}
		text = strings.TrimLeft(text, dividers)
	}
	date.first, _ = strconv.Atoi(parts[0]) // all three are digits
	date.second, _ = strconv.Atoi(parts[1])
	date.year, _ = strconv.Atoi(parts[2])
	date.clock = strings.TrimLeft(text, ",T ")
	if len(parts[2]) == 2 { // as in POSIX, 69 is 1969 and 68 is 2068
		date.year = 1969 + (date.year+31)%100
	}
	return date, len(parts[2]) == 2 || len(parts[2]) == 4
}

// order returns the order that the date must be in, if only one is possible.
func (d numericDate) order() palate.DateOrder {
	switch {
	case d.first > 12 && d.first <= 31 && d.second <= 12:
		return palate.DayFirst
	case d.second > 12 && d.second <= 31 && d.first <= 12:
		return palate.MonthFirst
	}
	return ""
}

func (d numericDate) parse(order palate.DateOrder) (time.Time, error) {
	day, month := d.first, d.second
	if order == palate.MonthFirst {
		day, month = month, day
	}
	date := time.Date(d.year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if date.Day() != day || int(date.Month()) != month {
		return time.Time{}, errors.New("is not a day of the calendar")
	}
	if d.clock == "" {
		return date, nil
	}
	return parseWritten(date.Format(time.DateOnly) + " " + d.clock)
}

// parseWritten reads a time in which day and month cannot be confused.
func parseWritten(text string) (time.Time, error) {
	if layout := likelyLayout(text); layout != "" {
		if parsed, err := time.Parse(layout, text); err == nil {
			return parsed, nil
		}
	}
	const longestTime = 100
	if len(text) > longestTime {
		return time.Time{}, errNotATime
	}
	text, offset, err := cutZone(strings.Join(strings.Fields(text), " "))
	if err != nil {
		return time.Time{}, err
	}
	parsed, err := dateparse.ParseStrict(text, dateparse.SimpleErrorMessages(true))
	if err != nil || parsed.Year() == 0 {
		return time.Time{}, errNotATime
	}
	if zone, _ := parsed.Zone(); zone != "UTC" && zone != "" && strings.Contains(text, zone) {
		return time.Time{}, unclearZone(zone)
	}
	return parsed.Add(-offset), nil
}

// likelyLayout picks, by its shape, the ISO 8601 layout that text may be in.
// A fraction of a second needs no place in a layout.
func likelyLayout(text string) string {
	const day = len(time.DateOnly)
	if len(text) < day || text[len("2006")] != '-' {
		return ""
	}
	if len(text) == day {
		return time.DateOnly
	}
	switch clock := text[day+1:]; {
	case text[day] == 'T' && strings.ContainsAny(clock, "Z+-"):
		return time.RFC3339
	case text[day] == 'T':
		return "2006-01-02T15:04:05"
	case strings.ContainsAny(clock, "Z+-"):
		return "2006-01-02 15:04:05Z07:00"
	case len(clock) <= len("15:04"):
		return "2006-01-02 15:04"
	}
	return time.DateTime
}

// cutZone takes the name of a zone out of a time, and returns its offset from
// UTC. Left in, a name such as EST would be taken for UTC or for our own zone.
func cutZone(text string) (rest string, offset time.Duration, err error) {
	clock := strings.IndexByte(text, ':')
	if clock < 0 {
		return text, 0, nil
	}
	day, rest := text[:clock], text[clock:]
	if bare, _, ok := strings.Cut(rest, " ("); ok && hasOffset(bare) {
		rest = bare // as in GMT+0100 (Central European Time)
	}
	for word := range strings.FieldsFuncSeq(rest, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if isDateWord(word) {
			continue
		}
		hours, known := zoneHours(strings.ToUpper(word))
		switch {
		case hasOffset(rest):
		case known:
			offset = time.Duration(hours) * time.Hour
		default:
			return "", 0, unclearZone(word)
		}
		rest = strings.Replace(rest, word, "", 1)
	}
	return day + strings.Join(strings.Fields(strings.ReplaceAll(rest, "()", "")), " "), offset, nil
}

func unclearZone(name string) error {
	return fmt.Errorf("has the zone %s, which is not one known offset such as +01:00", name)
}

// hasOffset reports whether the text from a clock onwards has a signed number.
func hasOffset(text string) bool {
	sign := strings.IndexAny(text, "+-")
	return sign >= 0 && sign+1 < len(text) && numeral.IsDigits(text[sign+1:sign+2])
}

func isDateWord(word string) bool {
	word = strings.ToLower(word)
	return hasWord("am pm st nd rd th", word) ||
		len(word) >= 3 && hasWord("jan feb mar apr may jun jul aug sep oct nov dec", word[:3])
}

// zoneHours knows the abbreviations that have one meaning in practice. CST, IST
// and BST have several.
func zoneHours(name string) (hours int, known bool) {
	for _, zone := range []struct {
		names string
		hours int
	}{
		{"Z UT UTC GMT WET", 0}, {"CET WEST", 1}, {"CEST EET", 2}, {"EEST MSK", 3},
		{"HKT SGT AWST", 8}, {"JST KST", 9}, {"AEST", 10}, {"AEDT", 11}, {"NZST", 12}, {"NZDT", 13},
		{"EDT", -4}, {"EST CDT", -5}, {"MDT", -6}, {"MST PDT", -7}, {"PST AKDT", -8}, {"AKST", -9}, {"HST", -10},
	} {
		if hasWord(zone.names, name) {
			return zone.hours, true
		}
	}
	return 0, false
}
