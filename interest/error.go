package interest

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/palate/palate"
)

// An Error points at a mistake in a profile or an expression. It is
// [palate.ErrTooLarge] if a limit was passed, and otherwise [palate.ErrInvalid].
type Error struct {
	Line, Column int    // from 1; the column counts characters
	Text         string // the whole line
	Problem      string
	Suggestion   string // may be empty

	tooLarge bool
}

func newError(source string, offset int, problem, suggestion string) *Error {
	start := strings.LastIndexByte(source[:offset], '\n') + 1
	if start == 0 && offset > 0 && strings.HasPrefix(source, byteOrderMark) {
		start = len(byteOrderMark)
	}
	line, _, _ := strings.Cut(source[start:], "\n")
	return &Error{
		Line:       1 + strings.Count(source[:start], "\n"),
		Column:     1 + utf8.RuneCountInString(source[start:offset]),
		Text:       strings.TrimSuffix(line, "\r"),
		Problem:    problem,
		Suggestion: suggestion,
	}
}

// Error returns three lines: the message, the line at fault, and a caret.
func (e *Error) Error() string {
	message := fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Problem)
	if e.Suggestion != "" {
		message += "; " + e.Suggestion
	}
	before, after := e.window()
	return printable(message) + "\n  " + before + after + "\n  " + strings.Repeat(" ", columns(before)) + "^"
}

// Unwrap returns the kind of error.
func (e *Error) Unwrap() error {
	if e.tooLarge {
		return palate.ErrTooLarge
	}
	return palate.ErrInvalid
}

// window returns what is shown of the line on either side of the mistake.
func (e *Error) window() (before, after string) {
	const mostBefore, mostAfter = 50, 30
	line := []rune(e.Text)
	at := max(0, min(e.Column-1, len(line)))
	from := max(0, at-mostBefore)
	to := min(len(line), from+mostBefore+mostAfter)
	before, after = printable(string(line[from:at])), printable(string(line[at:to]))
	if from > 0 {
		before = "..." + before
	}
	if to < len(line) {
		after += "..."
	}
	return before, after
}

// printable replaces whatever could move a terminal's cursor or reorder its text.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return ' '
		case unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			return utf8.RuneError
		}
		return r
	}, s)
}

// columns returns the width of s in a terminal.
func columns(s string) int {
	total := 0
	for _, r := range s {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			total += 2
		default:
			total++
		}
	}
	return total
}

// brief shortens what a message repeats of its input.
func brief(s string) string {
	const most = 40
	if utf8.RuneCountInString(s) <= most {
		return s
	}
	return string([]rune(s)[:most]) + "..."
}

// cite returns a piece of the input, set off for a message.
func cite(s string) string {
	if strings.Contains(s, `"`) {
		return brief(s)
	}
	return `"` + brief(s) + `"`
}

// didYouMean suggests the nearest of some names, if one is near enough to have
// been mistyped as name, and otherwise returns the fallback.
func didYouMean(prefix, name string, names []string, fallback string) string {
	const longestName = 64
	typed := []rune(fold(name))
	if len(typed) > longestName {
		return fallback
	}
	fewest := 2 + len(typed)/5
	for _, candidate := range names {
		if utf8.RuneCountInString(candidate) >= len(typed)+fewest {
			continue
		}
		if n := edits(typed, []rune(fold(candidate))); n < fewest {
			fewest, fallback = n, "did you mean "+prefix+candidate+"?"
		}
	}
	return fallback
}

// edits counts the insertions, deletions, changes and swaps that turn a into b.
func edits(a, b []rune) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, old, row = old, row, older
		row[0] = i + 1
		for j := range b {
			row[j+1] = 1 + min(old[j], old[j+1], row[j])
			if a[i] == b[j] {
				row[j+1] = old[j]
			} else if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
