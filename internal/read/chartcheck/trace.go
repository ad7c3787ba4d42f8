package chartcheck

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"text/template/parse"
)

//go:embed trace.tpl
var traceTemplate string

// given is what trace.tpl is told of the first render.
type given struct {
	// FileOf maps the kind and name of an object to its template file.
	FileOf          map[string]string `json:"fileOf"`
	HasPlaceholders bool              `json:"hasPlaceholders"`
	// KnowsAPIs says that the user has listed the cluster's APIs.
	KnowsAPIs bool `json:"-"`
}

// tracer rewrites templates so that their questions go through trace.tpl.
type tracer struct {
	// served matches the APIs that the cluster is known to have. Without asInstalled, helm's own list is used.
	served      string
	asInstalled bool
	// asksKubeVersion is set if the user has not given one, so that helm makes it up.
	asksKubeVersion bool
	// valuesAsk is set if a value has a question, which tpl may render.
	valuesAsk bool

	// askers names the helpers that have a question.
	askers                 []string
	hasTraced, asksForAPIs bool
}

// copyChart writes the traced copy of a chart into dir.
func (t *tracer) copyChart(chart, dir string, given given) error {
	// A helper's callers may have been copied before the helper was seen, and may be helpers too.
	for known := -1; known < len(t.askers); {
		known = len(t.askers)
		if err := errors.Join(os.RemoveAll(dir), copier{t.traceTemplate}.copyDir(chart, dir, "")); err != nil {
			return err
		}
	}
	if !t.hasTraced && !given.HasPlaceholders {
		return errNothingToTrace
	}
	encoded, err := json.Marshal(given)
	if err != nil {
		return err
	}
	isServed, isSettled := `(first .).Has (last .)`, fmt.Sprintf(`regexMatch %q .`, retiredPattern())
	if t.asInstalled {
		isServed = fmt.Sprintf(`regexMatch %q (last .)`, t.served)
	}
	if given.KnowsAPIs {
		isSettled = "true"
	}
	// Helm renders a chart's templates in reverse order, so this one comes last.
	last := filepath.Join(dir, "templates", "!chartcheck.yaml")
	text := fmt.Sprintf(`{{ $given := fromJson %q }}{{ define "chartcheck.isServed" }}{{ %s }}{{ end }}{{ define "chartcheck.isSettled" }}{{ %s }}{{ end }}`+
		`{{ define "chartcheck.asksKubeVersion" }}%t{{ end }}%s`, encoded, isServed, isSettled, t.asksKubeVersion, traceTemplate)
	return errors.Join(os.MkdirAll(filepath.Dir(last), 0o700), os.WriteFile(last, []byte(text), 0o600))
}

var (
	mayAsk       = regexp.MustCompile(`lookup|\.Has\b|APIVersions|KubeVersion|Release\.(Is|Revision)|\b(now|fail)\b`)
	asksInText   = regexp.MustCompile(`\{\{[^{}]*(lookup|APIVersions|KubeVersion|Release\.(Is|Revision))`)
	releaseField = regexp.MustCompile(`\.Release\.(IsInstall|IsUpgrade|Revision)$`)
	// mayGiveObjects does not match a file that only checks the cluster, and fails or says nothing.
	mayGiveObjects = regexp.MustCompile(`kind|include|template|tpl|toYaml|toJson|Files`)
)

func (t *tracer) traceTemplate(text []byte) ([]byte, error) {
	mayRenderValues := t.valuesAsk && bytes.Contains(text, []byte("tpl"))
	if !mayAsk.Match(text) && !mayRenderValues && !slices.ContainsFunc(t.askers, func(name string) bool { return bytes.Contains(text, []byte(name)) }) {
		return nil, nil
	}
	onlyChecks := !mayGiveObjects.Match(text)
	return editTemplate(text, func(tree *parse.Tree, command *parse.CommandNode) bool {
		// The chart has rendered, so it can fail only in a trial, where that would end all the others.
		if nameOf(command.Args[0]) == "fail" {
			command.Args[0] = code(`and ""`)
			return true
		}
		if onlyChecks && tree.Name == fileTree || !t.traceCommand(command) {
			return false
		}
		if tree.Name != fileTree && !slices.Contains(t.askers, tree.Name) {
			t.askers = append(t.askers, tree.Name)
		}
		t.hasTraced = true
		return true
	})
}

func (t *tracer) traceCommand(command *parse.CommandNode) (hasChanged bool) {
	if list, found := cutAPIQuestion(command); found {
		command.Args[0] = code(`list $ . ` + list)
		command.Args = append(command.Args, code(`| include "chartcheck.has" | eq "true"`))
		t.asksForAPIs = true
		return true
	}
	noting := func(topic Topic, name string) parse.Node {
		return code(fmt.Sprintf(`(or (list $ . %q | include "chartcheck.note") %s)`, topic, name))
	}
	for i, arg := range command.Args {
		switch name := nameOf(arg); {
		case name == "now":
			// Two renders may fall into one second, so this moves each part of the date.
			command.Args[i] = code(`(now | dateModify "9625h1m1s")`)
		case name == "lookup" && i == 0:
			command.Args[0] = code(`list $ .`)
			command.Args = append(command.Args, code(`| include "chartcheck.lookup" | fromJson`))
		case i == 1 && t.valuesAsk && nameOf(command.Args[0]) == "tpl":
			command.Args[i] = code(`(list $ . (` + arg.String() + `) | include "chartcheck.tpl")`)
		case t.asksKubeVersion && strings.Contains(name+".", ".KubeVersion."):
			command.Args[i] = noting(kubeVersion, name)
		case releaseField.MatchString(name):
			command.Args[i] = noting(upgrade, name)
		case i == 2 && t.includesAsker(command) && strings.HasPrefix(arg.String(), "dict "):
			// A helper sees only what it is given, and needs the chart's root to keep its note in.
			command.Args[i] = code(`(set (` + arg.String() + `) "chartcheck" $)`)
		default:
			continue
		}
		hasChanged = true
	}
	return hasChanged
}

func (t *tracer) includesAsker(command *parse.CommandNode) bool {
	helper, isText := command.Args[1].(*parse.StringNode)
	return nameOf(command.Args[0]) == "include" && isText && slices.Contains(t.askers, helper.Text)
}
