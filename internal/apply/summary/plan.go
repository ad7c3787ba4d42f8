// Package summary turns the JSON of a saved plan into Markdown for a pull request.
package summary

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"terraform-provider-kustomization/internal/manifest"
)

// plan is the part of `terraform show -json` that a summary needs.
type plan struct {
	FormatVersion   string     `json:"format_version"`
	PlannedValues   *struct{}  `json:"planned_values"`
	ResourceChanges []resource `json:"resource_changes"`
	ResourceDrift   []resource `json:"resource_drift"`
	Errored         bool
}

type resource struct {
	Address, Mode, Type, Name string
	Module                    string `json:"module_address"`
	Index                     any
	Reason                    string `json:"action_reason"`
	Change                    struct {
		Actions   []string
		Importing *struct{}
		// Most resources do not change, so these are decoded only when needed.
		Before, After   json.RawMessage
		Unknown         json.RawMessage `json:"after_unknown"`
		BeforeSensitive json.RawMessage `json:"before_sensitive"`
		AfterSensitive  json.RawMessage `json:"after_sensitive"`
	}
}

var errNoPlan = errors.New("this is not a saved plan. Make one with `terraform plan -out=tfplan`")

func readPlan(input io.Reader) (p plan, err error) {
	// The decoder's errors may quote the input, which holds Secrets.
	if json.NewDecoder(input).Decode(&p) != nil || p.PlannedValues == nil {
		return p, errNoPlan
	}
	if !strings.HasPrefix(p.FormatVersion, "1.") {
		return p, fmt.Errorf("the plan's JSON has the format %q, and this release reads format 1", p.FormatVersion)
	}
	return p, nil
}

func (r resource) does(action string) bool { return slices.Contains(r.Change.Actions, action) }

func (r resource) idle() bool {
	return r.Mode != "managed" || r.does("no-op") && r.Change.Importing == nil
}

// place is an object in one instance of a module. Two instances may serve two clusters.
type place struct {
	instance string
	id       manifest.ID
}

var lastModule = regexp.MustCompile(`\.?module\.\w+$`)

// place is false for what is no object, such as the modules' records and waits.
func (r resource) place() (place, bool) {
	key, _ := r.Index.(string)
	id, err := manifest.ParseID(key)
	switch {
	case err != nil || r.Mode != "managed":
		return place{}, false
	case r.Type == "kubectl_manifest":
		return place{lastModule.ReplaceAllString(r.Module, ""), id}, r.Name == "object" || r.Name == "replaceable"
	default:
		return place{r.Module, id}, r.Type == "kubernetes_manifest" || r.Type == "kubernetes_secret_v1"
	}
}

// changes returns what the plan does to objects, the gravest first.
func (p plan) changes() ([]change, error) {
	resources, vanished := map[place][]resource{}, map[place]bool{}
	for _, r := range p.ResourceChanges {
		if at, isObject := r.place(); isObject && !r.idle() {
			resources[at] = append(resources[at], r)
		}
	}
	for _, r := range p.ResourceDrift {
		if at, isObject := r.place(); isObject && r.does("delete") {
			vanished[at] = true
		}
	}
	var changes []change
	templates := p.templates()
	for at, resources := range resources {
		c, err := changeOf(at, resources, templates[at], vanished[at])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", at.id, err)
		}
		changes = append(changes, c)
	}
	slices.SortFunc(changes, func(a, b change) int {
		return cmp.Or(cmp.Compare(a.action, b.action), cmp.Compare(a.instance, b.instance), cmp.Compare(a.id.String(), b.id.String()))
	})
	return changes, nil
}

// instances are the modules that have objects, changed or not. The root module is "".
func (p plan) instances() map[string]bool {
	instances := map[string]bool{}
	for _, r := range p.ResourceChanges {
		if at, isObject := r.place(); isObject {
			instances[at.instance] = true
		}
	}
	return instances
}

// others are the changed resources that are no part of our modules, which a reviewer approves too.
func (p plan) others() (others []resource) {
	instances := p.instances()
	for _, r := range p.ResourceChanges {
		_, isOurs := r.place()
		for instance := range instances {
			isOurs = isOurs || instance != "" && strings.HasPrefix(r.Address, instance+".")
		}
		if !isOurs && !r.idle() {
			others = append(others, r)
		}
	}
	return others
}
