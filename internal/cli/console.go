package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"
	"unicode"

	"github.com/jedib0t/go-pretty/v6/text"
	"github.com/mattn/go-isatty"

	"github.com/palate/palate/interest"
)

// A console writes notes and, on a terminal, one line of progress below them.
type console struct {
	out      io.Writer
	terminal bool
	barShown bool
	nextDraw time.Time
}

// redrawEvery is also the wait before the first bar, so that quick work shows none.
const redrawEvery = 100 * time.Millisecond

func newConsole(out io.Writer) *console {
	return &console{out: out, terminal: isTerminal(out), nextDraw: time.Now().Add(redrawEvery)}
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && isatty.IsTerminal(file.Fd())
}

func (c *console) notef(format string, args ...any) {
	_, _ = fmt.Fprintln(c, printable(fmt.Sprintf(format, args...)))
}

// complain keeps to one line, but for a mistake in an expression, which is shown with a caret.
func (c *console) complain(err error) {
	lines := []string{"palate: " + err.Error()}
	if _, pointed := errors.AsType[*interest.Error](err); pointed {
		lines = strings.Split(lines[0], "\n")
	}
	for _, line := range lines {
		c.notef("%s", line)
	}
}

func (c *console) Write(p []byte) (int, error) {
	c.clearBar()
	return c.out.Write(p)
}

// showBar shows how far some work has come. A total of 0 means that it is not
// known, and that done counts bytes.
func (c *console) showBar(label string, done, total int64) {
	if total > 0 && done >= total {
		c.clearBar()
		return
	}
	if !c.terminal || time.Now().Before(c.nextDraw) {
		return
	}
	const width = 24
	measure := fmt.Sprintf("%d MB", done>>20)
	if total > 0 {
		filled := int(done * width / total)
		measure = fmt.Sprintf("%s%s %3d%%", strings.Repeat("█", filled), strings.Repeat("░", width-filled), done*100/total)
	}
	_, _ = fmt.Fprintf(c, "%s  %s", measure, text.Snip(printable(label), 40, "…"))
	c.barShown, c.nextDraw = true, time.Now().Add(redrawEvery)
}

func (c *console) clearBar() {
	if c.barShown {
		_, _ = io.WriteString(c.out, "\r\x1b[K")
		c.barShown = false
	}
}

// printable keeps text from steering a terminal, or reordering what follows it.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\r' || r == '\t':
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, s)
}
