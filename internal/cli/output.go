package cli

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/jedib0t/go-pretty/v6/text"
)

// An outputFormat is the value of --format.
type outputFormat string

const (
	tableFormat outputFormat = "table"
	csvFormat   outputFormat = "csv"
	jsonFormat  outputFormat = "json"
)

func (f *outputFormat) String() string { return string(*f) }
func (*outputFormat) Type() string     { return "format" }

func (f *outputFormat) Set(name string) error {
	switch *f = outputFormat(strings.ToLower(name)); *f {
	case tableFormat, csvFormat, jsonFormat:
		return nil
	}
	return errors.New("the formats are table, csv and json")
}

// A resultWriter keeps its first error, for the exit status.
type resultWriter struct {
	out io.Writer
	err error
}

func (w *resultWriter) Write(p []byte) (int, error) {
	n, err := w.out.Write(p)
	w.err = cmp.Or(w.err, err)
	return n, err
}

// A cell is one value of a result. The zero cell is empty.
type cell struct {
	kind   cellKind
	text   string
	number float64
}

type cellKind int

const (
	emptyCell cellKind = iota
	wordsCell
	idCell
	numberCell
	countCell
)

func words(s string) cell   { return cell{kind: wordsCell, text: s} }
func id(s string) cell      { return cell{kind: idCell, text: s} }
func number(x float64) cell { return cell{kind: numberCell, number: x} }
func count(n int) cell      { return cell{kind: countCell, number: float64(n)} }

// A printer writes rows of results. CSV and JSON are streamed, with numbers at
// full precision. A table is rounded for reading.
type printer struct {
	format   outputFormat
	columns  []string
	out      *bufio.Writer // keeps its first error for close
	terminal bool
	line     []byte
	rows     []table.Row
	numeric  map[int]bool
}

func (a *app) printer(columns ...string) *printer {
	p := &printer{
		format: a.format, columns: columns, numeric: map[int]bool{},
		out: bufio.NewWriterSize(a.stdout, 1<<16), terminal: isTerminal(a.stdout.out),
	}
	if p.format == csvFormat {
		_, _ = p.out.WriteString(strings.Join(columns, ",") + "\n")
	}
	return p
}

// row takes a cell for each column. It ignores any more, and leaves the rest empty.
func (p *printer) row(cells ...cell) {
	for len(cells) < len(p.columns) {
		cells = append(cells, cell{})
	}
	cells = cells[:len(p.columns)]
	if p.format == tableFormat {
		p.tableRow(cells)
		return
	}
	line := p.line[:0]
	for n, c := range cells {
		if p.terminal {
			c.text = printable(c.text)
		}
		if n > 0 {
			line = append(line, ',')
		}
		if p.format == csvFormat {
			line = c.appendCSV(line)
			continue
		}
		if n == 0 {
			line = append(line, '{')
		}
		line = c.appendJSON(append(strconv.AppendQuote(line, p.columns[n]), ':'))
	}
	if p.format == jsonFormat {
		line = append(line, '}')
	}
	line = append(line, '\n')
	p.line = line
	_, _ = p.out.Write(p.line)
}

func (p *printer) tableRow(cells []cell) {
	row := make(table.Row, len(cells))
	for n, c := range cells {
		row[n] = c.rounded()
		p.numeric[n] = p.numeric[n] || c.isNumeric()
	}
	p.rows = append(p.rows, row)
}

func (p *printer) close() error {
	if len(p.rows) > 0 {
		t := table.NewWriter()
		t.Style().Options = table.OptionsNoBordersAndSeparators
		t.Style().Box.PaddingLeft, t.Style().Box.PaddingRight = "", "  "
		t.SuppressTrailingSpaces()
		var header table.Row
		var configs []table.ColumnConfig
		for n, name := range p.columns {
			header = append(header, name)
			if p.numeric[n] {
				configs = append(configs, table.ColumnConfig{Number: n + 1, Align: text.AlignRight, AlignHeader: text.AlignRight})
			}
		}
		t.AppendHeader(header)
		t.SetColumnConfigs(configs)
		t.AppendRows(p.rows)
		_, _ = fmt.Fprintln(p.out, t.Render())
	}
	return p.out.Flush()
}

// sayf prints a line of a result that is told in sentences.
func (a *app) sayf(format string, args ...any) {
	_, _ = fmt.Fprintln(a.stdout, printable(fmt.Sprintf(format, args...)))
}

func (c cell) isNumeric() bool { return c.kind == numberCell || c.kind == countCell }

func (c cell) rounded() string {
	switch size := math.Abs(c.number); {
	case c.kind == countCell:
		return strconv.FormatFloat(c.number, 'f', 0, 64)
	case c.kind != numberCell:
		return text.Snip(printable(c.text), 120, "…")
	case size > 0 && size < 0.00005:
		return strconv.FormatFloat(c.number, 'e', 0, 64)
	}
	return strconv.FormatFloat(c.number, 'f', 4, 64)
}

func (c cell) appendJSON(line []byte) []byte {
	switch {
	case c.kind == emptyCell:
		return append(line, "null"...)
	case c.isNumeric():
		return strconv.AppendFloat(line, c.number, 'f', -1, 64)
	}
	quoted, _ := json.Marshal(c.text) // a string always marshals
	return append(line, quoted...)
}

func (c cell) appendCSV(line []byte) []byte {
	if c.isNumeric() {
		return strconv.AppendFloat(line, c.number, 'f', -1, 64)
	}
	s := c.text
	if c.couldBeFormula() {
		s = "'" + s
	}
	if !needsQuotes(s) {
		return append(line, s...)
	}
	return append(line, `"`+strings.ReplaceAll(s, `"`, `""`)+`"`...)
}

// needsQuotes allows for spreadsheets that split at semicolons and tabs too. It is
// strings.ContainsAny at a third of the cost, which tells over a million rows.
func needsQuotes(s string) bool {
	const special uint64 = 1<<'"' | 1<<',' | 1<<';' | 1<<'\t' | 1<<'\r' | 1<<'\n'
	for i := range len(s) {
		if special>>s[i]&1 != 0 {
			return true
		}
	}
	return false
}

// couldBeFormula reports whether a spreadsheet might run the cell. An id such as
// -Xk_9 or @ann can run nothing, and stays exact for the programs that join on it.
func (c cell) couldBeFormula() bool {
	s := strings.TrimSpace(c.text)
	if s == "" || s[0] != '=' && s[0] != '+' && s[0] != '-' && s[0] != '@' {
		return false
	}
	return c.kind != idCell || s[0] == '=' || strings.ContainsFunc(s[1:], func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-.", r)
	})
}
