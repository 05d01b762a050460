package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/palate/palate"
	"github.com/palate/palate/engine"
)

// A listCall has the flags of the commands that print lists.
type listCall struct {
	engine.Query
	among *string
}

func (c *listCall) addFlags(cmd *cobra.Command) {
	addLengthFlag(cmd, &c.N)
	addUsingFlag(cmd, &c.Using, engine.Rankers())
	addAtFlag(cmd, &c.At)
	addWhereFlag(cmd, &c.Where)
	cmd.Flags().Func("among", "list only the items in this `file`, which has one id a line", func(path string) error {
		if path == "" {
			return errors.New("it needs the name of a file")
		}
		c.among = &path
		return nil
	})
	cmd.Flags().Func("above", "list only the items whose `score` is above this", func(s string) error {
		score, err := parseNumber(s)
		c.Above = &score
		return err
	})
}

func (a *app) queryOf(c *listCall) (q engine.Query, err error) {
	q = c.Query
	if c.among != nil {
		q.Among, err = readFile(a, *c.among, palate.Hints{}, engine.ReadIDs)
	}
	return q, err
}

func addItemsFlag(cmd *cobra.Command, items *[]string) {
	cmd.Flags().StringSliceVar(items, "items", nil, "the `ids` of what a visitor is looking at, or has in a cart")
}

func (a *app) recommendCommand() *cobra.Command {
	var call listCall
	var all, reasons bool
	cmd := &cobra.Command{
		Use:   "recommend USER... | --all | --items A,B",
		Short: "List the best items that someone has not met, and say why",
		Example: `  palate recommend alice
  palate recommend --items 1214,541
  palate recommend --all -n 20 --format csv > picks.csv`,
		Args: func(_ *cobra.Command, users []string) error {
			if all && len(users) > 0 || !all && len(users)+len(call.Items) == 0 {
				return errors.New("say whom to recommend for: some people, or --all, or a visitor's --items")
			}
			return nil
		},
		PreRun: func(cmd *cobra.Command, _ []string) {
			call.NoReasons = !reasons || all && !cmd.Flags().Changed("reasons")
		},
		RunE: a.withStore(treatEmpty, func(ctx context.Context, e *engine.Engine, users []string) error {
			q, err := a.queryOf(&call)
			if err != nil {
				return err
			}
			if all {
				if users, err = e.Users(ctx); err != nil {
					return err
				}
			} else if len(users) == 0 {
				users = []string{""}
			}
			return a.recommend(ctx, e, users, q)
		}),
	}
	call.addFlags(cmd)
	addItemsFlag(cmd, &call.Items)
	cmd.Flags().BoolVar(&all, "all", false, "make a list for everyone")
	cmd.Flags().BoolVar(&reasons, "reasons", true, "give each item's reason; with --all, only if this is given")
	return cmd
}

func listColumns(reasons bool) []string {
	if reasons {
		return []string{"user", "item", "score", "title", "reason"}
	}
	return []string{"user", "item", "score", "title"}
}

func listCells(user string, r palate.Recommendation) []cell {
	return []cell{id(user), id(r.ID), number(r.Score), words(r.Title), words(r.Reason)}
}

func (a *app) recommend(ctx context.Context, e *engine.Engine, users []string, q engine.Query) error {
	columns, first := listColumns(!q.NoReasons), 0
	if a.format == tableFormat && len(users) == 1 {
		first = 1 // the one person is plain from the call
	}
	p := a.printer(columns[first:]...)
	done, listed := 0, 0
	for list, err := range e.RecommendEach(ctx, users, q) {
		if err != nil {
			return err
		}
		if done == 0 {
			a.noteSlips(list)
		}
		if list.Stranger && len(list.Items) > 0 {
			a.noteStranger(list.User)
		}
		for _, r := range list.Items {
			p.row(listCells(list.User, r)[first:]...)
		}
		done, listed = done+1, listed+len(list.Items)
		if !p.terminal {
			a.console.showBar("recommending", int64(done), int64(len(users)))
		}
	}
	if err := p.close(); err != nil || listed > 0 {
		return err
	}
	return a.noteNothing(ctx, e)
}

func (a *app) noteNothing(ctx context.Context, e *engine.Engine) error {
	status, err := e.Status(ctx)
	if err != nil {
		return err
	}
	cause := "no item on offer is both new to the person and allowed by their mutes and the call"
	if status.Items == 0 {
		cause = "the store has no items"
	}
	a.console.notef("There is nothing to recommend: %s.", cause)
	return nil
}

func (a *app) noteStranger(user string) {
	who := "this visitor"
	if user != "" {
		who = `"` + user + `"`
	}
	a.console.notef("Nothing is known of %s to rank by yet, so this is what is trending.", who)
}

func (a *app) noteSlips(list palate.List) {
	const named = 5
	for _, note := range list.Notes {
		a.console.notef("%s", note)
	}
	ids := list.Unknown
	if len(ids) > named {
		a.console.notef("%d ids are not items of the store, such as %s.", len(ids), strings.Join(ids[:named], ", "))
	} else if len(ids) > 0 {
		a.console.notef("These ids are not items of the store: %s.", strings.Join(slices.Compact(ids), ", "))
	}
}

func (a *app) similarCommand() *cobra.Command {
	var call listCall
	var user string
	cmd := &cobra.Command{
		Use:   "similar ITEM",
		Short: "List the items most like one item",
		Args:  takes(1, 1),
		RunE: a.withStore(treatEmpty, func(ctx context.Context, e *engine.Engine, args []string) error {
			q, err := a.queryOf(&call)
			if err != nil {
				return err
			}
			list, err := e.Similar(ctx, args[0], user, q)
			if err != nil {
				return err
			}
			return a.printItems(list, fmt.Sprintf("No item on offer is known to go with %q.", args[0]))
		}),
	}
	call.addFlags(cmd)
	cmd.Flags().StringVar(&user, "user", "", "leave out what the `person` with this id has muted")
	return cmd
}

// printItems prints a list that is nobody's own and has no reasons.
func (a *app) printItems(list palate.List, ifEmpty string) error {
	a.noteSlips(list)
	if len(list.Items) == 0 {
		a.console.notef("%s", ifEmpty)
	}
	p := a.printer("item", "score", "title")
	for _, r := range list.Items {
		p.row(id(r.ID), number(r.Score), words(r.Title))
	}
	return p.close()
}
