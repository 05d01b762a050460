package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/palate/palate"
	"github.com/palate/palate/engine"
)

func (a *app) profileTestCommand() *cobra.Command {
	var n int
	cmd := &cobra.Command{
		Use:   "test USER [FILE]",
		Short: "Show what a draft, or the stored profile, would have delivered from the stored items",
		Args:  takes(1, 2),
		RunE: a.withStore(refuse, func(ctx context.Context, e *engine.Engine, args []string) error {
			profile, err := e.Profile(ctx, args[0])
			path := "-"
			if err == nil && len(args) == 2 {
				path = args[1]
				profile.Written, err = readFile(a, path, palate.Hints{}, engine.ReadProfile)
			}
			if err != nil {
				return err
			}
			notes, err := e.CheckProfile(ctx, profile.Written)
			if err != nil {
				return inProfile(path, err)
			}
			trials, err := e.TryProfile(ctx, args[0], profile.Written, n)
			if err != nil {
				return err
			}
			return a.printTrials(trials, notes)
		}),
	}
	addLengthFlag(cmd, &n)
	return cmd
}

func (a *app) printTrials(trials []palate.Trial, notes []string) error {
	if len(trials) == 0 {
		notes = append(notes, "The profile has no interests, and only those deliver.")
	}
	p := a.printer("interest", "item", "score", "title", "reason")
	for _, t := range trials {
		note := fmt.Sprintf("%s would have delivered %s", t.Interest, describeYield(t.Delivered))
		if t.Written != t.Delivered {
			note += ", and without learning " + describeYield(t.Written)
		}
		notes = append(notes, note+".")
		for _, r := range t.Best {
			p.row(words(t.Interest), id(r.ID), number(r.Score), words(r.Title), words(r.Reason))
		}
	}
	for _, note := range notes {
		a.console.notef("%s", note)
	}
	return p.close()
}

func describeYield(y palate.Yield) string {
	text := fmt.Sprintf("%d items", y.Items)
	if y.Items == 1 {
		text = "1 item"
	}
	if y.Liked+y.Disliked > 0 {
		text += fmt.Sprintf(" (%d liked, %d disliked)", y.Liked, y.Disliked)
	}
	return text
}

func (a *app) profileSuggestCommand() *cobra.Command {
	var all bool
	var chosen []int
	cmd := &cobra.Command{
		Use:   "suggest USER",
		Short: "Offer words to add to a person's interests, or to exclude",
		Long: `Offers words to add to a person's interests or to exclude, by their likes and
dislikes. Each comes with the stored items that it would have added or dropped.
Nothing changes until one is accepted.`,
		Example: `  palate profile suggest alice
  palate profile suggest alice --accept 1,3`,
		Args: takes(1, 1),
		RunE: a.withStore(refuse, func(ctx context.Context, e *engine.Engine, args []string) error {
			suggestions, err := e.Suggest(ctx, args[0])
			if err != nil {
				return err
			}
			if !all && chosen == nil || all && len(suggestions) == 0 {
				return a.printSuggestions(suggestions)
			}
			if !all {
				if suggestions, err = pick(suggestions, chosen); err != nil {
					return err
				}
			}
			profile, err := e.Accept(ctx, args[0], suggestions...)
			if err != nil {
				return err
			}
			return a.tellSaved(ctx, e, profile)
		}),
	}
	cmd.Flags().Func("accept", "write these suggestions into the profile: their `numbers`, or all", func(s string) error {
		all = strings.EqualFold(s, "all")
		for field := range strings.SplitSeq(s, ",") {
			n, err := strconv.Atoi(strings.TrimSpace(field))
			if !all && (err != nil || n < 1) {
				return errors.New("write it as 1,3 or all")
			}
			chosen = append(chosen, n)
		}
		return nil
	})
	return cmd
}

func pick(suggestions []palate.Suggestion, numbers []int) (picked []palate.Suggestion, err error) {
	for _, n := range slices.Compact(slices.Sorted(slices.Values(numbers))) {
		if n > len(suggestions) {
			return nil, palate.Errorf(palate.ErrNotFound, "there is no suggestion %d; there are %d", n, len(suggestions))
		}
		picked = append(picked, suggestions[n-1])
	}
	return picked, nil
}

func (a *app) printSuggestions(suggestions []palate.Suggestion) error {
	if len(suggestions) == 0 {
		a.console.notef("There is nothing to suggest. That takes an interest, and some likes of what it missed or dislikes of what it delivered.")
	}
	p := a.printer("number", "interest", "edit", "term", "items", "liked", "disliked", "example")
	for n, s := range suggestions {
		edit := "add"
		if s.Exclude {
			edit = "exclude"
		}
		p.row(count(n+1), words(s.Interest), words(edit), words(s.Term), count(s.Change.Items), count(s.Change.Liked), count(s.Change.Disliked), words(s.Example))
	}
	return p.close()
}

func (a *app) profileStartCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "start USER NAME ITEM...",
		Short:   "Start an interest from example items, with no words",
		Example: "  palate profile start alice westerns 25 26 27",
		Args:    takes(3, -1),
		RunE: a.withStore(refuse, func(ctx context.Context, e *engine.Engine, args []string) error {
			query, err := e.DraftInterest(ctx, args[2:]...)
			if err != nil {
				return err
			}
			profile, err := e.SetInterest(ctx, palate.Interest{User: args[0], Name: args[1], Query: query})
			if err != nil {
				return err
			}
			a.console.notef("interest %s = %s", args[1], query)
			return a.tellSaved(ctx, e, profile)
		}),
	}
}
