package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"terraform-provider-kustomization/internal/dev/apiclient"
	"terraform-provider-kustomization/internal/manifest"
)

// errBrokenRule is a fault of the product after which the history can go on.
var errBrokenRule = errors.New("a rule is broken")

func (r *run) applyAndCheck(ctx context.Context, parts app) error {
	if err := r.applyAsAUser(ctx, parts); err != nil {
		return err
	}
	if err := r.applyTwin(ctx, parts); err != nil {
		return fmt.Errorf("on the twin: %w", err)
	}
	plan, err := r.workspace.Report(ctx, "plan", "-detailed-exitcode")
	var broken []string
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 2 {
		broken = append(broken, fmt.Sprintf("the next plan is not empty: %v", plan.Changes))
	} else if err != nil || len(plan.Errors) > 0 {
		return errors.Join(fmt.Errorf("the next plan failed: %v", plan.Errors), err)
	}
	warnings := fmt.Sprint(plan.Warnings)
	if err := findSecret(warnings); err != nil {
		return err
	}

	// What has left the app is compared too, since it must be gone.
	gone := slices.DeleteFunc(r.checked, func(old part) bool {
		return slices.ContainsFunc(parts, func(p part) bool { return p.String() == old.String() })
	})
	for _, p := range slices.Concat(parts, gone) {
		faults, err := r.checkObject(ctx, p, warnings)
		if err != nil {
			return err
		}
		broken = append(broken, faults...)
	}
	r.checked = slices.Clone(parts)
	if len(broken) > 0 {
		return fmt.Errorf("%w:\n  %s", errBrokenRule, strings.Join(broken, "\n  "))
	}
	return nil
}

func (r *run) checkObject(ctx context.Context, p part, warnings string) (broken []string, err error) {
	live := map[string]manifest.Fields{}
	for _, copyName := range []string{subject, twin} {
		if live[copyName], err = r.client.Get(ctx, p.in(copyName)); err != nil && !errors.Is(err, apiclient.ErrNotFound) {
			return nil, err
		}
	}
	if uid := r.uids[p.String()]; uid != "" && uid != uidOf(live[subject]) {
		broken = append(broken, fmt.Sprintf("%s was deleted or replaced", p))
	}
	r.uids[p.String()] = uidOf(live[subject])

	found := strings.Join(differences(replaced(live[subject], subject, appToken), replaced(live[twin], twin, appToken)), "; ")
	switch {
	case found == "":
		return broken, nil
	case mentions(warnings, p.writtenID(subject).String()) || mentions(warnings, p.id(subject).String()):
		r.note("the plan warns of %s, in which %s", p, found)
	default:
		broken = append(broken, fmt.Sprintf("no plan warns of %s, in which %s", p, found))
	}
	if p.Guarded == "holder" {
		return broken, nil
	}
	// Both copies start afresh, so that this difference does not hide the next.
	return broken, r.deleteByHand(ctx, p)
}

func uidOf(live manifest.Fields) string { return manifest.Get[string](live, "metadata", "uid") }

// mentions reports whether text holds the whole of an ID, and not only the start of a longer one.
func mentions(text, id string) bool {
	return regexp.MustCompile(regexp.QuoteMeta(id) + `($|[^\w-])`).MatchString(text)
}

// The second is the first in base64.
var secretValue = regexp.MustCompile(`.*(swordfish|c3dvcmRmaXNo).*`)

func findSecret(output string) error {
	if line := secretValue.FindString(output); line != "" {
		return fmt.Errorf("%w: the output holds a Secret: %.300s", errBrokenRule, strings.TrimSpace(line))
	}
	return nil
}

// ownPaths are those that differ between equal objects: what the cluster allocates, and what it and the appliers note down.
var ownPaths = regexp.MustCompile(`^(status|spec\.clusterIPs?|metadata\.(uid|resourceVersion|generation|creationTimestamp|managedFields))$` +
	`|controller-uid|deployment\.kubernetes\.io/revision|last-applied-configuration|terraform-provider-kustomization`)

// differences compares two live objects, either of which may be missing.
func differences(ours, kubectls manifest.Fields) []string {
	if (ours == nil) != (kubectls == nil) {
		return []string{fmt.Sprintf("being live is %t, and with kubectl %t", ours != nil, kubectls != nil)}
	}
	got, want := leaves(ours), leaves(kubectls)
	paths := slices.Sorted(maps.Keys(got))
	for _, path := range slices.Sorted(maps.Keys(want)) {
		if got[path] == "" {
			paths = append(paths, path)
		}
	}
	var found []string
	for _, path := range paths {
		if got[path] != want[path] {
			found = append(found, fmt.Sprintf("%s is %s, and with kubectl %s", path, cmp.Or(got[path], "missing"), cmp.Or(want[path], "missing")))
		}
	}
	return found
}

// leaves maps each path to its JSON. An empty map counts only as a list's item, where it can mean "allow all".
func leaves(object manifest.Fields) map[string]string {
	found := map[string]string{}
	manifest.Walk(object, manifest.Root(), func(value any, at manifest.Path) bool {
		path := at.String()
		if ownPaths.MatchString(path) {
			return false
		}
		fields, isMap := value.(manifest.Fields)
		items, _ := value.([]any)
		if len(fields) == 0 && len(items) == 0 && (!isMap || strings.HasSuffix(path, "]")) {
			found[path] = asJSON(value)
		}
		return true
	})
	return found
}
