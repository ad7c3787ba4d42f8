// Package problem is what the provider tells a user, free of the plugin
// framework so that any package can say it.
package problem

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Problem is an error or a warning. It never holds a Secret's content.
type Problem struct {
	Summary string
	// Detail names the file or object, the cause, and what to do.
	Detail string
	// Argument is the data source argument at fault, where one is.
	Argument string
}

// New formats a Problem's detail.
func New(summary, format string, args ...any) *Problem {
	return &Problem{Summary: summary, Detail: fmt.Sprintf(format, args...)}
}

// Listing is a Problem that many places share.
func Listing(summary string, places []string, advice string) *Problem {
	// Terraform does not wrap an indented line.
	return New(summary, "  %s\n\n%s", strings.Join(slices.Compact(slices.Sorted(slices.Values(places))), "\n  "), advice)
}

// At blames a data source argument.
func (p *Problem) At(argument string) *Problem {
	p.Argument = argument
	return p
}

func (p *Problem) Error() string { return p.Summary + ": " + p.Detail }

// Blame points err at an argument, unless it already points at one.
func Blame(err error, argument string) error {
	if p, ok := errors.AsType[*Problem](err); ok {
		p.Argument = cmp.Or(p.Argument, argument)
	}
	return err
}
