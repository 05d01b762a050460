package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/palate/palate"
	"github.com/palate/palate/engine"
)

// Flags are checked as they are parsed, which makes a bad value a wrong call.

func addLengthFlag(cmd *cobra.Command, n *int) {
	cmd.Flags().FuncP("number", "n", fmt.Sprintf("the `length` of a list (default %d)", engine.DefaultN), func(s string) (err error) {
		if *n, err = strconv.Atoi(s); err != nil || *n < 1 {
			return errors.New("it must be a whole number from 1")
		}
		return nil
	})
}

func addUsingFlag(cmd *cobra.Command, using *[]string, scorers []string) {
	known := strings.Join(scorers, ", ")
	cmd.Flags().Func("using", "`scorers` to use in place of the blend: "+known, func(s string) error {
		for name := range strings.SplitSeq(strings.ToLower(s), ",") {
			if name = strings.TrimSpace(name); !slices.Contains(scorers, name) {
				return errors.New("the scorers for this command are " + known)
			}
			*using = append(*using, name)
		}
		return nil
	})
}

func addAtFlag(cmd *cobra.Command, at *time.Time) {
	cmd.Flags().Func("at", "leave out items that have ended by this `time` (default now)", func(s string) (err error) {
		for _, layout := range []string{time.RFC3339, time.DateTime, time.DateOnly} {
			if *at, err = time.Parse(layout, s); err == nil {
				return nil
			}
		}
		return errors.New("write it as 2027-03-01T20:00:00Z or 2027-03-01")
	})
}

func addWhereFlag(cmd *cobra.Command, where *string) {
	cmd.Flags().Func("where", "keep only the items that satisfy this `expression`, such as 'genre:western AND year >= 1990'", func(s string) error {
		if strings.TrimSpace(s) == "" || *where != "" {
			return errors.New("give one expression, and join conditions with AND")
		}
		*where = s
		return nil
	})
}

func addScaleFlag(cmd *cobra.Command, scale *palate.Scale) {
	cmd.Flags().Func("scale", "the `range` of the ratings, such as 1-10 (default the store's, or 0-5)", func(s string) (err error) {
		*scale, err = parseScale(s)
		return err
	})
}

// parseScale reads 1-10, -10-10, 1..10, 1:10, 1,10 and "1 to 10", or 10 for 0-10.
func parseScale(s string) (palate.Scale, error) {
	low, high := "0", s
	for _, separator := range []string{"..", ":", ",", "to", "-"} {
		// The first character may be a minus sign.
		if before, after, found := strings.Cut(s[min(1, len(s)):], separator); found {
			low, high = s[:1]+before, after
			break
		}
	}
	least, lowErr := parseNumber(low)
	most, highErr := parseNumber(high)
	if lowErr != nil || highErr != nil {
		return palate.Scale{}, errors.New("write it as 1-10")
	}
	scale := palate.Scale{Min: least, Max: most}
	return scale, scale.Validate()
}

func parseNumber(s string) (float64, error) {
	x, err := strconv.ParseFloat(strings.TrimSpace(s), 64)
	if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
		return 0, fmt.Errorf("%q is not a number", s)
	}
	return x, nil
}

func addKindFlag(cmd *cobra.Command, kind *palate.Kind) {
	cmd.Flags().Func("kind", "the `kind` of the events that name none, such as view or purchase", func(s string) (err error) {
		*kind, err = palate.ParseKind(s)
		return err
	})
}

func addHintFlags(cmd *cobra.Command, hints *palate.Hints) {
	flags := cmd.Flags()
	flags.Func("columns", "which column holds which field, as `field=name,...` or field=position", func(s string) error {
		for pair := range strings.SplitSeq(s, ",") {
			field, source, _ := strings.Cut(pair, "=")
			column := palate.Column{Field: strings.TrimSpace(field), Source: strings.TrimSpace(source)}
			if column.Field == "" || column.Source == "" {
				return errors.New("write it as user=Customer,item=3")
			}
			hints.Columns = append(hints.Columns, column)
		}
		return nil
	})
	flags.Func("separator", "the `character` between cells, or tab", func(s string) error {
		if s == "tab" || s == `\t` {
			s = "\t"
		}
		if utf8.RuneCountInString(s) != 1 {
			return errors.New("it must be one character, or tab")
		}
		hints.Separator, _ = utf8.DecodeRuneInString(s)
		return nil
	})
	flags.Func("dates", "the `order` of a date such as 03/04/2020: day-first or month-first", func(s string) error {
		hints.Dates = palate.DateOrder(s)
		if hints.Dates != palate.DayFirst && hints.Dates != palate.MonthFirst {
			return errors.New("the orders are day-first and month-first")
		}
		return nil
	})
	flags.StringVar(&hints.Encoding, "encoding", "", "the file's `charset`, such as windows-1252 (default UTF-8)")
	flags.StringVar(&hints.Sheet, "sheet", "", "the `name` of the worksheet in an Excel file")
}
