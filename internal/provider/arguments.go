package provider

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"k8s.io/apimachinery/pkg/api/validate/content"

	"terraform-provider-kustomization/internal/kubeapi"
	"terraform-provider-kustomization/internal/limits"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/read/substitute"
	"terraform-provider-kustomization/internal/shape/catalog"
	"terraform-provider-kustomization/internal/shape/normalize"
	"terraform-provider-kustomization/internal/shape/stage"
)

var commonArguments = map[string]schema.Attribute{
	"normalize": schema.BoolAttribute{
		Optional:            true,
		MarkdownDescription: "Rewrite each object into the form that the API server returns, which `kubernetes_manifest` needs. Default `true`. With `false`, the objects are exactly those that `kustomize build` prints.",
	},
	"default_namespace": schema.StringAttribute{
		Optional:            true,
		MarkdownDescription: "The namespace for objects of a namespaced kind that have none. Default `default`. Needs `normalize`.",
	},
	"scopes": schema.MapAttribute{
		Optional:            true,
		ElementType:         types.StringType,
		MarkdownDescription: "`group/Kind` to `Cluster` or `Namespaced`, for kinds whose CRD is not in the build. It corrects the namespace in their IDs; the modules work without it. Needs `normalize`.",
	},
	"stages": schema.MapAttribute{
		Optional:            true,
		ElementType:         types.StringType,
		MarkdownDescription: "`group/Kind` or an ID to `definitions`, `config`, `setup`, `workloads`, `rest`, `extensions` or `finish`. A stage is part of the Terraform address, so move a live object with a `moved` block.",
	},
	"follow_hooks": schema.BoolAttribute{
		Optional:            true,
		MarkdownDescription: "Let Helm's and Argo CD's hook annotations put a Job in the stage `setup` or `finish`, and leave out the hooks for tests, deletes and rollbacks. Default `true`, or `false` with `normalize = false`.",
	},
	"accept": schema.ListAttribute{
		Optional:            true,
		ElementType:         types.StringType,
		MarkdownDescription: "IDs or `group/Kind`: the objects to apply although a plan has stopped to say that they would differ from what Helm, Flux or kubectl gives. It has no `*`, and never lets a delete through.",
	},
	"ignore_manifest_warnings": schema.ListAttribute{
		Optional:            true,
		ElementType:         types.StringType,
		MarkdownDescription: "IDs, `group/Kind` or `*`: the objects that get no warning about what only `kubernetes_manifest` cannot do, such as those that `modules/kubectl` applies. `modules/kustomization` still stops at an object that only `*` covers.",
	},
	"substitute": schema.MapAttribute{
		Optional:            true,
		ElementType:         types.StringType,
		MarkdownDescription: "Flux's `postBuild.substitute`: after the build, `${VAR}`, `${VAR:=default}` and Flux's other forms are replaced in each object, names included. `$${VAR}` is a literal. A variable with no value and no default is an error. An object with the label or annotation `kustomize.toolkit.fluxcd.io/substitute: disabled` is left alone. `{}` turns it on. A value may be a placeholder.",
	},
	"timeout": schema.StringAttribute{
		Optional:            true,
		MarkdownDescription: "How long the read may take, such as `30s`. Default `5m`.",
	},
}

// commonModel is the arguments that every data source has.
type commonModel struct {
	Normalize              *bool              `tfsdk:"normalize"`
	DefaultNamespace       string             `tfsdk:"default_namespace"`
	Scopes                 map[string]*string `tfsdk:"scopes"`
	Stages                 map[string]*string `tfsdk:"stages"`
	FollowHooks            *bool              `tfsdk:"follow_hooks"`
	Accept                 []string           `tfsdk:"accept"`
	IgnoreManifestWarnings []string           `tfsdk:"ignore_manifest_warnings"`
	Substitute             map[string]*string `tfsdk:"substitute"`
	Timeout                string             `tfsdk:"timeout"`
}

// options is what those arguments come to.
type options struct {
	catalog.Options
	variables substitute.Variables
	timeout   time.Duration
}

func (m commonModel) options() (options, error) {
	timeout, timeoutErr := m.timeout()
	stages, stagesErr := m.stages()
	normalizing, normalizeErr := m.normalizeOptions()
	if !m.normalizes() {
		normalizing = nil
	}
	shaping := catalog.Options{
		Normalize:   normalizing,
		Stages:      stages,
		FollowHooks: isOn(m.FollowHooks, m.normalizes()),
		Unset:       catalog.Switches{FollowHooks: m.FollowHooks == nil},
		Accept:      setItems(m.Accept),
		Unwarned:    setItems(m.IgnoreManifestWarnings),
	}
	variables := substitute.Variables(setEntries(m.Substitute))
	return options{Options: shaping, variables: variables, timeout: timeout}, cmp.Or(timeoutErr, stagesErr, normalizeErr, variables.Check(), checkAccept(shaping.Accept))
}

// normalizes is also the default of the switches that change what kustomize builds.
func (m commonModel) normalizes() bool { return isOn(m.Normalize, true) }

func checkAccept(accept []string) error {
	for _, entry := range accept {
		if strings.Contains(entry, "*") {
			return problem.New("Invalid accept", "%q has a *. Name each object or kind, so that a new difference still stops the plan.", entry).At("accept")
		}
		if err := checkSelector(entry, "accept"); err != nil {
			return err
		}
	}
	return nil
}

func checkSelector(selector, argument string) error {
	_, notID := manifest.ParseID(selector)
	_, notKind := manifest.ParseGroupKind(selector)
	if notID != nil && notKind != nil {
		return problem.New("Invalid "+argument, "%q is neither group/Kind nor group/Kind/namespace/name. Write _ for an empty part, as in _/ConfigMap.", selector).At(argument)
	}
	return nil
}

func (m commonModel) timeout() (time.Duration, error) {
	text := cmp.Or(m.Timeout, limits.Timeout.String())
	timeout, err := time.ParseDuration(text)
	if err != nil || timeout <= 0 {
		return 0, problem.New("Invalid timeout", "%q is not a positive duration. Write it like 30s or 5m.", text).At("timeout")
	}
	return timeout, nil
}

func (m commonModel) stages() (stage.Overrides, error) {
	given, overrides := setEntries(m.Stages), stage.Overrides{}
	for _, key := range slices.Sorted(maps.Keys(given)) {
		if err := checkSelector(key, "stages"); err != nil {
			return nil, err
		}
		if overrides[key] = stage.Stage(given[key]); !slices.Contains(stage.All, overrides[key]) {
			return nil, problem.New("Invalid stages", "%q is not a stage. Use one of %v.", given[key], stage.All).At("stages")
		}
	}
	return overrides, nil
}

func (m commonModel) normalizeOptions() (*normalize.Options, error) {
	options := &normalize.Options{
		DefaultNamespace: cmp.Or(m.DefaultNamespace, "default"),
		Scopes:           map[manifest.GroupKind]kubeapi.Scope{},
	}
	if len(content.IsDNS1123Label(options.DefaultNamespace)) > 0 {
		return nil, problem.New("Invalid namespace", "%q is not a namespace name. Use at most 63 lower-case letters, digits and dashes.", options.DefaultNamespace).At("default_namespace")
	}
	given := setEntries(m.Scopes)
	for _, key := range slices.Sorted(maps.Keys(given)) {
		kind, err := manifest.ParseGroupKind(key)
		scope := kubeapi.Scope(given[key])
		switch {
		case err != nil:
			return nil, problem.New("Invalid scopes", "%v.", err).At("scopes")
		case scope != kubeapi.Cluster && scope != kubeapi.Namespaced:
			return nil, problem.New("Invalid scopes", "%q is not a scope. Use %s or %s.", scope, kubeapi.Cluster, kubeapi.Namespaced).At("scopes")
		}
		options.Scopes[kind] = scope
	}
	return options, nil
}
