package main

// The CLI's other ways to plan and apply.

import (
	"fmt"
	"slices"
	"strings"

	"terraform-provider-kustomization/internal/manifest"
)

func (r *run) targetAnother(p *part) {
	r.edit(p)
	r.applyTargeting(r.partBeside(p, anyPart))
}

// targetBesideJob aims at the Job's own stage. That takes along what the whole stage depends on, but not the Job.
func (r *run) targetBesideJob(*part) {
	neighbour := r.part(ofKind("RoleBinding"))
	if neighbour.removed {
		r.add(neighbour)
		r.applyAndCheck()
	}
	r.changeValue("release")
	r.applyTargeting(neighbour)
}

func (r *run) applyTargeting(p *part) {
	r.mustSucceed(r.apply("-target=" + r.instanceOf(p).address))
	r.applyAndCheck()
}

// applyUnrefreshed may stop where an old view of the cluster could undo others' work.
func (r *run) applyUnrefreshed(p *part) {
	workload, secret := r.part(ofKind("Deployment")), r.part(ofKind("Secret"))
	mayStop := r.isAutoscaled(workload)
	r.edit(p)
	if r.oneIn(2) && r.isAutoscaled(workload) {
		r.scale(workload)
		r.edit(workload)
	} else if r.oneIn(2) {
		r.writeKey(secret, "issued")
		r.edit(secret)
		mayStop = true
	}
	if result := r.apply("-refresh=false"); result.failed && mayStop {
		r.applyAndCheck()
	} else {
		r.mustSucceed(result)
		r.check()
	}
}

func (r *run) refreshOnly(p *part) {
	r.renameOthers(p)
	r.mustSucceed(r.apply("-refresh-only"))
	r.applyAndCheck()
}

func (r *run) importByCommand(p *part) {
	address := r.instanceOf(p).address
	r.mustSucceed(r.cli("state", "rm", address))
	r.renameOthers(p)
	if r.hasImportID(p) {
		r.mustSucceed(r.cli("import", address, r.importID(p)))
	}
	r.applyAndCheck()
}

// hasImportID follows the output import_ids. On modules/kubectl it lacks what an import would print, and an apply adopts that.
func (r *run) hasImportID(p *part) bool {
	return r.module == "kustomization" || isImportable(p) && !strings.Contains(asJSON(p.manifest()), "__TF__dsn__TF__")
}

// importByBlocks starts from a state without the module, as someone who moves in does.
func (r *run) importByBlocks(*part) {
	// An import takes the manifests as they are live.
	r.applyAndCheck()
	for _, p := range r.present() {
		if r.hasImportID(p) {
			r.blocks += fmt.Sprintf("import {\n  to = %s\n  id = %q\n}\n", r.instanceOf(p).address, r.importID(p))
		}
	}
	r.mustSucceed(r.cli("state", "rm", "module.app"))
	r.say("write import blocks")
	r.applyAndCheck()
}

func (r *run) moveByBlock(p *part) {
	from, stage := r.instanceOf(p).address, p.stage
	if p.protected {
		r.removeStandIn(p)
	}
	newStage(r, p)
	r.say("write a moved block")
	r.blocks = fmt.Sprintf("moved {\n  from = %s\n  to   = %s\n}\n", from, strings.Replace(from, "."+stage, "."+p.stage, 1))
	r.applyAndCheck()
}

func (r *run) importID(p *part) string {
	object := manifest.Object{Fields: p.manifest()}
	id := object.ID()
	switch {
	case r.module == "kubectl":
		return strings.Join(slices.DeleteFunc([]string{object.APIVersion(), id.Kind, id.Name, id.Namespace}, func(s string) bool { return s == "" }), "//")
	case id.GroupKind == manifest.Secret:
		return id.Namespace + "/" + id.Name
	default:
		return object.ImportID()
	}
}
