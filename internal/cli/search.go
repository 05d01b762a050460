package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/palate/palate/engine"
)

func (a *app) searchCommand() *cobra.Command {
	var call listCall
	var user string
	cmd := &cobra.Command{
		Use:   "search TEXT...",
		Short: "Find items by their words and attributes",
		Example: `  palate search interest rates
  palate search 利率 --user alice`,
		Args: takes(1, -1),
		RunE: a.withStore(treatEmpty, func(ctx context.Context, e *engine.Engine, args []string) error {
			q, err := a.queryOf(&call)
			if err != nil {
				return err
			}
			list, err := e.Search(ctx, strings.Join(args, " "), user, q)
			if err != nil {
				return err
			}
			if list.Stranger {
				a.console.notef("Nothing is known of %q yet, so the order is the same as for anyone.", user)
			}
			return a.printItems(list, "No item on offer has any of those words, or those that do are muted or ruled out.")
		}),
	}
	call.addFlags(cmd)
	cmd.Flags().StringVar(&user, "user", "", "move up the matches that suit the `person` with this id")
	return cmd
}
