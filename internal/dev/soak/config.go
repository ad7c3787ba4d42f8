package main

import (
	"encoding/base64"
	"fmt"
	"strings"

	"terraform-provider-kustomization/internal/dev/testbed"
	"terraform-provider-kustomization/internal/manifest"
)

// The values are variables, because an error quotes the configuration.
const rootModule = `
variable "address" {}
variable "release" { sensitive = %t }
variable "dsn" { sensitive = true }
variable "token" { sensitive = true }

# A new address is unknown until apply.
resource "terraform_data" "address" {
  input = var.address
}

data "kustomization_documents" "app" {
  pattern      = "app.yaml"
  follow_hooks = true
  stages       = %s
}

module "app" {
  source        = "./modules/%s"
  kustomization = data.kustomization_documents.app
  protect       = %s
  recreate      = %s
  timeout       = %q
  wait          = %t
  values        = { address = terraform_data.address.output, release = var.release, dsn = var.dsn, token = var.token }
}

output "review" {
  value = module.app.review
}
`

// config is what the user has written.
type config struct {
	app []*part
	// revisions counts the changes to each of the module's values.
	revisions          map[string]int
	releaseIsSensitive bool
	// listsKinds means that protect and recreate name kinds, not IDs.
	listsKinds bool
	timeout    string
	wait       bool
	// blocks are moved and import blocks, which stay until the next check.
	blocks string
}

var valueKeys = []string{"address", "release", "dsn", "token"}

func (c *config) values() map[string]string {
	return map[string]string{
		"address": fmt.Sprint("10.0.0.", c.revisions["address"]),
		"release": fmt.Sprint("--release=", c.revisions["release"]),
		"dsn":     fmt.Sprint("swordfish-dsn-", c.revisions["dsn"]),
		"token":   base64.StdEncoding.EncodeToString(fmt.Append(nil, "swordfish-token-", c.revisions["token"])),
	}
}

// present leaves out the parts that have been removed.
func (c *config) present() (parts []*part) {
	for _, p := range c.app {
		if !p.removed {
			parts = append(parts, p)
		}
	}
	return parts
}

// wanted is the part's manifest with the values filled in.
func (c *config) wanted(p *part) manifest.Fields {
	text := asJSON(p.manifest())
	for key, value := range c.values() {
		text = strings.ReplaceAll(text, "__TF__"+key+"__TF__", value)
	}
	object, _ := manifest.ParseJSON(text)
	return object.Fields
}

func (c *config) files(module string) map[string]string {
	var manifests strings.Builder
	stages, protect, recreate := map[string]string{}, []string{}, []string{}
	for _, p := range c.present() {
		manifests.WriteString("---\n" + asJSON(p.manifest()) + "\n")
		if p.stage != "" {
			stages[p.id().String()] = p.stage
		}
	}
	for _, p := range c.app {
		// An ID that no object has is an error, which would stop a plan before the guard is tried.
		entry := p.id().String()
		if c.listsKinds || p.removed {
			entry = p.id().GroupKind.String()
		}
		if p.protected {
			protect = append(protect, entry)
		}
		if p.recreated && !p.removed {
			recreate = append(recreate, entry)
		}
	}
	return map[string]string{
		"app.yaml":              manifests.String(),
		"terraform.tfvars.json": asJSON(c.values()),
		"main.tf": testbed.RequiringAlso(appliers[module]) + c.blocks +
			fmt.Sprintf(rootModule, c.releaseIsSensitive, asJSON(stages), module, asJSON(protect), asJSON(recreate), c.timeout, c.wait),
	}
}
