// Package watchdog runs work that may panic, never return, or never stop growing.
package watchdog

import (
	"context"
	"errors"
	"runtime"
	"time"

	"terraform-provider-kustomization/internal/problem"
)

// grace is how long work has to notice that it must stop, and to clean up.
const grace = 2 * time.Second

// Run returns work's result, or an error once it panics, the timeout passes,
// memory passes its limit or ctx ends. Go cannot stop a goroutine: work's own
// context tells it to give up, and work that does not outlives the call.
func Run[T any](ctx context.Context, timeout time.Duration, work func(context.Context) (T, error)) (T, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	timer := time.AfterFunc(timeout, func() { stop(timedOut(timeout)) })
	defer timer.Stop()

	var result, nothing T
	var err error
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer func() {
			if cause := recover(); cause != nil {
				err = internalError(cause)
			}
		}()
		result, err = work(ctx)
	}()
	runaway := watchMemory(done, stop)

	select {
	case <-done:
		if ctx.Err() == nil || err == nil {
			return result, err
		}
	case <-ctx.Done():
		select {
		case <-done:
		case <-runaway:
		case <-time.After(grace):
		}
	}
	if reason, ok := errors.AsType[*problem.Problem](context.Cause(ctx)); ok {
		return nothing, reason
	}
	return nothing, Interrupted()
}

func timedOut(timeout time.Duration) error {
	return problem.New("Timed out", "The read did not finish within its timeout of %s. Look for a git, helm or plugin process that hangs, or raise timeout.", timeout).At("timeout")
}

// Interrupted is the error after Ctrl-C.
func Interrupted() error { return problem.New("Interrupted", "Terraform stopped the read.") }

func internalError(cause any) error {
	// Any other panic value might quote the input.
	if _, safe := cause.(runtime.Error); !safe {
		cause = "panic"
	}
	return problem.New("Internal error", "%v. This is a bug in the provider; please report it.", cause)
}
