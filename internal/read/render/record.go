package render

import (
	"context"
	"slices"
	"sync"
)

// Rendered is a template, and what it gave.
type Rendered struct {
	Template
	Output []byte
}

// Record keeps what is rendered under one context.
type Record struct {
	mutex    sync.Mutex
	rendered []Rendered
}

type recordKey struct{}

// WithRecord returns a context under which each template that is rendered is recorded.
func WithRecord(ctx context.Context) (context.Context, *Record) {
	record := &Record{}
	return context.WithValue(ctx, recordKey{}, record), record
}

// Rendered returns the templates so far.
func (r *Record) Rendered() []Rendered {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return slices.Clone(r.rendered)
}

func record(ctx context.Context, rendered Rendered) {
	if r, isRecorded := ctx.Value(recordKey{}).(*Record); isRecorded {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		r.rendered = append(r.rendered, rendered)
	}
}
