package summary

import (
	"reflect"
	"strings"

	"terraform-provider-kustomization/internal/manifest"
)

// action is what a plan does to an object in the cluster, in the order of a summary.
type action int

const (
	deleted action = iota
	replaced
	changed
	created
	// forgotten objects leave the state, and stay in the cluster.
	forgotten
	// untouched objects are imported as they are, or only a setting of their resource changes.
	untouched
)

type change struct {
	place
	action action
	// runs means that it is a Job, and starts.
	runs  bool
	notes []string
	diff  []string
}

var reasons = map[string]string{
	"replace_because_tainted": "It is tainted, as after a failed apply.",
	"replace_by_request":      "The plan was made with -replace.",
}

// changeOf takes all the resources of one object. It has two if it moves to another stage.
func changeOf(at place, resources []resource, t template, vanished bool) (change, error) {
	c := change{place: at}
	var whole versions
	var stays, deletes, creates bool
	for _, r := range resources {
		v, err := versionsOf(r, t)
		if err != nil {
			return c, err
		}
		whole.add(v)
		creates, deletes = creates || r.does("create"), deletes || r.does("delete") && !v.kept
		stays = stays || r.does("create") || r.does("update") || r.does("no-op")
		c.note(reasons[r.Reason] != "", reasons[r.Reason])
		c.note(r.Change.Importing != nil, "It is imported.")
	}
	if !stays {
		if c.action = forgotten; deletes {
			c.action = deleted
		}
		return c, nil
	}

	isNew := creates && whole.before == nil
	before, hashesBefore := withoutNoise(whole.before)
	after, hashesAfter := withoutNoise(whole.after)
	restarts := !isNew && !reflect.DeepEqual(hashesBefore, hashesAfter)
	if isNew {
		after = withoutRepeats(after, at.id)
	}
	c.diff = diff(linesOf(concealed(before, at.id, whole.marks)), linesOf(concealed(after, at.id, whole.marks)))

	switch {
	case deletes:
		c.action = replaced
	case isNew:
		c.action = created
	case len(c.diff) > 0 || restarts || whole.drifted || whole.signalled():
		c.action = changed
	default:
		c.action = untouched
	}
	c.runs = at.id.GroupKind == manifest.Job && (isNew || deletes || manifest.Get[bool](before, "spec", "suspend")) && !manifest.Get[bool](after, "spec", "suspend")
	c.note(vanished, "It has been deleted in the cluster.")
	c.note(whole.drifted, "It differs in the cluster, and is put back.")
	c.note(restarts && len(c.diff) == 0, "Its pods start anew, because what they use changes.")
	c.note(c.action == changed && len(c.notes)+len(c.diff) == 0, "It is sent again.")
	return c, nil
}

func (c *change) note(applies bool, text string) {
	if applies {
		c.notes = append(c.notes, text)
	}
}

const ownPrefix = "terraform-provider-kustomization/"

// signalled reports a change to our annotations on the object itself, with which a module has it sent.
func (v versions) signalled() bool {
	own := func(object manifest.Fields) manifest.Fields {
		annotations := manifest.Fields{}
		for key, value := range manifest.Get[manifest.Fields](object, "metadata", "annotations") {
			if strings.HasPrefix(key, ownPrefix) {
				annotations[key] = value
			}
		}
		return annotations
	}
	return !reflect.DeepEqual(own(v.before), own(v.after))
}

// withoutNoise drops nulls, our annotations, and kubectl's copy of the object. It also
// returns our annotations on pod templates, whose change starts new pods.
func withoutNoise(object manifest.Fields) (quiet, hashes manifest.Fields) {
	quiet, hashes = manifest.Clone(object), manifest.Fields{}
	manifest.Walk(quiet, manifest.Root(), func(value any, at manifest.Path) bool {
		fields, _ := value.(manifest.Fields)
		for key, child := range fields {
			if child == nil {
				delete(fields, key)
			}
		}
		metadata, _ := fields["metadata"].(manifest.Fields)
		for _, name := range []string{"annotations", "labels"} {
			entries, isMap := metadata[name].(manifest.Fields)
			for key, entry := range entries {
				isOurs := strings.HasPrefix(key, ownPrefix)
				if isOurs && len(at) > 0 {
					hashes[at.MapKey(key).String()] = entry
				}
				if isOurs || entry == nil || key == "kubectl.kubernetes.io/last-applied-configuration" {
					delete(entries, key)
				}
			}
			if isMap && len(entries) == 0 {
				delete(metadata, name)
			}
		}
		return true
	})
	return quiet, hashes
}

// withoutRepeats drops from a new object what its ID says, and a CRD's schemas, which nobody reads whole.
func withoutRepeats(object manifest.Fields, id manifest.ID) manifest.Fields {
	metadata, isKnown := object["metadata"].(manifest.Fields)
	delete(object, "kind")
	delete(metadata, "name")
	delete(metadata, "namespace")
	if isKnown && len(metadata) == 0 {
		delete(object, "metadata")
	}
	for _, version := range manifest.Items(object, "spec", "versions") {
		if id.GroupKind == manifest.CRD && version["schema"] != nil {
			version["schema"] = remark("left out")
		}
	}
	return object
}
