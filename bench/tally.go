//go:build linux

package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"
)

// A tally counts the lines that a running program prints, and watches its peak memory.
// The peak that Linux reports at exit is never below the size of bench itself.
type tally struct {
	cmd    *exec.Cmd
	lines  int
	peakKB int64
}

func (t *tally) Write(text []byte) (int, error) {
	t.lines += bytes.Count(text, []byte("\n"))
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", t.cmd.Process.Pid))
	if _, rest, running := strings.Cut(string(status), "VmHWM:"); running {
		if _, err := fmt.Sscan(rest, &t.peakKB); err != nil {
			return 0, err
		}
	}
	return len(text), nil
}

// countLines runs a program that prints too much to keep.
func countLines(ctx context.Context, program string, args ...string) (int, cost, error) {
	var stderr bytes.Buffer
	t := &tally{cmd: exec.CommandContext(ctx, program, args...)}
	t.cmd.Stdout, t.cmd.Stderr = t, &stderr
	start := time.Now()
	if err := t.cmd.Run(); err != nil {
		return 0, cost{}, fmt.Errorf("%s %v: %w: %s", program, args, err, stderr.Bytes())
	}
	state := t.cmd.ProcessState
	return t.lines, cost{state.UserTime() + state.SystemTime(), time.Since(start), t.peakKB}, nil
}
