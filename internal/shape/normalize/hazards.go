package normalize

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/problem"
)

// hazard is something that kubernetes_manifest would not apply as its author means it.
type hazard struct {
	summary, advice string
	severity        severity
	// mistake means that kubectl would refuse it too.
	mistake bool
	// fromSchema means that only the object's CRD shows it.
	fromSchema bool
}

type severity int

const (
	// stops is for a wrong object, or an apply that fails halfway.
	stops severity = iota
	// warns is for an object that either comes out right, or fails without help.
	warns
	// crashes means that kubernetes_manifest would crash, or fail without naming the object.
	crashes
)

const useKubectl = "list the object in the module's exclude and apply it with modules/kubectl."

var (
	unknownKind = &hazard{summary: "Unknown kind", severity: warns, mistake: true,
		advice: "The API group has no such kind. Correct the kind's spelling and capitals, or the apiVersion. If the cluster is newer than this provider and has the kind, it is applied as written."}
	unknownField = &hazard{summary: "Unknown field", severity: warns, mistake: true,
		advice: "The kind has no such field. Correct its spelling or indentation. If the cluster is newer than this provider and has the field, it is applied as written."}
	droppedField = &hazard{summary: "Unknown field would be dropped", mistake: true,
		advice: "The kind has no such field, and here it would be left out without an error. Correct its spelling or indentation, unless the cluster is newer than this provider and has the field."}
	repeatedKey = &hazard{summary: "Repeated list entry",
		advice: "Server-side apply refuses two entries with the same key. Remove or merge one, or " + useKubectl}
	decomposedText = &hazard{summary: "Text is not in Unicode form NFC",
		advice: "Terraform composes the characters of every string, so the cluster gets other bytes. Save the text as NFC, put it in a ConfigMap's binaryData, or " + useKubectl}
	nullItem = &hazard{summary: "Null removed from a list",
		advice: "kubernetes_manifest cannot send a null list item, so it is left out. If it matters, " + useKubectl}
	idleBound = &hazard{summary: "Bound removed from a CRD",
		advice: "kubernetes_manifest cannot send a number this large. Every 64-bit integer meets the bound, so it is left out. If it matters, " + useKubectl}
	hugeNumber = &hazard{summary: "Number too large",
		advice: "kubernetes_manifest cannot send a number of 2^63 or more. Lower it, or " + useKubectl}
	podVolumes = &hazard{summary: "Volumes in a bare Pod",
		advice: "The server adds a token volume, and kubernetes_manifest cannot take a longer list of volumes than it sent. Set automountServiceAccountToken: false, use a Deployment or a Job, or " + useKubectl}
	secretMetadata = &hazard{summary: "Secret metadata is not applied",
		advice: "The module applies Secrets with kubernetes_secret_v1, which lacks this field. Remove it, or " + useKubectl}
	alwaysThere = &hazard{summary: "Object always exists",
		advice: "The cluster makes this object itself, and kubernetes_manifest refuses to create what exists. Accept it and import it, or " + useKubectl}
	noImportID = &hazard{summary: "Object cannot be imported", severity: warns,
		advice: "kubernetes_manifest cannot read an import ID with , or = in the name, so the one in import_ids is of no use. The object can be created as usual. To adopt a live one, " + useKubectl}

	unknownCustomField = &hazard{summary: "Unknown field in a custom resource", mistake: true, fromSchema: true,
		advice: "Its CRD has no such field, so the plan fails or, inside a list, the field is dropped. Correct its spelling or indentation. If the CRD is upgraded elsewhere in this configuration, name the kind in the module's external_crds."}
	notText = &hazard{summary: "Unquoted text in a custom resource", mistake: true, fromSchema: true,
		advice: "The CRD takes text here, but YAML reads the value as a number or a boolean and loses its spelling (1.10 becomes 1.1). Quote it."}
	schemaless = &hazard{summary: "Custom resource without a schema", severity: warns, fromSchema: true,
		advice: "Its CRD declares no fields, so kubernetes_manifest can edit it only by deleting and recreating it, at which modules/kustomization stops. To edit in place, " + useKubectl}
	undeclaredField = &hazard{summary: "Undeclared field in a custom resource", fromSchema: true,
		advice: "The CRD keeps unknown fields beside declared ones, but kubernetes_manifest sends only the declared. Declare the field in the CRD, or " + useKubectl}
	numericString = &hazard{summary: "Quoted number in an int-or-string field", fromSchema: true,
		advice: "kubernetes_manifest sends it as a number. Remove the quotes if that is fine, or " + useKubectl}
	nullValue = &hazard{summary: "Null removed from a custom resource", fromSchema: true,
		advice: "The cluster would keep this null, which here is a map's entry, or removes a key from a chart's values or from what is patched. kubernetes_manifest cannot send it, so it is left out. If it matters, " + useKubectl}
	emptyInMap = &hazard{summary: "Empty object inside a map", fromSchema: true,
		advice: "kubernetes_manifest does not send a {} that lies in a map's value. Give it a field, or " + useKubectl}
	mixedMap = &hazard{summary: "Map values of different shapes", fromSchema: true,
		advice: "kubernetes_manifest needs the free-form parts of a map's values to have the same keys and types. Make them alike, or " + useKubectl}
	listInMap = &hazard{summary: "List inside a map", fromSchema: true, severity: crashes,
		advice: "Inside a map, kubernetes_manifest takes exactly one item in a list whose items may hold a free-form field. To apply it, " + useKubectl}
	nestedLists = &hazard{summary: "Nested lists crash kubernetes_manifest", fromSchema: true, severity: crashes,
		advice: "This list lies in the only item of another, and its items may hold a free-form field. kubernetes_manifest then crashes unless it has exactly one item too. To apply it, " + useKubectl}
)

// Finding is a hazard at one place.
type Finding struct {
	hazard *hazard
	id     manifest.ID
	path   string
}

// IsFromSchema reports whether it takes the object's CRD to see it.
func (f Finding) IsFromSchema() bool { return f.hazard.fromSchema }

// IsFatal reports whether the object must not reach kubernetes_manifest, even if it is accepted.
func (f Finding) IsFatal() bool { return f.hazard.severity == crashes }

// Findings are in no particular order.
type Findings []Finding

// Consent is what the user has said of the objects that kubernetes_manifest cannot apply as they are.
type Consent struct {
	Accept manifest.Selection
	// Unwarned objects get no warning that concerns kubernetes_manifest alone. To name one there also accepts that, but * does not.
	Unwarned manifest.Selection
}

// Where returns those that match.
func (f Findings) Where(matches func(Finding) bool) Findings {
	return slices.DeleteFunc(slices.Clone(f), func(finding Finding) bool { return !matches(finding) })
}

// Stopping returns those for which modules/kustomization must not apply the object with this ID.
func (f Findings) Stopping(id manifest.ID, consent Consent) Findings {
	return f.Where(func(finding Finding) bool {
		isAccepted := consent.Accept.Has(id) || consent.Unwarned.Names(id) && !finding.hazard.mistake
		return finding.IsFatal() || finding.hazard.severity == stops && !isAccepted
	}).naming(id)
}

// Warning returns those to tell of whoever applies the object with this ID, perhaps with no module.
func (f Findings) Warning(id manifest.ID, consent Consent) Findings {
	return f.Where(func(finding Finding) bool {
		return !consent.Accept.Has(id) && (finding.hazard.mistake || !consent.Unwarned.Has(id))
	}).naming(id)
}

func (f Findings) naming(id manifest.ID) Findings {
	for i := range f {
		f[i].id = id
	}
	return f
}

// HasRepeatedKey reports whether server-side apply would refuse the object.
func (f Findings) HasRepeatedKey() bool {
	return slices.ContainsFunc(f, func(finding Finding) bool { return finding.hazard == repeatedKey })
}

// HasDecomposedText reports whether Terraform would alter a text of the object that it decodes.
func (f Findings) HasDecomposedText() bool {
	return slices.ContainsFunc(f, func(finding Finding) bool { return finding.hazard == decomposedText })
}

// Problems gives one for each hazard, so that none drowns the others.
func (f Findings) Problems() (problems []*problem.Problem) {
	places, ids := map[*hazard][]string{}, map[*hazard][]string{}
	for _, finding := range f {
		places[finding.hazard] = append(places[finding.hazard], strings.TrimSuffix(finding.id.String()+": "+finding.path, ": "))
		ids[finding.hazard] = append(ids[finding.hazard], finding.id.String())
	}
	for _, hazard := range slices.SortedFunc(maps.Keys(places), func(a, b *hazard) int { return cmp.Compare(a.summary, b.summary) }) {
		if hazard.severity == stops {
			problems = append(problems, problem.Stop(hazard.summary, places[hazard], hazard.advice, ids[hazard]))
		} else {
			problems = append(problems, problem.Listing(hazard.summary, places[hazard], hazard.advice))
		}
	}
	return problems
}

func (s *subject) report(hazard *hazard, at manifest.Path) {
	s.Findings = append(s.Findings, Finding{hazard, s.ID(), at.String()})
}
