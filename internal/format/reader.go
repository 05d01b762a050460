// Package format reads files of items and events.
//
// A subpackage for each file format yields rows of cells. This package picks
// the format by content, finds the header, recognises the columns, and turns
// cells into fields. Where a cell has two readings, as 03/04/2020 has, it looks
// ahead in the file for a cell that has one, and never guesses.
package format

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/palate/palate"
)

// A Reader yields the records of one file, which it does not validate.
type Reader[T any] struct {
	name    string
	records records[T]
	line    int
	err     error // that ended the file
}

// records are a file's items or events, from a table or any other format.
type records[T any] interface {
	// next returns a record and its line. An error with a line blames only that
	// record; one without ends the file.
	next() (record T, line int, err error)
	layout() palate.Layout
	close() error
}

// Events reads a file of events. Each has a Kind.
func Events(f palate.File) (*Reader[palate.Event], error) {
	if f.Kind != "" {
		var err error
		if f.Kind, err = palate.ParseKind(string(f.Kind)); err != nil {
			return nil, fmt.Errorf("--kind: %w", err)
		}
	}
	return openTable(f, eventSchema(), newEventDecoder)
}

// Pairs reads only the user and item of a file of events.
func Pairs(f palate.File) (*Reader[palate.Event], error) {
	f.Kind = ""
	return openTable(f, pairSchema(), newEventDecoder)
}

// Items reads a file of items.
func Items(f palate.File) (*Reader[palate.Item], error) {
	return openTable(f, itemSchema(), newItemDecoder)
}

// Read returns the next record, or [io.EOF]. After a [*palate.RowError] it can
// go on to the next row. Any other error ends the file.
func (r *Reader[T]) Read() (T, error) {
	var none T
	if r.err != nil {
		return none, r.err
	}
	record, line, err := r.records.next()
	switch {
	case err == nil:
		r.line = line
		return record, nil
	case line > 0:
		r.line = line
		return none, &palate.RowError{File: r.name, Line: line, Err: err}
	case errors.Is(err, io.EOF):
		r.err = io.EOF
	default:
		r.err = inFile(r.name, err)
	}
	return none, r.err
}

// Line returns the line on which the record last read starts.
func (r *Reader[T]) Line() int { return r.line }

// Layout returns what was understood. It is complete once Read has returned [io.EOF].
func (r *Reader[T]) Layout() palate.Layout { return r.records.layout() }

// Close frees any temporary files. It does not close the file's Data.
func (r *Reader[T]) Close() error { return r.records.close() }

// IDs reads a list with one id a line.
func IDs(f palate.File) ([]string, error) {
	text, err := openText(f)
	if err != nil {
		return nil, inFile(f.Name, err)
	}
	var ids []string
	lines, line := bufio.NewScanner(text), 1
	for ; lines.Scan(); line++ {
		if id := strings.TrimSpace(lines.Text()); id != "" {
			ids = append(ids, id)
		}
	}
	if err = lines.Err(); errors.Is(err, bufio.ErrTooLong) {
		err = palate.Errorf(palate.ErrTooLarge, "line %d: this is too long for an id; write one id a line", line)
	}
	if err != nil {
		return nil, inFile(f.Name, err)
	}
	return ids, nil
}

// Text reads a whole file of at most so many bytes.
func Text(f palate.File, most int) (string, error) {
	text, err := openText(f)
	if err != nil {
		return "", inFile(f.Name, err)
	}
	whole, err := io.ReadAll(io.LimitReader(text, int64(most)+1))
	if err == nil && len(whole) > most {
		err = palate.Errorf(palate.ErrTooLarge, "it has more than the limit of %d bytes", most)
	}
	if err != nil {
		return "", inFile(f.Name, err)
	}
	return string(whole), nil
}

func inFile(name string, err error) error { return fmt.Errorf("%s: %w", name, err) }

func invalid(format string, args ...any) error {
	return palate.Errorf(palate.ErrInvalid, format, args...)
}
