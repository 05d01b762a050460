package format

import (
	"fmt"
	"slices"
	"strings"

	"github.com/palate/palate/internal/format/table"
	"github.com/palate/palate/internal/numeral"
)

// The header is sought in, and habits are judged by, this much of a table.
const (
	sampleRows  = 100
	sampleBytes = 4 << 20
)

// readHeader binds the columns, and leaves the rows at the first one of data.
func (s *sheet) readHeader() error {
	size := 0
	err := s.rows.lookAhead(func(row table.Row) bool {
		s.sample = append(s.sample, row.Clone())
		for _, cell := range row.Cells {
			size += len(cell.Text)
		}
		return len(s.sample) < sampleRows && size < sampleBytes
	})
	names := s.rows.source.Columns()
	switch {
	case err != nil:
		return err
	case len(names) > 0:
		s.columns = s.schema.bind(names, s.hints.Columns)
		return s.checkColumns(names, true)
	case len(s.sample) == 0:
		return errEmpty()
	case !slices.ContainsFunc(s.sample, func(row table.Row) bool { return row.Fault == "" }):
		return invalid("line %d: %s", s.sample[0].Line, s.sample[0].Fault)
	}

	start, isHeader := s.findStart()
	first := s.sample[start]
	if start > 0 {
		s.note(fmt.Sprintf("the table starts on line %d", first.Line))
	}
	if isHeader {
		s.columns = s.schema.bind(texts(first), s.hints.Columns)
		start++
	} else {
		s.bindPositions(s.sample[start:])
		s.note(fmt.Sprintf("there is no header: line %d is read as data", first.Line))
	}
	for range start {
		if _, err := s.rows.next(); err != nil {
			return err
		}
	}
	if s.sample = s.sample[start:]; isHeader {
		s.rows.header = first.Cells
	}
	return s.checkColumns(texts(first), isHeader)
}

// findStart returns the first row of the table proper, below any title.
func (s *sheet) findStart() (start int, isHeader bool) {
	usual, widestAbove := usualWidth(s.sample), 0
	for i, row := range s.sample {
		b, width := s.schema.bind(texts(row), s.hints.Columns), filled(row)
		// One name alone may be a word in a title, or a value in the data.
		standsOut := width > widestAbove && (width > 1 || usual == 1)
		if b.has(s.schema.required...) && (b.byName > 1 || b.byName == 1 && standsOut) {
			return i, true
		}
		widestAbove = max(widestAbove, width)
	}
	hasCells := func(row table.Row) bool { return filled(row) >= min(usual, 2) }
	start = slices.IndexFunc(s.sample, func(row table.Row) bool { return hasCells(row) && len(row.Cells) >= usual })
	if s.looksLikeHeader(s.sample[start], s.sample[start+1:]) {
		return start, true
	}
	return slices.IndexFunc(s.sample, hasCells), false
}

// looksLikeHeader judges a row in which the required names were not found.
func (s *sheet) looksLikeHeader(row table.Row, below []table.Row) bool {
	if b := s.schema.bind(texts(row), nil); slices.ContainsFunc(s.schema.required, func(f field) bool { return b.has(f) }) {
		return true
	}
	if slices.ContainsFunc(row.Cells, func(cell table.Cell) bool { return numeral.IsDigits(cell.Text) }) {
		return false
	}
	for column, cell := range row.Cells {
		lacksDigit := func(r table.Row) bool { return !hasDigit(r.Cell(column).Text) }
		if isFilled(cell) && lacksDigit(row) && len(below) > 0 && !slices.ContainsFunc(below, lacksDigit) {
			return true // a word above a column of numbers
		}
	}
	return false
}

// bindPositions binds a table without a header.
func (s *sheet) bindPositions(sample []table.Row) {
	s.columns = s.schema.bind(make([]string, max(len(sample[0].Cells), usualWidth(sample))), s.hints.Columns)
	for column := range s.columns.names {
		if s.schema.hasAttrs && s.columns.isFree(column) {
			s.columns.attrs[column] = fmt.Sprint("column", column+1)
		}
	}
}

// checkColumns explains a table that lacks a field. first is its first row.
func (s *sheet) checkColumns(first []string, isHeader bool) error {
	b := &s.columns
	events, items := eventSchema().bind(first, nil), itemSchema().bind(first, nil)
	seen := fmt.Sprintf("read as %s, it starts with %s", s.rows.source.Format(), quoteFirst(first))
	if len(first) == 1 {
		seen += "; if that is several columns, name their --separator"
	}
	var byName, byPosition []string
	for i, f := range s.schema.required {
		byPosition = append(byPosition, fmt.Sprintf("%s=%d", f, i+1))
		if !b.has(f) {
			byName = append(byName, f.String()+"=NAME")
		}
	}
	switch {
	case b.unfound != nil:
		return invalid("there is no column %q for --columns %s (%s)", b.unfound.Source, b.unfound.Field, seen)
	case s.schema.hasAttrs && len(s.hints.Columns) == 0 && events.has(fieldUser, fieldItem) &&
		(events.has(fieldRating) || !items.has(fieldTitle)): // a review has a title, and a listing has a seller
		return invalid("this looks like a table of events, as it has the columns %q and %q; import it as events, or say --columns id=%[2]s",
			first[events.of[fieldUser]], first[events.of[fieldItem]])
	case len(byName) == 0:
		return b.ambiguity
	case !s.schema.hasAttrs && !b.has(fieldUser) && items.has(fieldItemID) && (items.has(fieldTitle) || items.has(fieldAttrs)):
		return invalid("this looks like a table of items, as no column names a user (%s); import it as items, or say --columns %s",
			seen, strings.Join(byName, ","))
	case !isHeader:
		return invalid("no header with the usual names was found (%s); give the columns by name or position, as in --columns %s",
			seen, strings.Join(byPosition, ","))
	}
	return invalid("a required column was not found (%s); say which it is with --columns %s", seen, strings.Join(byName, ","))
}

// usualWidth returns the commonest number of filled cells, and the larger of two.
func usualWidth(sample []table.Row) int {
	rowsOfWidth, usual := map[int]int{}, 0
	for _, row := range sample {
		if width := filled(row); width > 0 {
			rowsOfWidth[width]++
			if n, most := rowsOfWidth[width], rowsOfWidth[usual]; n > most || n == most && width > usual {
				usual = width
			}
		}
	}
	return usual
}

func filled(row table.Row) (n int) {
	for _, cell := range row.Cells {
		if isFilled(cell) {
			n++
		}
	}
	return n
}

func texts(row table.Row) []string {
	texts := make([]string, len(row.Cells))
	for i, cell := range row.Cells {
		texts[i] = cell.Text
	}
	return texts
}

// quoteFirst quotes as many texts as a message has room for.
func quoteFirst(texts []string) string {
	const room = 12
	var quoted []string
	for _, text := range texts[:min(len(texts), room)] {
		quoted = append(quoted, fmt.Sprintf("%.40q", text))
	}
	if len(texts) > room {
		quoted = append(quoted, "...")
	}
	return strings.Join(quoted, ", ")
}
