package main

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/palate/palate/internal/demo"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"palate": main}) }

// writeFilms writes the synthetic film store as MovieLens lays out its files.
func writeFilms(folder string) error {
	films := demo.Films()
	tables := map[string][][]string{
		"movies.csv":  {{"movieId", "title", "genres"}},
		"ratings.csv": {{"userId", "movieId", "rating", "timestamp"}},
	}
	for _, film := range films.Items {
		tables["movies.csv"] = append(tables["movies.csv"], []string{film.ID, film.Title, film.Attrs["genre"][0]})
	}
	for _, e := range films.Events {
		row := []string{strings.TrimPrefix(e.User, "viewer"), e.Item, fmt.Sprint(e.Value), fmt.Sprint(e.Time.Unix())}
		tables["ratings.csv"] = append(tables["ratings.csv"], row)
	}
	for name, rows := range tables {
		var text bytes.Buffer
		if err := csv.NewWriter(&text).WriteAll(rows); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(folder, name), text.Bytes(), 0o600); err != nil {
			return err
		}
	}
	return nil
}

func runScripts(t *testing.T, folder string) {
	t.Helper()
	testscript.Run(t, testscript.Params{
		Dir:   folder,
		Setup: func(env *testscript.Env) error { return writeFilms(env.WorkDir) },
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// exits STATUS ARGS... runs palate, and checks its exit status.
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				if err := ts.Exec("palate", args[1:]...); fmt.Sprint(err) != "exit status "+args[0] {
					ts.Fatalf("got %v", err)
				}
			},
		},
	})
}

func TestScripts(t *testing.T) { runScripts(t, "testdata") }

// TestDocs runs the palate commands in the shell blocks of two pages, in order.
func TestDocs(t *testing.T) {
	folder := t.TempDir()
	for _, page := range []string{"README.md", "docs/commands.md"} {
		text, err := os.ReadFile(filepath.Join("..", "..", page))
		if err != nil {
			t.Fatal(err)
		}
		script := []byte("cp ratings.csv pairs.csv\n")
		commands := regexp.MustCompile(`(?m)^palate [^>#\n]*`).FindAll(text, -1)
		for _, command := range commands {
			script = fmt.Appendf(script, "exec %s\n", command)
		}
		if len(commands) == 0 {
			t.Errorf("%s has no commands", page)
		}
		if err := os.WriteFile(filepath.Join(folder, filepath.Base(page)+".txtar"), script, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	runScripts(t, folder)
}

// TestManual runs the console blocks of the manual of profiles, on the files in its
// named blocks, and compares what they print. An ellipsis stands for any text.
func TestManual(t *testing.T) {
	page, err := os.ReadFile(filepath.Join("..", "..", "docs", "profiles.md"))
	if err != nil {
		t.Fatal(err)
	}
	var script, files strings.Builder
	for _, block := range regexp.MustCompile("(?ms)^```(\\w+) ?(\\S*)\\n(.*?)^```").FindAllStringSubmatch(string(page), -1) {
		kind, name, body := block[1], block[2], block[3]
		if name != "" {
			fmt.Fprintf(&files, "-- %s --\n%s", name, body)
		}
		if kind != "console" {
			continue
		}
		for _, step := range strings.Split("\n"+body, "\n$ ")[1:] {
			command, shown, _ := strings.Cut(strings.TrimSpace(step), "\n")
			fmt.Fprintf(&script, "exec %s\n", command)
			if shown != "" {
				pattern := strings.NewReplacer("…", ".*", "\n", `\n`, "'", "''").Replace(regexp.QuoteMeta(shown))
				fmt.Fprintf(&script, "stdout '\\A%s\\n\\z'\n", pattern)
			}
		}
	}
	if script.Len() == 0 {
		t.Fatal("the manual has no examples")
	}
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "profiles.txtar"), []byte(script.String()+files.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	runScripts(t, folder)
}
