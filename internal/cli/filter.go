package cli

import (
	"context"
	"errors"
	"iter"
	"strings"

	"github.com/spf13/cobra"

	"github.com/palate/palate"
	"github.com/palate/palate/engine"
	"github.com/palate/palate/interest"
)

// A filterCall has the flags of filter.
type filterCall struct {
	engine.FilterOptions
	hints            palate.Hints
	learned, reasons bool
	interests        string
}

func (a *app) filterCommand() *cobra.Command {
	var call filterCall
	cmd := &cobra.Command{
		Use:   "filter FILE...",
		Short: "Say who would get each of some new items",
		Long: `Reads items as 'import items' does, and says who would get each. It stores nothing.

It goes by the interests in people's profiles, or with --interests by those in a
file, which needs no store. With --learned it goes by the words and attributes of
what they have liked and disliked, and picks each person's threshold, at which the
score is 0.5.`,
		Example: `  palate filter today.jsonl
  palate filter --interests alerts.jsonl today.jsonl
  palate filter --learned today.jsonl --user alice --above 0.1`,
		Args: cobra.MatchAll(takes(1, -1), func(cmd *cobra.Command, _ []string) error {
			if call.learned && (cmd.Flags().Changed("interests") || cmd.Flags().Changed("analyzer")) {
				return errors.New("--learned goes with neither --interests nor --analyzer")
			}
			return nil
		}),
		RunE: func(cmd *cobra.Command, paths []string) error {
			// CSV may run to millions of rows, and reasons would be most of the work.
			call.NoReasons = !call.reasons || a.format == csvFormat && !cmd.Flags().Changed("reasons")
			if cmd.Flags().Changed("interests") {
				a.started = true
				return a.filterByGiven(cmd.Context(), &call, paths)
			}
			return a.withStore(refuse, func(ctx context.Context, e *engine.Engine, paths []string) error {
				return a.filterByStore(ctx, e, &call, paths)
			})(cmd, paths)
		},
	}
	call.addFlags(cmd)
	return cmd
}

func (c *filterCall) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&c.learned, "learned", false, "go by what people have liked and disliked")
	flags.StringVar(&c.interests, "interests", "", "go by the interests in this `file`, with rows of user, query and perhaps name")
	flags.Func("analyzer", "`how` interests read words: standard, or plain for no stems, scripts or HTML", func(s string) error {
		var known bool
		if c.Analyzer, known = map[string]interest.Analyzer{"standard": interest.Standard, "plain": interest.Plain}[strings.ToLower(s)]; !known {
			return errors.New("the analyzers are standard and plain")
		}
		return nil
	})
	flags.Func("above", "the `score` to exceed, between 0 and 1; with --learned, below 0.5 for more and above for fewer", func(s string) (err error) {
		if c.Above, err = parseNumber(s); err != nil || c.Above <= 0 || c.Above >= 1 {
			return errors.New("it must be between 0 and 1, such as 0.1 for more or 0.9 for fewer")
		}
		return nil
	})
	flags.StringArrayVar(&c.Users, "user", nil, "filter only for the `person` with this id; it may be repeated")
	flags.BoolVar(&c.reasons, "reasons", true, "give each delivery's reason; in CSV, only if this is given")
	addWhereFlag(cmd, &c.Where)
	addAtFlag(cmd, &c.At)
	addHintFlags(cmd, &c.hints)
}

func (a *app) readItems(paths []string, hints palate.Hints) (items []palate.Item, err error) {
	for _, path := range paths {
		more, err := readFile(a, path, hints, engine.ReadItems)
		if err != nil {
			return nil, err
		}
		items = append(items, more...)
	}
	return items, nil
}

func (a *app) filterByGiven(ctx context.Context, call *filterCall, paths []string) error {
	interests := engine.NewInterests(call.Analyzer)
	if err := a.withFiles([]string{call.interests}, palate.Hints{}, func(files []palate.File) error { return interests.Read(files[0]) }); err != nil {
		return err
	}
	items, err := a.readItems(paths, call.hints)
	if err != nil {
		return err
	}
	return a.printDeliveries(call, interests.Filter(ctx, items, call.FilterOptions), "No item fits any of the interests.")
}

func (a *app) filterByStore(ctx context.Context, e *engine.Engine, call *filterCall, paths []string) error {
	items, err := a.readItems(paths, call.hints)
	if err != nil {
		return err
	}
	filter, ifNone := e.Filter, "No item passes anyone's interests and mutes. 'palate profile show USER' has those; go by likes with --learned."
	if call.learned {
		filter, ifNone = e.FilterLearned, "Nobody is likely to want any of the items. That takes likes of items with text or attributes; a lower --above asks for more."
	}
	deliveries, err := filter(ctx, items, call.FilterOptions)
	if err != nil {
		return err
	}
	return a.printDeliveries(call, func(yield func(palate.Delivery, error) bool) {
		for _, d := range deliveries {
			if !yield(d, nil) {
				return
			}
		}
	}, ifNone)
}

func (a *app) printDeliveries(call *filterCall, deliveries iter.Seq2[palate.Delivery, error], ifNone string) error {
	columns := listColumns(!call.NoReasons)
	named := !call.learned && (a.format != tableFormat || call.NoReasons) // a reason names the interest
	if named {
		columns = append(columns, "interest")
	}
	p, none := a.printer(columns...), true
	for d, err := range deliveries {
		if err != nil {
			return err
		}
		cells := [...]cell{id(d.User), id(d.ID), number(d.Score), words(d.Title), words(d.Reason), {}}
		if named {
			cells[len(columns)-1] = words(d.Interest)
		}
		p.row(cells[:]...)
		none = false
	}
	if none {
		a.console.notef("%s", ifNone)
	}
	return p.close()
}
