//go:build integration

package e2e

import (
	"slices"
	"strings"
	"testing"

	"terraform-provider-kustomization/internal/dev/testbed"
)

// module is the name of a folder in modules.
type module string

const (
	mainModule    module = "kustomization"
	kubectlModule module = "kubectl"
)

func throughEachModule(t *testing.T, test func(*testing.T, module)) {
	t.Helper()
	for _, m := range []module{mainModule, kubectlModule} {
		t.Run(string(m), func(t *testing.T) {
			t.Parallel()
			test(t, m)
		})
	}
}

// in puts the module in the place of modules/kustomization.
func (m module) in(config string) string {
	return strings.ReplaceAll(config, "modules/kustomization", "modules/"+string(m))
}

func (m module) call(inputs string) string { return m.in(moduleCall(inputs)) }

// install applies a build that has CRDs along with their objects.
func (m module) install(s *stack) {
	s.t.Helper()
	if s.do("apply"); m == mainModule {
		s.do("apply")
	}
}

// address finds an object's resource in state.
func (s *stack) address(id string) string {
	s.t.Helper()
	if s.addresses[s.expand(id)] == "" {
		s.addresses = map[string]string{}
		for address := range strings.FieldsSeq(s.state("list")) {
			s.addresses[testbed.ObjectID(address)] = address
		}
	}
	return s.addresses[s.expand(id)]
}

// runOnCluster runs a program in the root module, with the stack's cluster as its only one.
func (s *stack) runOnCluster(program string, args ...string) (string, error) {
	workspace := s.Workspace
	workspace.Program, workspace.Env = program, slices.Concat(s.Env, []string{"TF_CLI_ARGS_apply=-auto-approve", "KUBECONFIG=" + s.Kubeconfig})
	return testbed.Output(workspace.Command(s.t.Context(), args...))
}

// shell runs commands from an error or a guide.
func (s *stack) shell(commands string) {
	s.t.Helper()
	_, err := s.runOnCluster("/bin/sh", "-ec", s.expand(commands))
	must(s.t, err)
}
