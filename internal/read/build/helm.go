package build

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"

	"terraform-provider-kustomization/internal/read/chartcheck"
)

// Kustomize works out a release's namespace from the chart and all kustomizations
// above it, and tells only helm. So it is given this program to run as helm,
// which runs the real one and marks each document with the namespace. This is also
// the one place that has a chart's arguments, so the chart is checked here, and
// the report travels in the first document's mark.

// helmVariable names the real helm. It is set only for the programs of a build.
const helmVariable = "TERRAFORM_PROVIDER_KUSTOMIZATION_HELM"

// In init, so that any program that can build, such as a test, can stand in.
func init() {
	if helm := os.Getenv(helmVariable); helm != "" && len(os.Args) > 1 {
		if err := standInForHelm(helm, os.Args[1:]); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		os.Exit(0)
	}
}

const (
	helmNotFound = "cannot start helm"
	chartMark    = "# A chart's document, for the namespace "
)

// separator is where kustomize cuts a stream into documents.
var separator = regexp.MustCompile(`\n---.*\n`)

func standInForHelm(helm string, args []string) error {
	_ = os.Unsetenv(helmVariable)
	command := exec.Command(helm, args...)
	command.Stderr = os.Stderr
	output, err := command.Output()
	if _, ran := errors.AsType[*exec.ExitError](err); ran {
		os.Exit(1) // It has said why.
	} else if err != nil {
		return fmt.Errorf("%s: %w", helmNotFound, err)
	}
	if args[0] == "template" && len(args) > 2 {
		report, err := json.Marshal(chartcheck.Run(func(args ...string) ([]byte, error) { return exec.Command(helm, args...).Output() }, args, output))
		if err != nil {
			return err
		}
		namespace := ""
		if i := slices.Index(args[:len(args)-1], "--namespace"); i >= 0 {
			namespace = args[i+1]
		}
		mark := chartMark + strconv.Quote(namespace)
		output = separator.ReplaceAllFunc(output, func(line []byte) []byte { return slices.Concat(line, []byte(mark+"\n")) })
		output = slices.Concat([]byte(mark), report, []byte("\n"), bytes.TrimPrefix(output, []byte("---\n")))
	}
	_, err = os.Stdout.Write(output)
	return err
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
