package build

import (
	"cmp"
	"context"
	"sync/atomic"
	"time"

	"terraform-provider-kustomization/internal/limits"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/read/redact"
	"terraform-provider-kustomization/internal/read/watchdog"
)

// turn lets one build run at a time, since kustomize's state is global.
var turn = make(chan struct{}, 1)

// holder is the build whose turn it is.
var holder atomic.Pointer[turnHolder]

type turnHolder struct {
	name string
	// isAbandoned is set once its read has stopped waiting for it.
	isAbandoned atomic.Bool
}

// exclusively runs work in its turn. The timeout starts with the turn, so that
// a slow neighbour does not use it up.
func exclusively(ctx context.Context, request Request, work func(context.Context) (manifest.Result, error)) (manifest.Result, error) {
	if err := awaitTurn(ctx); err != nil {
		return manifest.Result{}, err
	}
	own := &turnHolder{name: redact.Credentials(request.Path)}
	if request.Overlay != nil {
		own.name = "an overlay"
	}
	holder.Store(own)
	defer own.isAbandoned.Store(true)

	return watchdog.Run(ctx, cmp.Or(request.Timeout, limits.Timeout), func(ctx context.Context) (manifest.Result, error) {
		defer func() {
			holder.Store(nil)
			<-turn
		}()
		return work(ctx)
	})
}

func awaitTurn(ctx context.Context) error {
	for {
		select {
		case turn <- struct{}{}:
			return nil
		case <-ctx.Done():
			return watchdog.Interrupted()
		case <-time.After(50 * time.Millisecond):
			if current := holder.Load(); current != nil && current.isAbandoned.Load() {
				return problem.New("Blocked by another build",
					"The build of %s was stopped and has not returned, and kustomize can run only one build at a time. Fix that data source; this one was not tried.", current.name)
			}
		}
	}
}
