// Package chartcheck finds out what a chart's objects depend on besides its
// values: chance, the clock, or a cluster that helm template cannot ask.
//
// It runs helm once more, and compares. If the chart's templates have questions
// for the cluster, that run is of a copy which notes the ones that are really
// asked, and then renders the files that asked with other answers.
package chartcheck

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"terraform-provider-kustomization/internal/manifest"
)

// Helm runs helm, and returns what it prints.
type Helm func(args ...string) ([]byte, error)

// Report is what is known of one release. It holds no field's value.
type Report struct {
	Chart string
	// Unstable is what differs between two renders.
	Unstable []Difference
	// Derived is what the chart computes from the text of a placeholder.
	Derived []Difference
	// Questions are those whose answer matters, each with the answer that the chart got.
	Questions []string
}

// Run checks the release that kustomize's helm arguments describe, given what
// helm has printed for them.
func Run(helm Helm, args []string, printed []byte) Report {
	release := release(args)
	report := Report{Chart: release.name()}
	first, err := release.objectsIn(string(printed))
	if err != nil {
		return report // The build refuses it, and says why.
	}

	second, answers, err := release.renderTraced(helm, first)
	if err != nil {
		if !errors.Is(err, errNothingToTrace) {
			report.Questions = []string{"stopped when it was given other answers or other placeholders, so its objects may depend on them"}
		}
		if second, err = release.render(helm); err != nil {
			report.Unstable = []Difference{{Object: "(its second render failed)"}}
			return report
		}
	}
	report.Unstable = compare(first, second)
	report.addLookups(answers.Lookups, first)
	for _, rerun := range answers.Reruns {
		report.addRerun(release, rerun)
	}
	return report
}

// release is the arguments of helm template, as kustomize orders them.
type release []string

const chartArgument = 2

func (r release) name() string {
	name := filepath.Base(r[chartArgument])
	if r[1] != name && !strings.HasPrefix(r[1], "-") {
		name += " (release " + r[1] + ")"
	}
	return name
}

func (r release) hasPlaceholders() bool {
	for i, arg := range r[:len(r)-1] {
		if arg != "-f" {
			continue
		}
		if values, _ := os.ReadFile(r[i+1]); manifest.HasPlaceholder(string(values)) {
			return true
		}
	}
	return false
}

func (r release) render(helm Helm) ([]object, error) {
	printed, err := helm(r...)
	if err != nil {
		return nil, err
	}
	return r.objectsIn(string(printed))
}

// answers is what trace.tpl prints.
type answers struct {
	Lookups []lookup
	Reruns  []rerun
}

type lookup struct{ APIVersion, Kind, Namespace, Name string }

// rerun is a template file whose text changed with other answers to one topic.
type rerun struct {
	Topic, File string
	// Told is the API versions or the objects that the file was denied, or the Kubernetes version that it got.
	Told          []string
	Before, After string
}

var errNothingToTrace = errors.New("the chart has nothing to trace")

func (r release) renderTraced(helm Helm, first []object) (objects []object, found answers, err error) {
	tracer := &tracer{apiVersions: !slices.Contains(r, "--api-versions"), kubeVersion: !slices.Contains(r, "--kube-version")}
	given := given{FileOf: map[string]string{}, HasPlaceholders: r.hasPlaceholders()}
	for _, object := range first {
		if strings.Contains(object.Source, "/templates/") {
			given.FileOf[label(object.ID())] = object.Source
		}
	}
	dir, err := os.MkdirTemp("", "chart-")
	if err != nil {
		return nil, found, err
	}
	defer os.RemoveAll(dir)
	if err := tracer.copyChart(r[chartArgument], dir, given); err != nil {
		return nil, found, err
	}

	traced := slices.Clone(r)
	traced[chartArgument] = dir
	if objects, err = traced.render(helm); err != nil {
		return nil, found, err
	}
	i := slices.IndexFunc(objects, func(object object) bool { return object.APIVersion() == "chartcheck/v1" })
	if i < 0 {
		return nil, found, errors.New("helm left out the answers")
	}
	decoded, err := base64.StdEncoding.DecodeString(manifest.Get[string](objects[i].Fields, "answers"))
	if err != nil {
		return nil, found, err
	}
	err = json.Unmarshal(decoded, &found)
	return slices.Delete(objects, i, i+1), found, err
}

// addLookups names the objects of others that a chart has looked for. Nobody can
// say what those would hold, while a rerun shows whether its own objects matter.
func (r *Report) addLookups(lookups []lookup, rendered []object) {
	for _, asked := range lookups {
		kind := manifest.KindOf(asked.APIVersion, asked.Kind)
		isOwn := slices.ContainsFunc(rendered, func(object object) bool {
			id := object.ID()
			return id.GroupKind == kind && id.Name == asked.Name && (id.Namespace == asked.Namespace || id.Namespace == "" || asked.Namespace == "")
		})
		switch {
		case isOwn:
		case asked.Name == "":
			r.Questions = append(r.Questions, "used lookup to list each "+asked.Kind+", and got none")
		default:
			r.Questions = append(r.Questions, "used lookup for the "+asked.Kind+" "+strings.TrimPrefix(asked.Namespace+"/"+asked.Name, "/")+", and got nothing")
		}
	}
}

func (r *Report) addRerun(release release, rerun rerun) {
	before, beforeErr := release.objectsIn(rerun.Before)
	after, afterErr := release.objectsIn(rerun.After)
	differences := []Difference{{Object: rerun.File}}
	if beforeErr == nil && afterErr == nil {
		differences = slices.DeleteFunc(compare(withoutPlaceholders(before), withoutPlaceholders(after)), func(difference Difference) bool {
			return slices.ContainsFunc(r.Unstable, difference.hasSamePlace) || difference.Field == "" && r.hasUnstableName(rerun.File)
		})
	}

	var question string
	switch told := strings.Join(rerun.Told, " or "); rerun.Topic {
	case "apiVersions":
		question = "was told that the cluster has no " + told
	case "kubeVersion":
		question = "was told that Kubernetes is " + told
	case "lookup":
		question = "used lookup for the " + told + ", and got nothing"
	default:
		r.addDerived(differences)
		return
	}
	for _, difference := range differences {
		r.Questions = append(r.Questions, question+", which decides "+difference.Object)
	}
}

func (r *Report) hasUnstableName(file string) bool {
	return slices.ContainsFunc(r.Unstable, func(difference Difference) bool { return difference.Field == "" && difference.File == file })
}

// addDerived leaves out annotations. A checksum there is no wrong value, though it will restart no pod.
func (r *Report) addDerived(differences []Difference) {
	for _, difference := range differences {
		if !strings.Contains(difference.Field, "metadata.annotations") {
			r.Derived = append(r.Derived, difference)
		}
	}
}
