//go:build linux

package main

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/palate/palate"
)

func eachLine(path, separator string, visit func(line int, fields []string)) error {
	text, err := os.ReadFile(path)
	for n, line := range strings.Split(string(text), "\n") {
		if line = strings.Trim(line, " \r"+separator); line != "" {
			visit(n, strings.Split(line, separator))
		}
	}
	return err
}

// readText reads UTF-8, or else Latin-1, which the older collections use.
func readText(path string) (string, error) {
	raw, err := os.ReadFile(path)
	if utf8.Valid(raw) {
		return string(raw), err
	}
	letters := make([]rune, len(raw))
	for n, b := range raw {
		letters[n] = rune(b)
	}
	return string(letters), err
}

// readTable returns the rows of a CSV file, without its header.
func readTable(path string, columns int) ([][]string, error) {
	text, err := readText(path)
	if err != nil {
		return nil, err
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.FieldsPerRecord, reader.LazyQuotes = columns, true
	rows, err := reader.ReadAll()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return rows[min(1, len(rows)):], nil
}

func writeLines(path string, lines []string) error {
	return os.WriteFile(path, []byte(strings.Join(lines, "\n")+"\n"), 0o600)
}

func writeItems(path string, items []palate.Item) error {
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	for _, item := range items {
		if err := encoder.Encode(item); err != nil {
			return err
		}
	}
	return os.WriteFile(path, lines.Bytes(), 0o600)
}
