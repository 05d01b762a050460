//go:build linux

package main

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"
)

type cost struct {
	cpu, wall time.Duration
	peakKB    int64 // Linux counts it from the parent's size, so small figures are too high
}

func (c cost) plus(other cost) cost {
	return cost{c.cpu + other.cpu, c.wall + other.wall, max(c.peakKB, other.peakKB)}
}

func (c cost) String() string {
	return fmt.Sprintf("%.2f\t%.2f\t%d", c.cpu.Seconds(), c.wall.Seconds(), c.peakKB>>10)
}

// A result is what a program printed, as CSV, and what it cost.
type result struct {
	cost
	rows [][]string
}

func execute(ctx context.Context, program string, args ...string) (result, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return result{}, fmt.Errorf("%s %v: %w: %s", program, args, err, stderr.Bytes())
	}
	state := cmd.ProcessState
	c := cost{state.UserTime() + state.SystemTime(), time.Since(start), int64(state.SysUsage().(*syscall.Rusage).Maxrss)} //nolint:unconvert // it is an int32 on some processors
	reader := csv.NewReader(&stdout)
	reader.FieldsPerRecord = -1 // a timed peer ends with a row of its own
	rows, err := reader.ReadAll()
	return result{c, rows}, err
}

func (b *bench) call(ctx context.Context, args ...string) (result, error) {
	return execute(ctx, b.palate, append(args, "--db", b.path("palate.db"), "--format", "csv")...)
}

// callTimedPeer runs a script that times itself, so that Python's start, its
// imports and its printing are not held against it. See stopwatch.py.
func (b *bench) callTimedPeer(ctx context.Context, script string, args ...string) (result, error) {
	r, err := execute(ctx, b.python, append([]string{"-B", filepath.Join("bench", script)}, args...)...)
	if err != nil {
		return r, err
	}
	last := len(r.rows) - 1
	if last < 1 || len(r.rows[last]) != 2 {
		return r, fmt.Errorf("%s did not end with its times", script)
	}
	var cpuErr, wallErr error
	r.cpu, cpuErr = time.ParseDuration(r.rows[last][0])
	r.wall, wallErr = time.ParseDuration(r.rows[last][1])
	r.rows = r.rows[:last]
	return r, errors.Join(cpuErr, wallErr)
}
