package summary

import (
	"crypto/sha256"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"terraform-provider-kustomization/internal/manifest"
)

// drift finds where the cluster differs from the manifest that was last sent.
type drift struct{ found bool }

// asLive returns what was sent, with the cluster's values wherever the plan changes those.
// With extras, it has the fields too that only the cluster has, and that the plan removes.
func (d *drift) asLive(sent, live, planned any, extras bool) any {
	if reflect.DeepEqual(live, planned) || sent == unknown && live == nil {
		return sent
	}
	plannedIf := func(child any) any {
		if planned == unknown {
			return unknown
		}
		return child
	}
	switch live := live.(type) {
	case manifest.Fields:
		if asFields(sent) == nil {
			break
		}
		fields := manifest.Fields{}
		for key, child := range asFields(sent) {
			if fields[key] = child; child != nil && !strings.HasPrefix(key, ownPrefix) {
				fields[key] = d.asLive(child, live[key], plannedIf(asFields(planned)[key]), extras)
			}
		}
		for key, child := range live {
			if extras && fields[key] == nil && plannedIf(asFields(planned)[key]) == nil && !isBlank(child) {
				fields[key], d.found = child, true
			}
		}
		return fields
	case []any:
		sentItems, _ := sent.([]any)
		items := make([]any, len(live))
		for i := range live {
			// If the manifest's list changes, the planned item at this index may be another one.
			items[i] = d.asLive(item(sent, i), live[i], plannedIf(item(planned, i)), false)
		}
		d.found = d.found || len(live) < len(sentItems)
		return items
	}
	// The provider reads a port's number as text, and the server drops what is empty.
	if fmt.Sprint(sent) == fmt.Sprint(live) || isBlank(sent) && isBlank(live) {
		return sent
	}
	d.found = d.found || sent != unknown
	return live
}

func isBlank(value any) bool {
	switch value := value.(type) {
	case manifest.Fields:
		for _, child := range value {
			if !isBlank(child) {
				return false
			}
		}
		return true
	case []any:
		return len(value) == 0
	default:
		return value == nil || value == "" || value == false
	}
}

// markDrift puts a remark at each value of the object that differs in the cluster. alekc/kubectl
// does not keep the live values, only a hash of each, now and as of the last apply.
func markDrift(object, attributes manifest.Fields) (found bool) {
	applied, live := hashesIn(attributes["yaml_incluster"]), hashesIn(attributes["live_manifest_incluster"])
	if reflect.DeepEqual(applied, live) {
		return false
	}
	// After an update that the server has rejected, the body is one that never arrived.
	rejected := false
	for key := range manifest.Get[manifest.Fields](object, "metadata", "annotations") {
		rejected = rejected || strings.HasPrefix(key, ownPrefix+"sent-") && live["metadata.annotations."+key] == ""
	}

	var mark func(value any, path string) any
	mark = func(value any, path string) any {
		switch value := value.(type) {
		case manifest.Fields:
			for key, child := range value {
				if !strings.HasPrefix(key, ownPrefix) {
					value[key] = mark(child, strings.TrimPrefix(path+"."+key, "."))
				}
			}
			return value
		case []any:
			for i, child := range value {
				value[i] = mark(child, path+"."+strconv.Itoa(i))
			}
			if count := live[path+".#"]; count != "" && count != applied[path+".#"] && count != hashOf(len(value)) {
				return append(value, remark("another number of items in the cluster"))
			}
			return value
		}
		// The server may spell a value in its own way, and then has done so since the last apply.
		if live[path] == hashOf(value) || live[path] == applied[path] && (!rejected || live[path] == "" && isBlank(value)) {
			return value
		}
		return different
	}
	mark(object, "")
	return true
}

func hashesIn(fingerprint any) map[string]string {
	text, _ := fingerprint.(string)
	hashes := map[string]string{}
	for line := range strings.SplitSeq(text, "\n") {
		if at := strings.LastIndex(line, "="); at >= 0 {
			hashes[line[:at]] = line[at+1:]
		}
	}
	return hashes
}

func hashOf(value any) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.TrimSpace(fmt.Sprint(value)))))
}
