package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// job does its work once more, and says what that cost.
type job func() (cost, error)

// row is two jobs to compare. They are prepared only if the row is wanted.
type row struct {
	name, baselineName string
	work, baseline     func(context.Context) (job, error)
}

// cost covers a process and all that it starts.
type cost struct {
	cpu, wall time.Duration
	memory    int
}

func (c cost) String() string {
	return fmt.Sprintf("%.2f s | %.2f s | %d MB", c.cpu.Seconds(), c.wall.Seconds(), c.memory/1e6)
}

// measure alternates the two jobs, so that a busy moment hits both.
func (r row) measure(ctx context.Context, runs int) (work, baseline cost, err error) {
	var jobs [2]job
	for i, prepare := range []func(context.Context) (job, error){r.work, r.baseline} {
		if jobs[i], err = prepare(ctx); err != nil {
			return work, baseline, err
		}
	}
	var costs [2][]cost
	for range runs {
		for i, job := range jobs {
			cost, err := job()
			if err != nil {
				return work, baseline, err
			}
			costs[i] = append(costs[i], cost)
		}
	}
	return median(costs[0]), median(costs[1]), nil
}

func median(costs []cost) cost {
	var cpu, wall []time.Duration
	var memory []int
	for _, cost := range costs {
		cpu, wall, memory = append(cpu, cost.cpu), append(wall, cost.wall), append(memory, cost.memory)
	}
	return cost{middle(cpu), middle(wall), middle(memory)}
}

func middle[T time.Duration | int](values []T) T {
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

// measure returns the cost of a command that fails, too.
func measure(command *exec.Cmd) (cost, error) {
	var stderr strings.Builder
	command.Stderr = &stderr
	start := time.Now()
	if err := command.Start(); err != nil {
		return cost{}, err
	}
	done := make(chan error)
	go func() { done <- command.Wait() }()

	for peak := 0; ; {
		select {
		case <-time.After(10 * time.Millisecond):
			peak = max(peak, residentMemory(strconv.Itoa(command.Process.Pid)))
		case err := <-done:
			if err != nil {
				err = fmt.Errorf("%s: %w\n%.2000s", command, err, &stderr)
			}
			return cost{command.ProcessState.UserTime() + command.ProcessState.SystemTime(), time.Since(start), peak}, err
		}
	}
}

// residentMemory sums a tree of processes. It is 0 where there is no Linux /proc.
func residentMemory(pid string) int {
	var size, pages int
	statm, _ := os.ReadFile(filepath.Join("/proc", pid, "statm"))
	_, _ = fmt.Sscan(string(statm), &size, &pages)
	total := pages * os.Getpagesize()

	lists, _ := filepath.Glob(filepath.Join("/proc", pid, "task", "*", "children"))
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			total += residentMemory(child)
		}
	}
	return total
}
