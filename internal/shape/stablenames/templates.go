package stablenames

import (
	"cmp"
	"iter"
	"regexp"
	"strings"

	"terraform-provider-kustomization/internal/kubeapi"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/shape/crd"
)

// user is an object that may name a ConfigMap or a Secret.
type user struct {
	manifest.Object
	// schema is nil if it is not known.
	schema    crd.Schema
	templates []podTemplate
}

func usersIn(objects []manifest.Object) iter.Seq[user] {
	definitions := crd.In(objects)
	return func(yield func(user) bool) {
		for _, object := range objects {
			kind := object.ID().GroupKind
			if kind != manifest.CRD && !yield(userOf(object, definitions[kind].Schema(object.APIVersion()))) {
				return
			}
		}
	}
}

func userOf(object manifest.Object, schema crd.Schema) user {
	return user{object, schema, podTemplatesIn(object, schema)}
}

func (u user) clone() user {
	return userOf(manifest.Object{Fields: manifest.Clone(u.Fields)}, u.schema)
}

func (u user) isDisabled() bool { return u.Annotation(Annotation) == "disabled" }

// seesChanges is true of the built-in kinds but Pod. A workload has a template, and an Ingress or a Role needs no restart.
func (u user) seesChanges() bool {
	kind := u.ID().GroupKind
	return kind != manifest.Pod && kubeapi.ScopeOf(kind) != ""
}

// podTemplate is a part of an object that has the shape of one.
type podTemplate struct {
	fields manifest.Fields
	// isPattern is set for a policy's description of other pods, which would then all need our annotation.
	isPattern   bool
	annotations acceptance
}

// acceptance is whether a template has a place for annotations.
type acceptance int

const (
	refused acceptance = iota
	// unknown is for a template that no schema describes, and likely for one that has other metadata.
	unknown
	likely
	taken
)

var (
	// patternPath is where a policy matches or edits other objects.
	patternPath = regexp.MustCompile(`\.(pattern|anyPattern|patchStrategicMerge)\b`)
	// Of all that these policy engines hold, only what they generate becomes an object.
	policyGroup = regexp.MustCompile(`(^|\.)(kyverno\.io|gatekeeper\.sh|kubewarden\.io)$`)
)

// podTemplatesIn finds them by their shape, so in custom resources too. The schema is nil if it is not known.
func podTemplatesIn(object manifest.Object, schema crd.Schema) (templates []podTemplate) {
	accepts := map[string]acceptance{}
	schema.EachObject(object.Fields, func(_ manifest.Fields, described crd.Schema, at manifest.Path) {
		if described.Child("spec") != nil {
			accepts[at.String()] = refused
			if takesAnnotations(described) {
				accepts[at.String()] = taken
			}
		}
	})
	manifest.Walk(object.Fields, manifest.Root(), func(value any, at manifest.Path) bool {
		fields, _ := value.(manifest.Fields)
		if len(at) == 0 || len(manifest.Items(fields, "spec", "containers")) == 0 {
			return true
		}
		path := at.String()
		isPolicy := policyGroup.MatchString(object.ID().Group) && !strings.Contains(path, ".generate.")
		annotations, isDescribed := accepts[path]
		switch {
		case isDescribed:
		case kubeapi.ScopeOf(object.ID().GroupKind) != "":
			annotations = taken
		case len(manifest.Get[manifest.Fields](fields, "metadata")) > 0:
			annotations = likely
		default:
			annotations = unknown
		}
		templates = append(templates, podTemplate{fields: fields, isPattern: isPolicy || patternPath.MatchString(path), annotations: annotations})
		return false
	})
	return templates
}

func takesAnnotations(template crd.Schema) bool {
	if template["x-kubernetes-embedded-resource"] == true {
		return true
	}
	described := template
	for _, key := range []string{"metadata", "annotations", Annotation} {
		if described.Child(key) == nil {
			return described.KeepsUnknown()
		}
		described = described.Child(key)
	}
	return true
}

// referring are the fields by which a pod names a ConfigMap or a Secret.
var referring = map[string]manifest.GroupKind{
	"configMap": manifest.ConfigMap, "configMapKeyRef": manifest.ConfigMap, "configMapRef": manifest.ConfigMap,
	"secret": manifest.Secret, "secretKeyRef": manifest.Secret, "secretRef": manifest.Secret, pullSecrets: manifest.Secret,
}

const pullSecrets = "imagePullSecrets"

type reference struct {
	field string
	kind  manifest.GroupKind
	name  string
}

func (t podTemplate) references() (references []reference) {
	manifest.Walk(t.fields, manifest.Root(), func(value any, _ manifest.Path) bool {
		fields, _ := value.(manifest.Fields)
		for key := range fields {
			kind, refers := referring[key]
			if !refers {
				continue
			}
			for _, target := range append(manifest.Items(fields, key), manifest.Get[manifest.Fields](fields, key)) {
				if name := cmp.Or(manifest.Get[string](target, "name"), manifest.Get[string](target, "secretName")); name != "" {
					references = append(references, reference{key, kind, name})
				}
			}
		}
		return true
	})
	return references
}

// reads returns what the containers see. They never see a pull secret, whose token may well be new on each apply.
func (t podTemplate) reads(namespace string) (ids []manifest.ID) {
	for _, reference := range t.references() {
		if reference.field != pullSecrets && !t.isPattern {
			ids = append(ids, manifest.ID{GroupKind: reference.kind, Namespace: namespace, Name: reference.name})
		}
	}
	return ids
}

// ReadBy returns the ConfigMaps and Secrets that an object's pod templates read, as they would be in a namespace.
func ReadBy(object manifest.Object, namespace string) (ids []manifest.ID) {
	if object.ID().GroupKind == manifest.CRD {
		return nil
	}
	for _, template := range podTemplatesIn(object, nil) {
		ids = append(ids, template.reads(namespace)...)
	}
	return ids
}
