package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/palate/palate"
	"github.com/palate/palate/engine"
)

func (a *app) filterCommand() *cobra.Command {
	var options engine.FilterOptions
	var hints palate.Hints
	var learned, reasons bool
	cmd := &cobra.Command{
		Use:   "filter --learned FILE...",
		Short: "Say who would want each of some new items",
		Long: `Reads items as 'import items' does, and says who would want each, by the words and
attributes of what they have liked and disliked. It stores nothing. Each person
gets a threshold of their own, at which the score is 0.5.`,
		Example: `  palate filter --learned today.jsonl
  palate filter --learned today.jsonl --user alice --above 0.1`,
		Args: cobra.MatchAll(takes(1, -1), func(*cobra.Command, []string) error {
			if !learned {
				return errors.New("say what to filter by: --learned")
			}
			return nil
		}),
		RunE: a.withStore(refuse, func(ctx context.Context, e *engine.Engine, paths []string) error {
			var items []palate.Item
			for _, path := range paths {
				more, err := readFile(a, path, hints, engine.ReadItems)
				if err != nil {
					return err
				}
				items = append(items, more...)
			}
			options.NoReasons = !reasons
			deliveries, err := e.FilterLearned(ctx, items, options)
			if err != nil {
				return err
			}
			return a.printDeliveries(deliveries, len(items), reasons)
		}),
	}
	flags := cmd.Flags()
	flags.BoolVar(&learned, "learned", false, "go by what people have liked and disliked")
	flags.Func("above", "the `score` to exceed, between 0 and 1: lower for more, higher for fewer (default 0.5)", func(s string) (err error) {
		if options.Above, err = parseNumber(s); err != nil || options.Above <= 0 || options.Above >= 1 {
			return errors.New("it must be between 0 and 1, such as 0.1 for more or 0.9 for fewer")
		}
		return nil
	})
	flags.StringArrayVar(&options.Users, "user", nil, "filter only for the `person` with this id; it may be repeated")
	flags.BoolVar(&reasons, "reasons", true, "give each delivery's reason")
	addAtFlag(cmd, &options.At)
	addHintFlags(cmd, &hints)
	return cmd
}

func (a *app) printDeliveries(deliveries []palate.Delivery, items int, reasons bool) error {
	if len(deliveries) == 0 {
		a.console.notef("Nobody is likely to want any of the items (%d read). That takes likes of items with text or attributes; a lower --above asks for more.", items)
	}
	p := a.printer(listColumns(reasons)...)
	for _, d := range deliveries {
		p.row(listCells(d.User, d.Recommendation)...)
	}
	return p.close()
}
