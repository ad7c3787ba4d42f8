package normalize

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"terraform-provider-kustomization/internal/kubeapi"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/problem"
)

// hazard is something that kubernetes_manifest cannot apply as kubectl would.
type hazard struct{ summary, advice string }

const useKubectl = "list the object in the module's exclude and apply it with kubectl_manifest."

var (
	unknownKind = hazard{"Unknown kind",
		"The API group has no such kind. Correct the kind's spelling and capitals, or the apiVersion. If the cluster is newer than this provider and has the kind, it is applied as written."}
	unknownField = hazard{"Unknown field",
		"The kind has no such field. Correct its spelling or indentation. If the cluster is newer than this provider and has the field, it is applied as written."}
	repeatedKey = hazard{"Repeated list entry",
		"Server-side apply refuses two entries with the same key. Remove or merge one, or " + useKubectl}
	decomposedText = hazard{"Text is not in Unicode form NFC",
		"Terraform composes the characters of every string, so the cluster gets other bytes. Save the text as NFC or, in a ConfigMap, put it in binaryData."}
	nullItem = hazard{"Null removed from a list",
		"kubernetes_manifest cannot send a null list item, so it is left out. If it matters, " + useKubectl}
	idleBound = hazard{"Bound removed from a CRD",
		"kubernetes_manifest cannot send a number this large. Every 64-bit integer meets the bound, so it is left out. Remove it with a patch to end this warning."}
	hugeNumber = hazard{"Number too large",
		"kubernetes_manifest cannot send a number of 2^63 or more. Lower it, or " + useKubectl}
	podVolumes = hazard{"Volumes in a bare Pod",
		"The server adds a token volume, and kubernetes_manifest cannot take a longer list of volumes than it sent. Set automountServiceAccountToken: false, use a Deployment or a Job, or " + useKubectl}
	secretMetadata = hazard{"Secret metadata is not applied",
		"The module applies Secrets with kubernetes_secret_v1, which lacks this field. Remove it, or " + useKubectl}

	schemaless = hazard{"Custom resource without a schema",
		"Its CRD declares no fields, so kubernetes_manifest deletes and recreates it on every edit. To edit in place, " + useKubectl}
	undeclaredField = hazard{"Undeclared field in a custom resource",
		"The CRD keeps unknown fields beside declared ones, but kubernetes_manifest sends only the declared. Declare the field in the CRD, or " + useKubectl}
	mixedMap = hazard{"Map values of different shapes",
		"kubernetes_manifest needs the free-form values of a map to have the same keys and types. Make them alike, or " + useKubectl}
	numericString = hazard{"Quoted number in an int-or-string field",
		"kubernetes_manifest sends it as a number. Remove the quotes if that is fine, or " + useKubectl}
	notText = hazard{"Unquoted text in a custom resource",
		"The CRD takes text here, but YAML reads the value as a number or a boolean and loses its spelling (1.10 becomes 1.1). Quote it."}
)

// findings lists the places of each hazard.
type findings map[hazard][]string

func (s *subject) report(hazard hazard, at path) {
	place := strings.TrimSuffix(s.ID().String()+": "+at.String(), ": ")
	s.findings[hazard] = append(s.findings[hazard], place)
}

// warnings gives one warning for each hazard, so that none drowns the others.
func (f findings) warnings() []*problem.Problem {
	var warnings []*problem.Problem
	for _, hazard := range slices.SortedFunc(maps.Keys(f), func(a, b hazard) int { return strings.Compare(a.summary, b.summary) }) {
		slices.Sort(f[hazard])
		// Terraform does not wrap an indented line.
		warnings = append(warnings, problem.New(hazard.summary, "  %s\n\n%s", strings.Join(f[hazard], "\n  "), hazard.advice))
	}
	return warnings
}

// secondKeys completes the key of the lists that have two.
var secondKeys = map[string]string{"containerPort": "protocol", "port": "protocol", "topologyKey": "whenUnsatisfiable"}

// checkBuiltIn finds what is left once the rules have run.
func checkBuiltIn(s *subject) error {
	if kubeapi.HasGroup(s.kind.Group) && kubeapi.ScopeOf(s.kind) == "" {
		s.report(unknownKind, rootPath())
	}
	for _, field := range []string{"finalizers", "ownerReferences"} {
		if s.kind == manifest.Secret && s.metadata()[field] != nil {
			s.report(secretMetadata, rootPath().key("metadata").key(field))
		}
	}
	if spec := manifest.Get[manifest.Fields](s.Fields, "spec"); s.kind == pod && spec["volumes"] != nil && spec["automountServiceAccountToken"] != false {
		s.report(podVolumes, rootPath().key("spec").key("volumes"))
	}
	eachStruct(s.Fields, s.apiType, rootPath(), func(fields manifest.Fields, apiType *kubeapi.Type, at path) {
		for name := range fields {
			mergeKey := apiType.Fields[name].MergeKey
			if mergeKey == "" {
				continue
			}
			seen := map[string]bool{}
			for i, item := range manifest.Items(fields, name) {
				key := fmt.Sprint(item[mergeKey], "/", item[secondKeys[mergeKey]])
				if seen[key] {
					s.report(repeatedKey, at.key(name).index(i))
				}
				seen[key] = true
			}
		}
	})
	return nil
}
