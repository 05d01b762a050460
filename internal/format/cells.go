package format

import (
	"strings"

	"github.com/palate/palate/internal/format/table"
)

// value returns the current text of a field that holds a number, a time or a
// keyword, where a word such as NULL can only mean that there is none.
func (s *sheet) value(f field) string {
	if s.columns.of[f] == absent {
		return ""
	}
	return valueOf(s.cell(f))
}

func valueOf(cell table.Cell) string {
	text := strings.TrimSpace(cell.Text)
	switch text {
	case "NA", "None", "none", "-":
		return ""
	}
	if isNull(text) {
		return ""
	}
	return text
}

// isGap reports whether a cell that may hold any text holds none.
func isGap(cell table.Cell) bool {
	return cell.Text == "" || cell.Type == table.Untyped && isNull(cell.Text)
}

// isNull reports whether text is how some program writes a gap, and no word.
func isNull(text string) bool {
	switch text {
	case "NULL", "null", `\N`, "NaN", "nan", "NaT", "N/A", "n/a", "#N/A", "<NA>":
		return true
	}
	return false
}

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }
