package format

import (
	"slices"
	"strconv"
	"strings"

	"github.com/palate/palate"
	"github.com/palate/palate/internal/format/jsonrows"
	"github.com/palate/palate/internal/format/table"
	"github.com/palate/palate/internal/numeral"
)

// attrs reads the attributes of items.
type attrs struct {
	sheet   *sheet
	numeric map[int]*numbers         // the columns that start with nothing but numbers
	days    map[int]palate.DateOrder // those that start with nothing but days, and their order if it shows
}

func newAttrs(s *sheet) attrs {
	a := attrs{sheet: s, numeric: map[int]*numbers{}, days: map[int]palate.DateOrder{}}
	for column := range s.columns.attrs {
		if !slices.ContainsFunc(s.sample, func(row table.Row) bool { return isWord(row.Cell(column)) }) {
			a.numeric[column] = &numbers{sheet: s, columns: []*int{&column}}
		} else if order, ok := orderOfDays(s, column); ok {
			a.days[column] = order
		}
	}
	return a
}

// isWord reports whether a cell holds something other than a number.
func isWord(cell table.Cell) bool {
	text := valueOf(cell)
	mark, ambiguous := numeral.DecimalMark(text)
	_, isNumber := numeral.WithPoint(text, mark)
	return text != "" && !ambiguous && !isNumber
}

// isDressedNumber reports whether a cell is a number that may have a plainer
// spelling, as 1995.0, 12,5 and 3E+00 have. Codes such as 007 and 12E3 are not.
func isDressedNumber(cell table.Cell) bool {
	return cell.Type == table.Untyped && (strings.ContainsAny(cell.Text, ".,\u00a0\u202f") || strings.Contains(cell.Text, "E+")) && !isWord(cell)
}

func (a attrs) read() (palate.Attrs, error) {
	var found attrSet
	if cell := a.sheet.cell(fieldAttrs); valueOf(cell) != "" {
		if cell.Text[0] != '{' || cell.Type != table.Nested && !isJSON(cell.Text) {
			return nil, a.sheet.misfit(fieldAttrs, "is not a JSON object")
		}
		found.addJSON("", cell.Text)
	}
	for column, name := range a.sheet.columns.attrs {
		switch cell := a.sheet.row.Cell(column); {
		case name == "" || isGap(cell):
		case cell.Type == table.Nested || isJSON(cell.Text):
			found.addJSON(name, cell.Text)
		case a.numeric[column] != nil && isDressedNumber(cell):
			plain, settled := a.numeric[column].respell(cell)
			if settled {
				plain = table.NumberCell(plain).Text
			} else {
				a.sheet.note("in column " + strconv.Quote(name) + ", a number like 1,234 or 1.234 is kept as text: it may be a fraction or thousands")
			}
			found.add(name, plain)
		case a.holdsDays(column):
			found.add(name, a.respellDay(column, valueOf(cell)))
		case strings.HasSuffix(a.sheet.columns.names[column], "_seq"): // RecBole
			found.add(name, strings.Fields(cell.Text)...)
		default:
			found.add(name, splitList(cell.Text)...)
		}
	}
	return palate.Attrs(found), nil
}

// An attrSet gathers attributes. It stays nil until it has one.
type attrSet palate.Attrs

func (s *attrSet) add(name string, values ...string) {
	if len(values) > 0 {
		s.set(name, append((*s)[name], values...))
	}
}

func (s *attrSet) set(name string, values []string) {
	if *s == nil {
		*s = attrSet{}
	}
	(*s)[name] = values
}

// addJSON adds a list under name, or each member of an object under name.key.
// Without a name it adds an attrs object, whose values are taken as they are.
func (s *attrSet) addJSON(name, value string) {
	if value[0] != '{' {
		s.add(name, appendLeaves(nil, value)...)
		return
	}
	for key, member := range jsonrows.Members(value) {
		switch {
		case name != "":
			s.addJSON(name+"."+key, member)
		case member[0] == '{':
			s.addJSON(key, member)
		default:
			s.set(key, appendLeaves((*s)[key], member))
		}
	}
}
