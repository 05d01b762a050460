package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/palate/palate"
	"github.com/palate/palate/engine"
	"github.com/palate/palate/interest"
)

func (a *app) profileCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "profile COMMAND USER",
		Short: "Read and correct what Palate knows of a person's taste",
		Long: `A profile is a short text:

  like genre:comedy 0.4
  dislike genre:horror
  mute channel:"Shop TV" OR "sponsored post"
  interest space = (nasa OR spacex^0.8 OR rocket) AND NOT astrology
  interest deals = laptop AND price < 800

It counts in the person's next list, and in 'palate filter'.`,
		Args: cobra.ArbitraryArgs,
		RunE: func(*cobra.Command, []string) error {
			return errors.New("say what to do: show, set, edit, export, import, history, revert, test, suggest or start")
		},
	}
	cmd.AddCommand(
		a.profileShowCommand(), a.profileSetCommand(), a.profileEditCommand(), a.profileExportCommand(), a.profileImportCommand(),
		a.profileHistoryCommand(), a.profileRevertCommand(), a.profileTestCommand(), a.profileSuggestCommand(), a.profileStartCommand())
	return cmd
}

func (a *app) profileShowCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "show USER",
		Short: "Show what a person wrote and, apart from it, what was learned",
		Args:  takes(1, 1),
		RunE: a.withStore(treatEmpty, func(ctx context.Context, e *engine.Engine, args []string) error {
			profile, err := e.LearnedProfile(ctx, args[0])
			if err != nil {
				return err
			}
			if a.format != tableFormat {
				p := a.printer("user", "revision", "time", "written", "learned")
				p.row(id(profile.User), count(profile.Revision), moment(profile.Time), words(profile.Written), words(profile.Learned))
				return p.close()
			}
			if profile.Written == "" {
				a.console.notef("%q has written no profile. Start one with 'palate profile edit'.", args[0])
			}
			a.sayLines("", profile.Written)
			if profile.Learned != "" {
				// As comments, so that setting the output again adopts none of it.
				a.sayLines("", "\n# Learned from events, and never stored:")
				a.sayLines("#   ", profile.Learned)
			}
			return nil
		}),
	}
}

func (a *app) sayLines(prefix, text string) {
	for line := range strings.Lines(text) {
		a.sayf("%s%s", prefix, strings.TrimRight(line, "\r\n"))
	}
}

func moment(t time.Time) cell {
	if t.IsZero() {
		return cell{}
	}
	return words(t.Format(time.RFC3339))
}

// A profileWrite stores the text of a file for a person.
type profileWrite func(ctx context.Context, e *engine.Engine, user, text string) (palate.Profile, error)

func (a *app) writingProfile(write profileWrite) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		a.started = true
		// The file is read first, so that a mistyped name makes no store.
		text, err := readFile(a, args[1], palate.Hints{}, engine.ReadProfile)
		if err != nil {
			return err
		}
		return a.withStore(create, func(ctx context.Context, e *engine.Engine, _ []string) error {
			profile, err := write(ctx, e, args[0], text)
			if err != nil {
				return inProfile(args[1], err)
			}
			return a.tellSaved(ctx, e, profile)
		})(cmd, args)
	}
}

// inProfile names the file that a mistake is in.
func inProfile(path string, err error) error {
	if _, pointed := errors.AsType[*interest.Error](err); pointed && path != "-" {
		return fmt.Errorf("%s: %w", path, err)
	}
	return err
}

func (a *app) tellSaved(ctx context.Context, e *engine.Engine, profile palate.Profile) error {
	notes, err := e.CheckProfile(ctx, profile.Written)
	for _, note := range notes {
		a.console.notef("%s", note)
	}
	if a.format == tableFormat {
		a.sayf("The profile of %q is at revision %d.", profile.User, profile.Revision)
		return err
	}
	p := a.printer("user", "revision")
	p.row(id(profile.User), count(profile.Revision))
	return errors.Join(err, p.close())
}

func (a *app) profileSetCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "set USER FILE",
		Short: "Replace what a person has written",
		Args:  takes(2, 2),
		RunE: a.writingProfile(func(ctx context.Context, e *engine.Engine, user, text string) (palate.Profile, error) {
			return e.SetProfile(ctx, user, text, engine.AnyRevision)
		}),
	}
}

func (a *app) profileImportCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "import USER FILE",
		Short: "Add the statements in a file to a person's profile",
		Long: `Adds the statements in a file to a person's profile. Each replaces any about the
same interest, pattern, feature or attribute.`,
		Args: takes(2, 2),
		RunE: a.writingProfile(func(ctx context.Context, e *engine.Engine, user, text string) (palate.Profile, error) {
			return e.MergeProfile(ctx, user, text)
		}),
	}
}

func (a *app) profileExportCommand() *cobra.Command {
	var revision int
	cmd := &cobra.Command{
		Use:   "export USER",
		Short: "Print exactly what a person has written",
		Args:  takes(1, 1),
		RunE: a.withStore(refuse, func(ctx context.Context, e *engine.Engine, args []string) error {
			revisions, err := revisionsOf(ctx, e, args[0])
			if err != nil {
				return err
			}
			profile := revisions[len(revisions)-1]
			if revision != 0 {
				if profile, err = e.Revision(ctx, args[0], revision); err != nil {
					return err
				}
			}
			if isTerminal(a.stdout.out) {
				a.sayLines("", profile.Written)
				return nil
			}
			_, err = io.WriteString(a.stdout, profile.Written)
			return err
		}),
	}
	cmd.Flags().IntVar(&revision, "revision", 0, "the `number` of an earlier revision")
	return cmd
}

// revisionsOf returns at least one.
func revisionsOf(ctx context.Context, e *engine.Engine, user string) ([]palate.Profile, error) {
	revisions, err := e.Revisions(ctx, user)
	if err == nil && len(revisions) == 0 {
		err = palate.Errorf(palate.ErrNotFound, "%q has written no profile", user)
	}
	return revisions, err
}

func (a *app) profileHistoryCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "history USER",
		Short: "List the revisions of a profile",
		Args:  takes(1, 1),
		RunE: a.withStore(refuse, func(ctx context.Context, e *engine.Engine, args []string) error {
			revisions, err := revisionsOf(ctx, e, args[0])
			if err != nil {
				return err
			}
			p, before := a.printer("revision", "time", "added", "removed"), ""
			for _, r := range revisions {
				p.row(count(r.Revision), moment(r.Time), words(linesOnlyIn(r.Written, before)), words(linesOnlyIn(before, r.Written)))
				before = r.Written
			}
			return p.close()
		}),
	}
}

func linesOnlyIn(text, other string) string {
	seen := map[string]bool{"": true}
	for line := range strings.Lines(other) {
		seen[strings.TrimSpace(line)] = true
	}
	var own []string
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); !seen[line] {
			own = append(own, line)
		}
	}
	return strings.Join(own, "; ")
}

func (a *app) profileRevertCommand() *cobra.Command {
	revision := -1
	return &cobra.Command{
		Use:   "revert USER [REVISION]",
		Short: "Go back to an earlier revision, by default the one before",
		Args: cobra.MatchAll(takes(1, 2), func(_ *cobra.Command, args []string) (err error) {
			if len(args) == 2 {
				if revision, err = strconv.Atoi(args[1]); err != nil || revision < 0 {
					return errors.New("a revision is a number, as 'palate profile history' lists")
				}
			}
			return nil
		}),
		RunE: a.withStore(refuse, func(ctx context.Context, e *engine.Engine, args []string) error {
			revisions, err := revisionsOf(ctx, e, args[0])
			if err != nil {
				return err
			}
			if revision < 0 {
				revision = revisions[len(revisions)-1].Revision - 1
			}
			profile, err := e.RevertProfile(ctx, args[0], revision)
			if err != nil {
				return err
			}
			return a.tellSaved(ctx, e, profile)
		}),
	}
}
