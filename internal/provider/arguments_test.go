//go:build integration

package provider

import (
	"regexp"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
)

func TestSubstituteAndTheSalt(t *testing.T) {
	overlay := func(name, arguments string) string {
		return `data "kustomization_overlay" "` + name + `" {
  resources    = ["app.yaml"]
  files        = { "app.yaml" = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: '$${APP:=web}'}, spec: {template: {spec: {containers: [{envFrom: [{secretRef: {name: login}}]}]}}}}" }
  stable_names = true
  secret_generator {
    name     = "login"
    literals = ["password=weak"]
  }
  ` + arguments + "\n}\n"
	}
	steps(t,
		resource.TestStep{Config: overlay("a", ""), ExpectError: regexp.MustCompile(`(?s)Variable in a name.*substitute`)},
		resource.TestStep{Config: overlay("a", `config_hash_salt = "short"`), ExpectError: regexp.MustCompile(`Invalid config_hash_salt`)},
		wantJSON(overlay("a", "substitute = {}")+overlay("b", "substitute = {}\nconfig_hash_salt = \"0123456789abcdef\"")+overlay("c", `substitute = { APP = "shop" }`), map[string]string{
			"data.kustomization_overlay.a.ids":                                                 `["_/Secret/default/login","apps/Deployment/default/web"]`,
			"data.kustomization_overlay.c.ids":                                                 `["_/Secret/default/login","apps/Deployment/default/shop"]`,
			"data.kustomization_overlay.a.manifests == data.kustomization_overlay.b.manifests": "false",
		}),
	)
}
