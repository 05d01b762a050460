package format

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/palate/palate/internal/format/table"
	"github.com/palate/palate/internal/numeral"
)

// A timeNumber is a time given as a number, kept as digits so that none is lost.
type timeNumber struct {
	whole, fraction string
}

func asTimeNumber(text string) (timeNumber, bool) {
	if numeral.IsDigits(text) {
		return timeNumber{whole: text}, true
	}
	if text == "" || strings.ContainsAny(text[1:], "-/:") {
		return timeNumber{}, false
	}
	if x, ok := numeral.ParseFloat(text); ok && strings.ContainsAny(text, "eE") {
		text = strconv.FormatFloat(x, 'f', -1, 64)
	}
	if mark, ambiguous := numeral.DecimalMark(text); !ambiguous {
		text, _ = numeral.WithPoint(text, mark)
	}
	whole, fraction, hasFraction := strings.Cut(text, ".")
	isNumber := numeral.IsDigits(strings.TrimPrefix(whole, "-")) && (!hasFraction || numeral.IsDigits(fraction))
	return timeNumber{whole, strings.TrimRight(fraction, "0")}, isNumber
}

// A timeCount is one way to give a time as a number.
type timeCount struct {
	name  string
	parse func(timeNumber) (time.Time, bool)
}

func (t *times) readNumber(f field, number timeNumber) (time.Time, error) {
	if t.counts[f] == nil {
		t.counts[f] = t.judgeCount(f, number)
		t.sheet.note(fmt.Sprintf("times in column %q are %s", t.sheet.columns.label(t.sheet.columns.of[f]), t.counts[f].name))
	}
	parsed, ok := t.counts[f].parse(number)
	if !ok {
		return time.Time{}, t.sheet.misfit(f, "does not fit a column of "+t.counts[f].name)
	}
	return parsed, nil
}

// judgeCount picks the reading of a column's numbers. All can be Unix times, so
// another reading must fit most of the coming rows; one slip does not undo it.
func (t *times) judgeCount(f field, first timeNumber) *timeCount {
	counts := []timeCount{{"dates like 20201231", fromDigits}, {"Excel dates", fromExcelDays}}
	if f != fieldTime {
		counts = append(counts, timeCount{"years", fromYear})
	}
	fits, seen, rows := make([]int, len(counts)), 0, 0
	t.sheet.lookAhead(func(row table.Row) bool {
		if number, ok := asTimeNumber(valueOf(row.Cell(t.sheet.columns.of[f]))); ok {
			seen++
			for i, count := range counts {
				if _, ok := count.parse(number); ok {
					fits[i]++
				}
			}
		}
		rows++
		return rows < sampleRows
	})
	for i, count := range counts {
		if 2*fits[i] >= seen {
			return &count
		}
	}
	_, unit := unixUnit(first)
	return &timeCount{"Unix " + unit, fromUnix}
}

// unixUnit tells a unit by the number's size, which is sure from 1974 to 5138.
func unixUnit(n timeNumber) (decimals int, name string) {
	switch digits := len(strings.TrimLeft(n.whole, "-0")); {
	case digits <= 11:
		return 0, "seconds"
	case digits <= 14:
		return 3, "milliseconds"
	case digits <= 17:
		return 6, "microseconds"
	}
	return 9, "nanoseconds"
}

func fromUnix(n timeNumber) (time.Time, bool) {
	const secondDecimals = 9
	decimals, _ := unixUnit(n)
	point := len(n.whole) - decimals
	seconds, err := strconv.ParseInt(n.whole[:point], 10, 64)
	var nanos int64
	if fraction := n.whole[point:] + n.fraction; fraction != "" {
		nanos, _ = strconv.ParseInt((fraction + "000000000")[:secondDecimals], 10, 64) // nine digits
	}
	if n.whole[0] == '-' {
		nanos = -nanos
	}
	return time.Unix(seconds, nanos).UTC(), err == nil && point <= 11
}

// fromDigits reads yyyymmdd, to which hhmm or hhmmss may be added.
func fromDigits(n timeNumber) (time.Time, bool) {
	const layout = "20060102150405"
	if size := len(n.whole); n.fraction != "" || size != 8 && size != 12 && size != 14 {
		return time.Time{}, false
	}
	parsed, err := time.Parse(layout[:len(n.whole)], n.whole)
	return parsed, err == nil && parsed.Year() >= 1800 && parsed.Year() < 2200
}

// fromExcelDays reads the days of a spreadsheet from 1954 to 2064.
func fromExcelDays(n timeNumber) (time.Time, bool) {
	days, _ := numeral.ParseFloat(n.whole + "." + n.fraction)
	return table.AddDays(table.ExcelEpoch(), days), days >= 20000 && days < 60000
}

func fromYear(n timeNumber) (time.Time, bool) {
	parsed, err := time.Parse("2006", n.whole)
	return parsed, err == nil && n.fraction == "" && parsed.Year() < 2200
}
