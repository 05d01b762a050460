// Package cli is the palate command. It parses, calls the engine, and prints.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/palate/palate"
	"github.com/palate/palate/engine"
)

// The exit statuses.
const (
	success   = 0
	failure   = 1
	wrongCall = 2
)

// An app is one run of the command.
type app struct {
	stdin   io.Reader
	stdout  *resultWriter
	console *console // for all but results
	db      string
	format  outputFormat
	started bool // the call was understood, so an error from here on is a failure
}

// Run runs the command with the given arguments, and returns its exit status.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{stdin: stdin, stdout: &resultWriter{out: stdout}, console: newConsole(stderr), format: tableFormat}
	root := a.rootCommand()
	root.SetArgs(shieldNegativeValues(args))
	root.SetOut(stdout)
	root.SetErr(stderr)
	cmd, err := root.ExecuteContextC(ctx)
	a.console.clearBar()
	err = cmp.Or(err, a.stdout.err)
	if err == nil {
		return success
	}
	if a.started {
		a.console.complain(err)
		return failure
	}
	for line := range strings.Lines("palate: " + err.Error()) {
		a.console.notef("%s", strings.TrimRight(line, "\n"))
	}
	a.console.notef("Try '%s --help'.", cmd.CommandPath())
	return wrongCall
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "palate",
		Short: "A recommendation engine that says why",
		Example: `  palate demo
  palate import events ratings.csv
  palate recommend alice`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.PersistentFlags().StringVar(&a.db, "db", "", "the store's `file` (default $PALATE_DB, or palate.db)")
	root.PersistentFlags().Var(&a.format, "format", "how to print results: table, csv or json")
	groups := []struct {
		title    string
		commands []*cobra.Command
	}{
		{"Getting data in:", []*cobra.Command{a.demoCommand(), a.importCommand(), a.feedbackCommand()}},
		{"Getting answers:", []*cobra.Command{
			a.recommendCommand(), a.explainCommand(), a.similarCommand(), a.searchCommand(), a.filterCommand(), a.predictCommand(),
		}},
		{"Profiles:", []*cobra.Command{a.profileCommand()}},
		{"Models:", []*cobra.Command{a.trainCommand(), a.evalCommand()}},
		{"The store:", []*cobra.Command{a.statusCommand(), a.exportCommand(), a.backupCommand(), a.forgetCommand()}},
	}
	for _, group := range groups {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, command := range group.commands {
			command.GroupID = group.title
			root.AddCommand(command)
		}
	}
	return root
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// takes checks the number of arguments. A limit below zero is no limit.
func takes(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || most >= 0 && len(args) > most {
			return fmt.Errorf("wrong number of arguments; the call is: %s %s", cmd.Parent().CommandPath(), cmd.Use)
		}
		return nil
	}
}

// An ifMissing says what a command does when the store's file is not there.
type ifMissing int

const (
	create     ifMissing = iota
	treatEmpty           // and say so: a mistyped --db should leave no file behind
	refuse
)

// An action is the work of a command, once its call has been understood.
type action func(ctx context.Context, e *engine.Engine, args []string) error

func (a *app) withStore(missing ifMissing, act action) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		a.started = true
		path := cmp.Or(a.db, os.Getenv("PALATE_DB"), "palate.db")
		if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) && !strings.Contains(path, "://") {
			switch missing {
			case refuse:
				return palate.Errorf(palate.ErrNotFound, "there is no store at %s", path)
			case treatEmpty:
				a.console.notef("There is no store at %s yet. Make one with 'palate import events FILE'.", path)
				path = engine.InMemory
			case create:
			}
		}
		return a.open(cmd.Context(), path, func(e *engine.Engine) error { return act(cmd.Context(), e, args) })
	}
}

func (a *app) open(ctx context.Context, path string, use func(*engine.Engine) error) error {
	// Memory that is never touched costs nothing, and spares a short command the
	// many collections of a heap that grows from 4 MB.
	ballast := make([]byte, 64<<20)
	defer runtime.KeepAlive(ballast)
	e, err := engine.Open(ctx, path,
		engine.WithLogger(slog.New(slog.NewTextHandler(a.console, nil))),
		engine.WithProgress(func(p palate.Progress) { a.console.showBar(p.Step, int64(p.Done), int64(p.Total)) }))
	if err != nil {
		return err
	}
	return errors.Join(use(e), e.Close())
}
