package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"terraform-provider-kustomization/internal/dev/testbed"
)

// config has no setting but include_crds, which is kustomize's word for what helm install does anyway.
const config = `
data "kustomization_overlay" "app" {
  namespace = %[1]q
  files     = { "values.yaml" = file("values.yaml") }

  helm_charts {
    name          = %[2]q
    release_name  = %[3]q
    include_crds  = true
    values_file   = "values.yaml"
    values_inline = file("change.json")
  }

  helm_globals {
    chart_home = %[4]q
  }

%[5]s
}

module "app" {
  source        = "./modules/%[6]s"
  kustomization = data.kustomization_overlay.app
}
`

// module is a root module that applies a chart through one of ours.
type module struct {
	name      string
	workspace testbed.Workspace
}

func newModule(ctx context.Context, scratch testbed.Scratch, kubeconfig, name string) (module, error) {
	m := module{name: name}
	var err error
	if m.workspace, err = scratch.NewWorkspace(ctx, kubeconfig, m.files(chart{name: "none"}, "")); err != nil {
		return m, err
	}
	// Each command would read each provider whole for its checksum, and make keys for each of its starts.
	m.workspace.Env = []string{"TF_DISABLE_PLUGIN_TLS=1"}
	return m, m.workspace.QuickInit(ctx)
}

func (m module) files(chart chart, change string) map[string]string {
	return map[string]string{
		"main.tf":     fmt.Sprintf(config, namespace, chart.name, releaseName, filepath.Dir(chart.dir), chart.settings, m.name),
		"values.yaml": chart.values,
		"change.json": change,
	}
}

func (m module) take(ctx context.Context, step step, chart chart) error {
	switch step {
	case install:
		if err := os.RemoveAll(filepath.Join(m.workspace.Dir, "terraform.tfstate")); err != nil {
			return err
		}
		return m.apply(ctx, chart, "")
	case upgrade:
		if err := m.apply(ctx, chart, chart.change); err != nil {
			return err
		}
		report, err := m.run(ctx, "plan")
		if err == nil && len(report.Changes) > 0 {
			err = fmt.Errorf("the next plan is not empty: %v", report.Changes)
		}
		return err
	default:
		_, err := m.run(ctx, "destroy")
		return err
	}
}

// apply runs twice if custom resources had to wait for their CRD.
func (m module) apply(ctx context.Context, chart chart, change string) error {
	if err := testbed.WriteFiles(m.workspace.Dir, m.files(chart, change)); err != nil {
		return err
	}
	report, err := m.run(ctx, "apply")
	if err == nil && strings.Contains(fmt.Sprint(report.Warnings), "Apply again") {
		_, err = m.run(ctx, "apply")
	}
	return err
}

// stop is a plan that has failed before it changed anything, and has said what to write.
type stop struct{ firstCause string }

func (s stop) Error() string { return s.firstCause }

var wayOut = regexp.MustCompile(`\b(accept|stages|exclude|protect\w*|recreate|keep)\b|modules/kubectl`)

func (m module) run(ctx context.Context, command string) (testbed.Report, error) {
	// hashicorp/kubernetes never looks at the cluster's kinds again, so it serves only one command.
	residents, err := m.workspace.StartResidents(ctx, "kustomization", map[string]string{"kustomization": "kubernetes", "kubectl": "kubectl"}[m.name])
	if err != nil {
		return testbed.Report{}, err
	}
	defer residents.Stop()
	report, err := residents.Serving(m.workspace).Report(ctx, command)
	if err != nil || len(report.Errors) == 0 {
		return report, err
	}
	for _, diagnostic := range report.Errors {
		if len(report.Steps) > 0 || !wayOut.MatchString(diagnostic.Detail) {
			return report, errors.New(diagnostic.String())
		}
	}
	cause, _, _ := strings.Cut(strings.TrimSpace(report.Errors[0].Detail), "\n")
	cause, _, _ = strings.Cut(cause, " has lifecycle.prevent_destroy")
	return report, stop{report.Errors[0].Summary + ": " + cause}
}
