package format

import (
	"strings"
	"time"

	"github.com/palate/palate/internal/format/table"
	"github.com/palate/palate/internal/numeral"
)

// numbers reads columns that share a decimal mark. Whether 1,234 is above a
// thousand or below two is settled by the first number that can only be read
// one way, such as 4,5.
type numbers struct {
	sheet    *sheet
	columns  []*int // a JSON file may add one at any row
	mark     byte   // '.' or ',', once it is known
	searched bool
}

// read returns the number in a field, or 0 if there is none.
func (n *numbers) read(f field) (float64, error) {
	if n.sheet.value(f) == "" {
		return 0, nil
	}
	plain, settled := n.respell(n.sheet.cell(f))
	if !settled {
		n.sheet.refuse("the %s %q may be a fraction or thousands, and no other number in the file shows which; "+
			"write thousands without a separator, or a fraction with a fourth decimal", f, plain)
	}
	x, ok := numeral.ParseFloat(plain)
	if !ok {
		return 0, n.sheet.misfit(f, "is not a number")
	}
	return x, nil
}

// readSeconds is like read, but also takes 1:30:00, 90 min, 1h30m and PT1H30M.
func (n *numbers) readSeconds(f field) (float64, error) {
	text := n.sheet.value(f)
	if !strings.ContainsAny(text, ":hmsHMS") {
		return n.read(f)
	}
	if parts := strings.Split(text, ":"); len(parts) == 3 {
		text = parts[0] + "h" + parts[1] + "m" + parts[2] + "s"
	}
	text = strings.Replace(strings.ReplaceAll(strings.ToLower(text), " ", ""), "min", "m", 1)
	duration, err := time.ParseDuration(strings.TrimPrefix(text, "pt"))
	if err != nil {
		return 0, n.sheet.misfit(f, "is not a number of seconds, nor like 1:30:00 or 1h30m")
	}
	return duration.Seconds(), nil
}

// respell writes a number with a decimal point and no grouping. It returns any
// other text as it is, and so too a number that the file does not settle.
func (n *numbers) respell(cell table.Cell) (plain string, settled bool) {
	text := strings.TrimSpace(cell.Text)
	if cell.Type == table.Number || numeral.IsDigits(text) {
		return text, true
	}
	mark, ambiguous := numeral.DecimalMark(text)
	if ambiguous {
		if n.mark == 0 && !n.searched {
			n.search()
		}
		if mark = n.mark; mark == 0 {
			return text, n.sheet.rows.source.pointIsDecimal && strings.Contains(text, ".")
		}
	}
	plain, ok := numeral.WithPoint(text, mark)
	if ok && n.mark == 0 {
		n.settle(mark)
	}
	return plain, true
}

func (n *numbers) search() {
	n.searched = true
	n.sheet.lookAhead(func(row table.Row) bool {
		for _, column := range n.columns {
			if cell := row.Cell(*column); cell.Type != table.Number && n.mark == 0 {
				mark, _ := numeral.DecimalMark(cell.Text)
				if _, ok := numeral.WithPoint(cell.Text, mark); ok {
					n.settle(mark)
				}
			}
		}
		return n.mark == 0
	})
}

func (n *numbers) settle(mark byte) {
	if n.mark = mark; mark == ',' {
		n.sheet.note("numbers have a decimal comma")
	}
}
