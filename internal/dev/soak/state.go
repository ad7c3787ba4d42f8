package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"terraform-provider-kustomization/internal/dev/testbed"
	"terraform-provider-kustomization/internal/manifest"
)

// instance is a Kubernetes object in Terraform's state.
type instance struct {
	address   string
	isTainted bool
}

func (r *run) instanceOf(p *part) instance {
	found := r.findInstance(p)
	if found.address == "" {
		r.fail("%s is not in state", p)
	}
	return found
}

// findInstance returns no address for an object that is not in state.
func (r *run) findInstance(p *part) instance {
	text, err := os.ReadFile(filepath.Join(r.workspace.Dir, "terraform.tfstate"))
	var state manifest.Fields
	r.must(errors.Join(err, json.Unmarshal(text, &state)))
	id := p.id().String()
	for _, resource := range manifest.Items(state, "resources") {
		address := fmt.Sprintf("%s.%s.%s[%q]", resource["module"], resource["type"], resource["name"], id)
		for _, entry := range manifest.Items(resource, "instances") {
			if resource["mode"] == "managed" && entry["index_key"] == id && testbed.ObjectID(address) == id {
				return instance{address: address, isTainted: entry["status"] == "tainted"}
			}
		}
	}
	return instance{}
}

// removeStandIn releases a protected object.
func (r *run) removeStandIn(p *part) {
	r.mustSucceed(r.cli("state", "rm", fmt.Sprintf("module.app.module.shared.terraform_data.protected[%q]", p.id())))
}
