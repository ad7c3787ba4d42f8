package watchdog

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"terraform-provider-kustomization/internal/dev/testkit"
	"terraform-provider-kustomization/internal/limits"
)

func TestWorkThatNeverReturns(t *testing.T) {
	stuck := func(context.Context) (int, error) { <-t.Context().Done(); return 0, nil }

	_, err := Run(t.Context(), time.Millisecond, stuck)
	testkit.WantError(t, err, "Timed out", "1ms")

	interrupted, interrupt := context.WithCancel(t.Context())
	interrupt()
	_, err = Run(interrupted, time.Hour, stuck)
	testkit.WantError(t, err, "Interrupted")
}

func TestPanicIsReportedWithoutItsValue(t *testing.T) {
	_, err := Run(t.Context(), time.Hour, func(context.Context) (int, error) { panic("password") })
	testkit.WantError(t, err, "Internal error")
	if strings.Contains(err.Error(), "password") {
		t.Error(err)
	}
}

func TestWorkMayCleanUpAfterATimeout(t *testing.T) {
	var isClean atomic.Bool
	_, err := Run(t.Context(), time.Millisecond, func(ctx context.Context) (int, error) {
		<-ctx.Done()
		time.Sleep(grace / 20)
		isClean.Store(true)
		return 0, ctx.Err()
	})
	if testkit.WantError(t, err, "Timed out"); !isClean.Load() {
		t.Error("returned first")
	}
}

// hold keeps untouched blocks, which count but cost little, until it is stopped or has waited in vain.
func hold(blocks, size int, wait time.Duration) func(context.Context) (int, error) {
	return func(ctx context.Context) (int, error) {
		held := make([][]byte, blocks)
		for i := range held {
			held[i] = make([]byte, size)
		}
		select {
		case <-ctx.Done():
		case <-time.After(wait):
		}
		runtime.KeepAlive(held)
		return 0, ctx.Err()
	}
}

func TestMemoryLimit(t *testing.T) {
	tenth := limits.Memory.Max / 10
	_, err := Run(t.Context(), time.Hour, hold(11, tenth, time.Minute))
	testkit.WantError(t, err, "limit on memory", "GOMEMLIMIT")

	// What that left behind is garbage.
	_, err = Run(t.Context(), time.Hour, hold(0, 0, 200*time.Millisecond))
	testkit.Must(t, err)
}

// runAgain runs this test in a process of its own.
func runAgain(t *testing.T) (string, error) {
	t.Setenv("RUNS_AGAIN", "1")
	output, err := exec.Command(os.Args[0], "-test.run="+t.Name()).Output()
	return string(output), err
}

func TestGOMEMLIMITRaisesTheLimit(t *testing.T) {
	if os.Getenv("RUNS_AGAIN") != "" {
		_, err := Run(t.Context(), time.Hour, hold(11, limits.Memory.Max/10, 200*time.Millisecond))
		testkit.Must(t, err)
		return
	}
	t.Setenv("GOMEMLIMIT", "2GiB")
	if output, err := runAgain(t); err != nil {
		t.Error(output)
	}
}

func TestWorkThatCannotBeStoppedEndsTheProcess(t *testing.T) {
	if os.Getenv("RUNS_AGAIN") != "" {
		_, err := Run(t.Context(), time.Hour, func(context.Context) (int, error) {
			return hold(14, limits.Memory.Max/10, time.Minute)(t.Context())
		})
		fmt.Println("reported:", err)
		time.Sleep(time.Minute)
		return
	}
	output, err := runAgain(t)
	if testkit.WantError(t, err, "exit status 1"); !strings.Contains(output, "reported: Limit exceeded: memory") {
		t.Errorf("printed %q", output)
	}
}
