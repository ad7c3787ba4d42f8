package main

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"terraform-provider-kustomization/internal/manifest"
)

const podTemplate = "spec.template"

// knownObject is what no apply may change about a live object.
type knownObject struct {
	part *part
	uid  string
	// isReleased means that the user has asked for the object with that uid to go.
	isReleased bool
	// othersFields maps a path to what a controller has written there.
	othersFields map[string]any
	// count is an autoscaler's, and nil without one.
	count any
	// The live pod template changes only with the wanted one, or pods restart for nothing.
	wantedTemplate, liveTemplate string
}

func (r *run) knownAs(p *part) *knownObject {
	if r.known[p.String()] == nil {
		r.known[p.String()] = &knownObject{part: p.clone(), isReleased: true, othersFields: map[string]any{}}
	}
	return r.known[p.String()]
}

// release allows an object to be deleted or replaced, once.
func (r *run) release(p *part) {
	known := r.knownAs(p)
	known.isReleased, known.othersFields, known.count, known.wantedTemplate = true, map[string]any{}, nil, ""
}

// expectConfig allows what the configuration asks for by itself.
func (r *run) expectConfig() {
	for _, p := range r.present() {
		known := r.knownAs(p)
		if p.kind() == "Job" && known.wantedTemplate != asJSON(get(r.wanted(p), podTemplate)) {
			r.release(p)
		}
		if !r.isAutoscaled(p) {
			known.count = nil
		} else if known.count == nil && !known.isReleased && p.values[replicas] == known.part.values[replicas] {
			// An autoscaler that comes takes over the count that it finds.
			known.count = get(r.live(p.manifest()), replicas)
		}
	}
}

// checkNothingIsLost holds after every apply, also one that failed or was only meant to do a part.
func (r *run) checkNothingIsLost(wasInterrupted bool) {
	for _, name := range slices.Sorted(maps.Keys(r.known)) {
		known := r.known[name]
		if known.isReleased {
			continue
		}
		live := r.live(known.part.manifest())
		if uidOf(live) != known.uid || get(live, "metadata.deletionTimestamp") != nil {
			r.fail("%s was deleted or replaced", name)
		}
		for path, value := range known.othersFields {
			if get(live, path) != value {
				r.fail("a controller's %s of %s was undone", path, name)
			}
		}
		if count := get(live, replicas); known.count != nil && count != known.count {
			r.fail("the autoscaler's count of %s went from %v to %v", name, known.count, count)
		}
	}
	for _, p := range r.present() {
		// An interrupt leaves a new object tainted, and only a guard keeps that from being replaced.
		if known := r.knownAs(p); known.isReleased && (!wasInterrupted || !p.mayBeReplaced()) {
			if live := r.live(p.manifest()); live != nil && uidOf(live) != known.uid {
				r.remember(p, live)
			}
		}
	}
}

func (r *run) remember(p *part, live manifest.Fields) {
	known := r.knownAs(p)
	known.part, known.uid, known.isReleased = p.clone(), uidOf(live), false
	known.wantedTemplate, known.liveTemplate = asJSON(get(r.wanted(p), podTemplate)), asJSON(get(live, podTemplate))
}

func uidOf(live manifest.Fields) string { return manifest.Get[string](live, "metadata", "uid") }

// check holds after a whole apply that succeeded: the cluster has what the manifests say, and the next plan is empty.
func (r *run) check() {
	left := maps.Clone(r.known)
	for _, p := range r.present() {
		r.checkObject(p)
		delete(left, p.String())
	}
	for name, known := range left {
		r.awaitDeletion(known.part)
		delete(r.known, name)
	}
	if plan := r.execute(never, "plan", "-detailed-exitcode"); plan.failed {
		r.fail("the next plan is not empty:\n%s%s", plan.stdout[max(0, strings.Index(plan.stdout, "will perform")):], plan.stderr)
	}
	r.blocks, r.hasDrift = "", false
	if r.err == nil {
		r.checked++
		r.say("checked apply %d", r.checked)
	}
}

func (r *run) checkObject(p *part) {
	known, wanted, live := r.knownAs(p), r.wanted(p), r.live(p.manifest())
	if live == nil {
		r.fail("%s is missing", p)
		return
	}
	paths := slices.Sorted(maps.Keys(p.Fields))
	if r.isAutoscaled(p) {
		known.count = get(live, replicas)
		set(wanted, replicas, known.count)
	}
	if found := differences(wanted, live, paths); found != nil {
		r.fail("%s differs from its manifest: %s", p, strings.Join(found, "; "))
	}
	if template := asJSON(get(live, podTemplate)); known.wantedTemplate == asJSON(get(wanted, podTemplate)) && template != known.liveTemplate {
		r.fail("the pods of %s restart without cause: their template went from %s to %s", p, known.liveTemplate, template)
	}
	r.remember(p, live)
}

// differences compares all that the manifest sets, and the paths that it may have set before.
func differences(wanted, live manifest.Fields, paths []string) (found []string) {
	// Built-in kinds drop an empty list or a false, and custom resources keep them.
	dropsEmpties := wanted["kind"] != "Widget"
	compare := func(path string, want, got any) {
		wantText, gotText := asJSON(want), asJSON(got)
		if wantText != gotText && (!dropsEmpties || got != nil || wantText != "[]" && wantText != "false") {
			found = append(found, fmt.Sprintf("%s is %s, not %s", path, gotText, wantText))
		}
	}
	var walk func(path string, want, got any)
	walk = func(path string, want, got any) {
		fields, isMap := want.(manifest.Fields)
		items, _ := want.([]any)
		gotFields, _ := got.(manifest.Fields)
		gotItems, _ := got.([]any)
		switch {
		case isMap && !slices.Contains(paths, path):
			for _, key := range slices.Sorted(maps.Keys(fields)) {
				walk(strings.TrimPrefix(path+"."+key, "."), fields[key], gotFields[key])
			}
		case len(items) > 0 && len(items) == len(gotItems) && !slices.Contains(paths, path):
			for i := range items {
				walk(fmt.Sprint(path, ".", i), items[i], gotItems[i])
			}
		default:
			compare(path, want, got)
		}
	}
	walk("", wanted, live)
	for _, path := range paths {
		if get(wanted, path) == nil {
			compare(path, nil, get(live, path))
		}
	}
	return found
}

// mentions reports whether text holds the whole of an ID, and not only the start of a longer one.
func mentions(text, id string) bool {
	return regexp.MustCompile(regexp.QuoteMeta(id) + `($|[^\w-])`).MatchString(text)
}

// The second is the first in base64.
var secretValue = regexp.MustCompile(`.*(swordfish|c3dvcmRmaXNo).*`)

func findSecret(output string) error {
	if line := secretValue.FindString(output); line != "" {
		return fmt.Errorf("the output holds a secret: %.300s", strings.TrimSpace(line))
	}
	return nil
}
