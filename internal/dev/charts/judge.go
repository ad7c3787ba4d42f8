package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/go-cmp/cmp"

	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/read/hooks"
)

// judge compares each step that a module has taken with Helm's.
func judge(helm, ours history) (outcome, string) {
	for i := range ours.moments {
		step := step(i)
		if differences := append(objectDifferences(step, helm, ours), runDifferences(step, helm, ours)...); differences != nil {
			slices.Sort(differences)
			return wrong, fmt.Sprintf("after the %s:\n%s", step, strings.Join(differences, "\n"))
		}
	}
	if ours.failure != nil {
		result := wrong
		if errors.As(ours.failure, new(stop)) {
			result = stopped
		}
		return result, fmt.Sprintf("at the %s: %v", step(len(ours.moments)), ours.failure)
	}
	detail := fmt.Sprintf("%d objects, Jobs run: %d and %d", len(ours.moments[install].objects), len(ours.moments[install].ran), len(ours.moments[upgrade].ran))
	if left := len(helm.moments[remove].ran); left > 0 {
		detail += fmt.Sprintf("; delete hooks left out: %d", left)
	}
	return right, detail
}

func objectDifferences(step step, helm, ours history) (differences []string) {
	want, got := helm.moments[step].objects, ours.moments[step].objects
	for id, object := range got {
		other, found := want[id]
		switch {
		case found:
			if diff := cmp.Diff(essence(other), essence(object)); diff != "" {
				differences = append(differences, fmt.Sprintf("%s differs (-helm +module):\n%s", id, diff))
			}
		// Helm deletes a hook that has run, if it is asked to. The modules keep it, so that it does not run again.
		case step == remove || !isHook(object) || hooks.Of(object).Never:
			differences = append(differences, id.String()+" is not there with Helm")
		}
	}
	for id, object := range want {
		// Helm forgets its hooks and what came from a crds folder, where the modules delete them.
		isForgotten := step == remove && object.Annotation("meta.helm.sh/release-name") == ""
		if _, found := got[id]; !found && !isForgotten {
			differences = append(differences, id.String()+" is missing")
		}
	}
	return differences
}

func isHook(object manifest.Object) bool { return object.Annotation("helm.sh/hook") != "" }

// runDifferences lets a module skip a run that would only repeat one of the install. The modules leave out hooks for a removal.
func runDifferences(step step, helm, ours history) (differences []string) {
	want, got := runsOf(helm.moments[step]), runsOf(ours.moments[step])
	for name, run := range got {
		if other, found := want[name]; !found {
			differences = append(differences, name+" has run, and not with Helm")
		} else if diff := cmp.Diff(other, run); diff != "" {
			differences = append(differences, fmt.Sprintf("%s has run differently (-helm +module):\n%s", name, diff))
		}
	}
	for name, run := range want {
		isRepeat := step == upgrade && cmp.Equal(run, runsOf(helm.moments[install])[name])
		if _, found := got[name]; !found && !isRepeat && step != remove {
			differences = append(differences, name+" has not run")
		}
	}
	return differences
}

// runsOf maps the name of each Job or Pod that has run to its spec, and to the ConfigMaps and Secrets that this names.
func runsOf(now moment) map[string]manifest.Fields {
	runs := map[string]manifest.Fields{}
	for _, object := range now.ran {
		run := manifest.Fields{"spec": essence(object)["spec"]}
		spec, _ := manifest.JSON(run)
		for id, used := range now.objects {
			if (id.GroupKind == manifest.ConfigMap || id.GroupKind == manifest.Secret) && !isHook(used) && strings.Contains(spec, `"`+id.Name+`"`) {
				run[id.String()] = used.Fields["data"]
			}
		}
		runs[object.ID().Kind+" "+object.ID().Name] = run
	}
	return runs
}

// essence is an object without what the server chooses, and without each tool's bookkeeping.
func essence(object manifest.Object) manifest.Fields {
	fields := manifest.Clone(object.Fields)
	delete(fields, "status")
	maps.DeleteFunc(manifest.Get[manifest.Fields](fields, "metadata"), func(key string, _ any) bool { return key != "labels" && key != "annotations" })
	// Helm puts this on each object.
	delete(manifest.Get[manifest.Fields](fields, "metadata", "labels"), "app.kubernetes.io/managed-by")

	switch spec := manifest.Get[manifest.Fields](fields, "spec"); object.ID().Kind {
	case "Service":
		if spec["clusterIP"] != "None" {
			delete(spec, "clusterIP")
			delete(spec, "clusterIPs")
		}
		delete(spec, "healthCheckNodePort")
		for _, port := range manifest.Items(spec, "ports") {
			delete(port, "nodePort")
		}
	case "Job":
		delete(spec, "selector")
		// The modules keep a finished Job, so that it does not run again.
		delete(spec, "ttlSecondsAfterFinished")
	case "Pod":
		// These hold the made-up name of its account's token.
		delete(spec, "volumes")
		for _, container := range append(manifest.Items(spec, "containers"), manifest.Items(spec, "initContainers")...) {
			delete(container, "volumeMounts")
		}
	case "Secret":
		if fields["type"] == "kubernetes.io/service-account-token" {
			delete(fields, "data")
		}
	case "ClusterRole":
		if fields["aggregationRule"] != nil {
			delete(fields, "rules")
		}
	}
	manifest.Walk(fields, manifest.Root(), func(value any, _ manifest.Path) bool {
		parent, _ := value.(manifest.Fields)
		metadata := manifest.Get[manifest.Fields](parent, "metadata")
		for _, field := range []string{"labels", "annotations"} {
			entries := manifest.Get[manifest.Fields](metadata, field)
			if maps.DeleteFunc(entries, func(key string, _ any) bool { return isBookkeeping(key) }); len(entries) == 0 {
				delete(metadata, field)
			}
		}
		return true
	})
	return fields
}

func isBookkeeping(key string) bool {
	return slices.ContainsFunc([]string{
		"meta.helm.sh/", "terraform-provider-kustomization/", "kubectl.kubernetes.io/last-applied-configuration",
		"deployment.kubernetes.io/revision", "deprecated.daemonset.template.generation", "kubernetes.io/service-account.uid",
		"controller-uid", "batch.kubernetes.io/controller-uid",
	}, func(prefix string) bool { return strings.HasPrefix(key, prefix) })
}
