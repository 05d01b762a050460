package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/palate/palate"
	"github.com/palate/palate/engine"
	"github.com/palate/palate/interest"
)

func (a *app) importCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import items|events|interests|all ...",
		Short: "Read items, events or interests from files",
		Args:  cobra.ArbitraryArgs,
		RunE: func(*cobra.Command, []string) error {
			return errors.New("say what to import: 'import events FILE', 'import items FILE', 'import interests FILE' or 'import all FOLDER'")
		},
	}
	var items, events, interests importCall
	itemsCmd := a.importFilesCommand("items", &items, (*engine.Engine).ImportItems)
	itemsCmd.Short = "Read the titles, text and attributes of items"
	itemsCmd.Example = "  palate import items movies.csv"
	eventsCmd := a.importFilesCommand("events", &events, (*engine.Engine).ImportEvents)
	eventsCmd.Short = "Read who rated, bought or viewed what"
	eventsCmd.Example = `  palate import events ratings.csv
  palate import events orders.xlsx --kind purchase
  palate import events u.data --columns user=1,item=2,rating=3,time=4`
	addKindFlag(eventsCmd, &events.hints.Kind)
	addScaleFlag(eventsCmd, &events.options.Scale)
	interestsCmd := a.importFilesCommand("interests", &interests, (*engine.Engine).ImportInterests)
	interestsCmd.Short = "Write interests into people's profiles, from rows of user, query and perhaps name"
	interestsCmd.Example = "  palate import interests alerts.jsonl"
	cmd.AddCommand(itemsCmd, eventsCmd, interestsCmd, a.importAllCommand())
	return cmd
}

// An importCall has the flags of an import.
type importCall struct {
	hints   palate.Hints
	options engine.ImportOptions
	skipBad bool
}

type importMethod func(*engine.Engine, context.Context, engine.ImportOptions, ...palate.File) ([]palate.Report, error)

func (a *app) importFilesCommand(what string, call *importCall, method importMethod) *cobra.Command {
	cmd := &cobra.Command{
		Use: what + " FILE...",
		Long: "Reads " + what + ` from CSV, TSV, JSON, JSON Lines, Excel or Parquet files, which
may be gzipped, or from standard input as "-". All of them go in, or none.
Importing a file again changes nothing.`,
		Args: takes(1, -1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			a.started = true
			if call.skipBad {
				call.options.SkipBad = func(bad *palate.RowError) { a.console.notef("Skipped %s", firstLine(bad)) }
			}
			// Files are opened first, so that a mistyped name makes no store.
			return a.withFiles(paths, call.hints, func(files []palate.File) error {
				return a.withStore(create, func(ctx context.Context, e *engine.Engine, _ []string) error {
					reports, err := method(e, ctx, call.options, files...)
					if err != nil {
						return suggestSkipping(err)
					}
					return a.printReports(reports)
				})(cmd, paths)
			})
		},
	}
	addHintFlags(cmd, &call.hints)
	cmd.Flags().BoolVar(&call.skipBad, "skip-bad", false, "take the good rows, and list the others")
	return cmd
}

func suggestSkipping(err error) error {
	if _, isRow := errors.AsType[*palate.RowError](err); isRow {
		joint := ". "
		if _, pointed := errors.AsType[*interest.Error](err); pointed {
			joint = "\n"
		}
		return fmt.Errorf("%w%sNothing was imported; --skip-bad takes the good rows", err, joint)
	}
	return err
}

func (a *app) importAllCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "all FOLDER",
		Short: "Read what 'palate export' wrote",
		Args:  takes(1, 1),
		RunE: a.withStore(create, func(ctx context.Context, e *engine.Engine, args []string) error {
			reports, err := e.ImportAll(ctx, args[0])
			if err != nil {
				return err
			}
			return a.printReports(reports)
		}),
	}
}

func (a *app) printReports(reports []palate.Report) error {
	a.console.clearBar()
	if a.format == tableFormat {
		for _, r := range reports {
			a.tellReport(r)
		}
		return nil
	}
	p := a.printer("file", "added", "changed", "repeated", "skipped", "format", "columns", "attrs", "ignored", "kinds", "notes")
	for _, r := range reports {
		p.row(words(r.File), count(r.Added), count(r.Changed), count(r.Repeated), count(r.Skipped), words(r.Format),
			words(columnList(r)), words(strings.Join(r.Attrs, ", ")), words(strings.Join(r.Ignored, ", ")),
			words(kindList(r)), words(strings.Join(r.Notes, "; ")))
	}
	return p.close()
}

func (a *app) tellReport(r palate.Report) {
	outcome := []string{fmt.Sprintf("%d added", r.Added)}
	for _, other := range []struct {
		rows int
		fate string
	}{{r.Changed, "changed"}, {r.Repeated, "already there"}, {r.Skipped, "skipped"}} {
		if other.rows > 0 {
			outcome = append(outcome, fmt.Sprintf("%d %s", other.rows, other.fate))
		}
	}
	a.sayf("%s: %s", r.File, strings.Join(outcome, ", "))
	for _, line := range [][2]string{
		{"format", r.Format},
		{"columns", columnList(r)},
		{"attributes", strings.Join(r.Attrs, ", ")},
		{"ignored", strings.Join(r.Ignored, ", ")},
		{"kinds", kindList(r)},
		{"notes", strings.Join(r.Notes, "; ")},
	} {
		if line[1] != "" {
			a.sayf("  %-11s %s", line[0], line[1])
		}
	}
}

// columnList is written as --columns takes it.
func columnList(r palate.Report) string {
	var pairs []string
	for _, column := range r.Columns {
		pairs = append(pairs, column.Field+"="+column.Source)
	}
	return strings.Join(pairs, ", ")
}

func kindList(r palate.Report) string {
	var kinds []string
	for _, kind := range palate.Kinds() {
		if r.Kinds[kind] == 0 {
			continue
		}
		entry := fmt.Sprintf("%d %s", r.Kinds[kind], kind)
		if kind == palate.Rate {
			entry += fmt.Sprintf(" (from %v)", r.Scale)
		}
		kinds = append(kinds, entry)
	}
	return strings.Join(kinds, ", ")
}

func firstLine(err error) string {
	if _, pointed := errors.AsType[*interest.Error](err); pointed {
		line, _, _ := strings.Cut(err.Error(), "\n")
		return line
	}
	return err.Error()
}
