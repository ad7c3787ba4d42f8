// Package chartcheck renders a chart, and finds out what its objects depend on
// besides its values: chance, the clock, or a cluster that helm template cannot ask.
//
// It runs helm twice, and compares. If the chart's templates have questions for
// the cluster, the second run is of a copy which notes the ones that are really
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

// Options are the settings of a build that bear on its charts.
type Options struct {
	// AsInstalled asks for what helm install gives, where kustomize build gives something else.
	AsInstalled bool
	// FollowHooks says that hooks for a test, a delete or a rollback will be left out.
	FollowHooks bool
}

// Render returns what helm prints for kustomize's arguments, and a report on it.
func Render(helm Helm, args []string, options Options) ([]byte, Report, error) {
	r := release{Options: options, helm: helm, args: args}
	for _, list := range r.flag("--api-versions") {
		r.listedAPIs = append(r.listedAPIs, strings.Split(list, ",")...)
	}
	if r.AsInstalled {
		r.args = slices.Concat(args, []string{"--api-versions", strings.Join(BuiltInAPIs(), ",")})
	}
	report := Report{Chart: r.name(), Namespace: strings.Join(r.flag("--namespace"), "")}
	printed, err := helm(r.args...)
	if err != nil {
		return nil, report, err
	}
	first, err := r.objectsIn(string(printed))
	if err != nil {
		return printed, report, nil //nolint:nilerr // The build refuses it, and says why.
	}

	served := servedPattern(r.listedAPIs, first)
	tracer := &tracer{served: served, asInstalled: r.AsInstalled, asksKubeVersion: r.flag("--kube-version") == nil, valuesAsk: r.valuesAsk()}
	second, answers, traceErr := r.renderTraced(tracer, first)
	// The traced copy was told of the APIs that a cluster serves. If that mattered, render with those answers alone.
	if r.AsInstalled && tracer.asksForAPIs && (traceErr != nil || len(compare(templated(first), templated(second))) > 0) {
		r.mender = &mender{served: served}
		if printed, err = r.print(); err != nil {
			return nil, report, err
		}
		if first, err = r.objectsIn(string(printed)); err != nil {
			return printed, report, nil //nolint:nilerr // As above.
		}
	}
	if traceErr != nil {
		if second, err = r.render(includeCRDs); err != nil {
			return nil, report, err
		}
	}

	report.addUnstable(compare(templated(first), templated(second)))
	report.addMissingCRDs(first, second)
	report.addLookups(answers.Lookups, first)
	for _, rerun := range answers.Reruns {
		report.addRerun(r, rerun)
	}
	if traceErr != nil && !errors.Is(traceErr, errNothingToTrace) {
		report.addUntraced(templated(first))
	}
	return printed, report, nil
}

// release is one use of a chart.
type release struct {
	Options
	helm Helm
	// args are those of helm template, as kustomize orders them.
	args       []string
	listedAPIs []string
	// mender is set if the chart must be rendered from a copy.
	mender *mender
}

const (
	chartArgument = 2
	// The second render has this flag, to show which CRDs the first one lacks.
	includeCRDs = "--include-crds"
)

// flag returns each value of one of helm's flags.
func (r release) flag(name string) (values []string) {
	for i, arg := range r.args[:len(r.args)-1] {
		if arg == name {
			values = append(values, r.args[i+1])
		}
	}
	return values
}

func (r release) name() string {
	name := filepath.Base(r.args[chartArgument])
	if r.args[1] != name && !strings.HasPrefix(r.args[1], "-") {
		name += " (release " + r.args[1] + ")"
	}
	return name
}

func (r release) hasPlaceholders() bool {
	return slices.ContainsFunc(r.flag("-f"), func(file string) bool {
		values, _ := os.ReadFile(file)
		return manifest.HasPlaceholder(string(values))
	})
}

func (r release) valuesAsk() bool {
	return slices.ContainsFunc(append(r.flag("-f"), filepath.Join(r.args[chartArgument], "values.yaml")), func(file string) bool {
		values, _ := os.ReadFile(file)
		return asksInText.Match(values)
	})
}

func (r release) print(flags ...string) ([]byte, error) {
	if r.mender == nil {
		return r.helm(slices.Concat(r.args, flags)...)
	}
	return r.printCopy(func(chart, dir string) error { return copier{r.mender.mendTemplate}.copyDir(chart, dir, "") }, flags...)
}

func (r release) printCopy(copyChart func(chart, dir string) error, flags ...string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "chart-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	if err := copyChart(r.args[chartArgument], dir); err != nil {
		return nil, err
	}
	args := slices.Concat(r.args, flags)
	args[chartArgument] = dir
	return r.helm(args...)
}

func (r release) render(flags ...string) ([]object, error) {
	printed, err := r.print(flags...)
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

type lookup struct{ File, APIVersion, Kind, Namespace, Name string }

// rerun is a template file whose text changed with other answers to one topic.
type rerun struct {
	Topic Topic
	File  string
	// Told is the API versions or the objects that the file was denied, or the Kubernetes version that it got.
	Told          []string
	Before, After string
}

var errNothingToTrace = errors.New("the chart has nothing to trace")

func (r release) renderTraced(tracer *tracer, first []object) (objects []object, found answers, err error) {
	given := given{FileOf: map[string]string{}, HasPlaceholders: r.hasPlaceholders(), KnowsAPIs: r.listedAPIs != nil}
	for _, object := range templated(first) {
		given.FileOf[object.ID().Kind+" "+object.ID().Name] = object.Source
	}
	printed, err := r.printCopy(func(chart, dir string) error { return tracer.copyChart(chart, dir, given) }, includeCRDs)
	if err != nil {
		return nil, found, err
	}
	if objects, err = r.objectsIn(string(printed)); err != nil {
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
