package testbed

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
)

// Report is what a plan or an apply said.
type Report struct {
	// Changes maps an address to create, update, replace, delete, import and so on.
	Changes map[string]string
	// Steps are "start ADDRESS" and "end ADDRESS", in the order that they happened.
	Steps            []string
	Errors, Warnings []Diagnostic
}

// objectAddress matches the modules' resources that are Kubernetes objects.
var objectAddress = regexp.MustCompile(`(?:kubernetes_manifest\.\w+|kubernetes_secret_v1\.secrets|kubectl_manifest\.(?:object|replaceable))\["(.*)"]$`)

// ObjectID returns the ID in the address of a Kubernetes object, and "" for any other resource.
func ObjectID(address string) string {
	if match := objectAddress.FindStringSubmatch(address); match != nil {
		return match[1]
	}
	return ""
}

// ObjectChanges maps the ID of each Kubernetes object that changes to its action.
func (r Report) ObjectChanges() map[string]string {
	actions := map[string]string{}
	for address, action := range r.Changes {
		if id := ObjectID(address); id != "" {
			actions[id] = action
		}
	}
	return actions
}

// Diagnostic is an error or a warning.
type Diagnostic struct {
	Severity, Address, Summary, Detail string
	// Snippet is the configuration that Terraform prints with it.
	Snippet struct{ Code string }
}

func (d Diagnostic) String() string {
	return fmt.Sprintf("%s: %s: %s\n", cmp.Or(d.Address, d.Snippet.Code), d.Summary, d.Detail)
}

// Report runs plan, apply or destroy. It fails only if the CLI gives no diagnostic for failing.
func (w Workspace) Report(ctx context.Context, command string, args ...string) (Report, error) {
	if command != "plan" {
		args = append(args, "-auto-approve")
	}
	output, runErr := w.Run(ctx, command, append(args, "-json")...)

	report := Report{Changes: map[string]string{}}
	for line := range strings.Lines(output) {
		var event struct {
			Type         string
			Diagnostic   Diagnostic
			Change, Hook struct {
				Action   string
				Resource struct{ Addr string }
			}
		}
		if err := json.Unmarshal([]byte(line), &event); err != nil {
			return report, fmt.Errorf("%w in %q", err, line)
		}
		switch {
		case event.Type == "planned_change":
			report.Changes[event.Change.Resource.Addr] = event.Change.Action
		case event.Type == "apply_start" && event.Hook.Action != "read":
			report.Steps = append(report.Steps, "start "+event.Hook.Resource.Addr)
		case event.Type == "apply_complete" && event.Hook.Action != "read":
			report.Steps = append(report.Steps, "end "+event.Hook.Resource.Addr)
		case event.Diagnostic.Severity == "error":
			report.Errors = append(report.Errors, event.Diagnostic)
		case event.Diagnostic.Severity == "warning":
			report.Warnings = append(report.Warnings, event.Diagnostic)
		}
	}
	if len(report.Errors) > 0 {
		return report, nil
	}
	return report, runErr
}
