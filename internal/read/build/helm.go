package build

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"terraform-provider-kustomization/internal/read/chartcheck"
	"terraform-provider-kustomization/internal/read/chartpull"
	"terraform-provider-kustomization/internal/read/chartvalues"
)

// Kustomize works out a release's namespace from the chart and all kustomizations
// above it, and tells only helm. So it is given this program to run as helm,
// which runs the real one and marks each document with the namespace. This is also
// the one place that has a chart's arguments, so they are mended and the chart is
// checked here, and the report travels in the first document's mark.

// helmVariable holds a standIn as JSON. It is set only for the programs of a build.
const helmVariable = "TERRAFORM_PROVIDER_KUSTOMIZATION_HELM"

// standIn is what this program needs to know to act as helm.
type standIn struct {
	chartcheck.Options
	// Helm is the real one.
	Helm string
	// APIVersions and KubeVersion are for every chart. Kustomize would let a chart's own settings replace them.
	APIVersions []string
	KubeVersion string
	// ConfigHome is the user's HELM_CONFIG_HOME, which kustomize overwrites.
	ConfigHome string
}

// In init, so that any program that can build, such as a test, can stand in.
func init() {
	var s standIn
	if len(os.Args) < 2 || json.Unmarshal([]byte(os.Getenv(helmVariable)), &s) != nil {
		return
	}
	_ = os.Unsetenv(helmVariable)
	err := s.run(os.Args[1:])
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		_, _ = os.Stderr.Write(failed.Stderr)
	} else if err != nil {
		fmt.Fprintln(os.Stderr, err)
	} else {
		os.Exit(0)
	}
	os.Exit(1)
}

const (
	helmNotFound = "cannot start helm"
	chartMark    = "# A chart's document, for the namespace "
)

func (s standIn) run(args []string) (err error) {
	var output []byte
	switch args[0] {
	case "pull":
		err = s.pull(args)
	case "template":
		output, err = s.template(args)
	default:
		output, err = s.helm(args...)
	}
	if err == nil {
		_, err = os.Stdout.Write(output)
	}
	return err
}

func (s standIn) helm(args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	command := exec.Command(s.Helm, args...)
	command.Stderr = &stderr
	output, err := command.Output()
	if failed, ran := errors.AsType[*exec.ExitError](err); ran {
		// Output would keep only the two ends of a long text, and may cut a secret so that it is not recognised.
		failed.Stderr = stderr.Bytes()
	} else if err != nil {
		err = fmt.Errorf("%s: %w", helmNotFound, err)
	}
	return output, err
}

func (s standIn) pull(args []string) error {
	// Without a configHome, kustomize gives helm an empty one, which lacks what helm registry login has saved.
	isEmptyHome := filepath.Dir(filepath.Dir(os.Getenv("HELM_CONFIG_HOME"))) == os.TempDir()
	if isEmptyHome && slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "oci://") }) {
		_ = os.Setenv("HELM_CONFIG_HOME", s.ConfigHome)
	}
	return chartpull.Pull(func(args ...string) error {
		_, err := s.helm(args...)
		return err
	}, args)
}

// separator is where kustomize cuts a stream into documents.
var separator = regexp.MustCompile(`\n---.*\n`)

func (s standIn) template(args []string) ([]byte, error) {
	args, err := s.mend(args)
	if err != nil {
		return nil, err
	}
	output, report, err := chartcheck.Render(s.helm, args, s.Options)
	if err != nil {
		return nil, err
	}
	encoded, err := json.Marshal(report)
	mark := chartMark + strconv.Quote(report.Namespace)
	output = separator.ReplaceAllFunc(output, func(line []byte) []byte { return slices.Concat(line, []byte(mark+"\n")) })
	return slices.Concat([]byte(mark), encoded, []byte("\n"), bytes.TrimPrefix(output, []byte("---\n"))), err
}

// mend takes kustomize's arguments, which start with template NAME CHART and have the values after the first -f.
func (s standIn) mend(args []string) ([]string, error) {
	args[2], _ = chartpull.Locate(args[2])
	if i := slices.Index(args, "-f"); i >= 0 && s.AsInstalled {
		files, err := chartvalues.Unwrap(args[i+1], args[2])
		if err != nil {
			return nil, err
		}
		args = slices.Delete(args, i, i+2)
		for _, file := range slices.Backward(files) {
			args = slices.Insert(args, i, "-f", file)
		}
	}
	for _, version := range s.APIVersions {
		args = append(args, "--api-versions", version)
	}
	if s.KubeVersion != "" {
		args = append(args, "--kube-version", s.KubeVersion)
	}
	return args, nil
}

// chartDocument is one document that helm has printed.
type chartDocument struct {
	// namespace is the release's, if it has one.
	namespace string
	// report is JSON, in the first document only.
	report, text []byte
}

func cutChartMark(text []byte) (_ chartDocument, found bool) {
	rest, found := bytes.CutPrefix(text, []byte(chartMark))
	if !found {
		return chartDocument{}, false
	}
	mark, rest, _ := bytes.Cut(rest, []byte("\n"))
	quoted, _ := strconv.QuotedPrefix(string(mark))
	namespace, err := strconv.Unquote(quoted)
	return chartDocument{namespace: namespace, report: mark[len(quoted):], text: rest}, err == nil
}
