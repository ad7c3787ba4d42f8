// Package problem is what the provider tells a user, free of the plugin
// framework so that any package can say it.
package problem

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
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

// Stop is a Listing of objects that would differ from what Helm, Flux or kubectl gives. It ends in the line that lets them through.
func Stop(summary string, places []string, advice string, ids []string) *Problem {
	return Listing(summary, places, advice+" "+Accepting(ids...))
}

// Accepting says how to apply objects in spite of a stop.
func Accepting(ids ...string) string {
	quoted := slices.Compact(slices.Sorted(slices.Values(ids)))
	for i, id := range quoted {
		quoted[i] = strconv.Quote(id)
	}
	return "To apply it all the same, add this to the data source:\n\n  accept = [" + strings.Join(quoted, ", ") + "]"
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

// Join makes one error of several, so that a single plan tells of them all. It is nil if there are none.
func Join(problems []*Problem) error {
	errs := make([]error, len(problems))
	for i, p := range problems {
		errs[i] = p
	}
	return errors.Join(errs...)
}
