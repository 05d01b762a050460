package format

import (
	"fmt"
	"strings"

	"github.com/palate/palate/internal/format/table"
	"github.com/palate/palate/internal/numeral"
)

// ids reads the columns that hold ids. A data frame with a gap in a column of
// whole numbers writes 17850 as 17850.0, so ".0" is dropped from a column in
// which every id has it.
type ids struct {
	sheet    *sheet
	judged   [fieldCount]bool
	dropZero [fieldCount]bool
	coded    [fieldCount]bool // most ids have a digit, so a word such as NA is no name
}

func (d *ids) read(f field) (string, error) {
	cell := d.sheet.cell(f)
	if !d.judged[f] && isFilled(cell) {
		d.judge(f)
	}
	switch {
	case cell.Type == table.Nested:
		return "", d.sheet.misfit(f, `is a list or an object, as where pandas writes JSON without orient="records"`)
	case numeral.IsDigits(cell.Text): // nearly every id
		return cell.Text, nil
	case cell.Type == table.String:
		return strings.TrimSpace(cell.Text), nil
	case cell.Text == "NULL", cell.Text == `\N`, d.coded[f] && valueOf(cell) == "":
		return "", nil // else all who are unknown would be one person
	case d.dropZero[f]:
		return strings.TrimSuffix(cell.Text, ".0"), nil
	case cell.Type == table.Untyped && hasExponent(cell.Text):
		return "", d.sheet.misfit(f, "is a number that may have lost digits, as a spreadsheet shows a long id")
	}
	return cell.Text, nil
}

// hasExponent reports whether text is a number such as 9.78044E+12.
func hasExponent(text string) bool {
	if strings.IndexByte(text, '+') <= 0 {
		return false
	}
	_, isNumber := numeral.ParseFloat(strings.Replace(text, ",", ".", 1))
	return isNumber
}

// readOptional reads an id that a row may lack, and a text table may give as NULL.
func (d *ids) readOptional(f field) (string, error) {
	if isGap(d.sheet.cell(f)) {
		return "", nil
	}
	return d.read(f)
}

// judge learns the habits of a column. It looks ahead for an id without ".0",
// which is nearly always the first.
func (d *ids) judge(f field) {
	column, all := d.sheet.columns.of[f], false
	lead := 0
	for _, row := range d.sheet.sample {
		if id := valueOf(row.Cell(column)); hasDigit(id) {
			lead++
		} else if id != "" {
			lead--
		}
	}
	d.sheet.lookAhead(func(row table.Row) bool {
		cell := row.Cell(column)
		if valueOf(cell) == "" {
			return true
		}
		digits, ok := strings.CutSuffix(cell.Text, ".0")
		all = ok && cell.Type == table.Untyped && numeral.IsDigits(strings.TrimPrefix(digits, "-"))
		return all
	})
	if d.judged[f], d.dropZero[f], d.coded[f] = true, all, all || lead > 0; all {
		d.sheet.note(fmt.Sprintf(`every id in column %q ends in ".0", which is dropped`, d.sheet.columns.label(column)))
	}
}
