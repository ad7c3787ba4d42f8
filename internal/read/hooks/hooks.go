// Package hooks reads the annotations with which Helm and Argo CD give an
// object its moment in a release.
package hooks

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"terraform-provider-kustomization/internal/manifest"
)

// The events in lower case, as Helm compares them.
var (
	before = []string{"pre-install", "pre-upgrade", "presync"}
	after  = []string{"post-install", "post-upgrade", "postsync"}
	// An apply is none of these.
	never = []string{
		"test", "test-success", "test-failure", "pre-delete", "post-delete", "pre-rollback", "post-rollback",
		"skip", "syncfail", "predelete", "postdelete",
	}
)

// Hook is when an object is meant to be applied. The zero value is an ordinary object.
type Hook struct {
	Before, After, Never bool
	// OnlyOn is install or upgrade, for a hook that Helm runs on one and not on the other.
	OnlyOn string
	// Wave orders it within its phase. It is Argo CD's sync wave, or else a hook's weight.
	Wave int
	// IsArgo is set if it has one of Argo CD's annotations.
	IsArgo bool
}

// Of reads an object's hook. As in Argo CD, its own annotations hide Helm's.
func Of(object manifest.Object) Hook {
	argoEvents := object.Annotation("argocd.argoproj.io/hook")
	events := listIn(cmp.Or(argoEvents, object.Annotation("helm.sh/hook")))
	wave, noWave := strconv.Atoi(object.Annotation("argocd.argoproj.io/sync-wave"))
	if noWave != nil && len(events) > 0 {
		wave, _ = strconv.Atoi(object.Annotation("helm.sh/hook-weight"))
	}
	hook := Hook{Never: len(events) > 0, Wave: wave, IsArgo: argoEvents != "" || noWave == nil}
	var onInstall, onUpgrade bool
	for _, event := range events {
		hook.Before = hook.Before || slices.Contains(before, event)
		hook.After = hook.After || slices.Contains(after, event)
		hook.Never = hook.Never && slices.Contains(never, event)
		onInstall = onInstall || event == "pre-install" || event == "post-install"
		onUpgrade = onUpgrade || event == "pre-upgrade" || event == "post-upgrade"
	}
	switch {
	case onInstall && !onUpgrade:
		hook.OnlyOn = "install"
	case onUpgrade && !onInstall:
		hook.OnlyOn = "upgrade"
	}
	return hook
}

func listIn(annotation string) []string {
	return strings.Fields(strings.ReplaceAll(strings.ToLower(annotation), ",", " "))
}
