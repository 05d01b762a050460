// Package numeral reads numbers as people write them, with either decimal mark.
package numeral

import (
	"math"
	"strconv"
	"strings"
	"unicode"
)

// Amount reads a number that stands alone, such as 12.5, $1,550.00 or 93,99 €.
// Where nothing else shows, 1,234 is above a thousand and 1.234 is below two.
func Amount(s string) (float64, bool) {
	isUnit := func(r rune) bool { return r == '%' || unicode.IsSpace(r) || unicode.Is(unicode.Sc, r) }
	if unsigned, negative := strings.CutPrefix(strings.Replace(s, "−", "-", 1), "-"); negative {
		s = "-" + strings.TrimLeftFunc(unsigned, isUnit)
	}
	s = strings.TrimFunc(s, isUnit)
	mark, ambiguous := DecimalMark(s)
	if ambiguous {
		mark = '.'
	}
	plain, ok := WithPoint(s, mark)
	if !ok {
		return 0, false
	}
	return ParseFloat(plain)
}

// DecimalMark returns the decimal mark that a number shows, or 0.
func DecimalMark(s string) (mark byte, ambiguous bool) {
	last := strings.LastIndexAny(s, ".,")
	if last < 0 {
		return 0, false
	}
	mark = s[last]
	before, after := strings.TrimLeft(s[:last], "+-"), s[last+1:]
	switch {
	case strings.IndexByte(before, mark) >= 0: // only grouping repeats
		return otherMark(mark), false
	case len(after) == 3 && len(before) <= 3 && IsDigits(after) && IsDigits(before) && before[0] != '0':
		return 0, true
	}
	return mark, false
}

func otherMark(mark byte) byte {
	if mark == ',' {
		return '.'
	}
	return ','
}

// WithPoint respells a text, and reports whether it is a number with that mark.
func WithPoint(s string, mark byte) (string, bool) {
	if _, ok := ParseFloat(s); ok && mark != ',' {
		return s, true
	}
	whole, fraction, hasFraction := strings.Cut(strings.Replace(s, "−", "-", 1), string(mark))
	groups := strings.FieldsFunc(whole, func(r rune) bool {
		return mark != 0 && r == rune(otherMark(mark)) || strings.ContainsRune(" \u00a0\u202f'’", r)
	})
	for i, group := range groups {
		if size := len(strings.TrimLeft(group, "+-")); len(groups) > 1 && (size > 3 || i > 0 && size < 3) {
			return s, false
		}
	}
	plain := strings.Join(groups, "")
	if hasFraction {
		plain += "." + fraction
	}
	if _, ok := ParseFloat(plain); !ok {
		return s, false
	}
	return plain, true
}

// ParseFloat reads a finite decimal number.
func ParseFloat(s string) (float64, bool) {
	x, err := strconv.ParseFloat(s, 64)
	return x, err == nil && !math.IsNaN(x) && !math.IsInf(x, 0) && !strings.ContainsAny(s, "xX_")
}

// IsDigits reports whether s has digits and nothing else.
func IsDigits(s string) bool {
	for i := range len(s) {
		if s[i] < '0' || s[i] > '9' {
			return false
		}
	}
	return s != ""
}
