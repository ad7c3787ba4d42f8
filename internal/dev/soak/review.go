package main

import (
	"path/filepath"
	"regexp"
	"strings"

	"terraform-provider-kustomization/internal/dev/testbed"
	"terraform-provider-kustomization/internal/manifest"
)

// reviewed runs the apply of a saved plan, and holds scripts/review to naming each object that it has changed.
func (r *run) reviewed(apply func() outcome) outcome {
	if r.err != nil || !r.review {
		return apply()
	}
	script := r.workspace
	script.Program = filepath.Join(r.workspace.Dir, "scripts", "review")
	command := script.Command(r.ctx, planFile)
	command.Env = append(command.Env, "TF_CLI="+r.workspace.Program)
	review, err := testbed.Output(command)
	r.must(err)
	r.must(findSecret(review))

	before := r.contents()
	result := apply()
	for id, content := range r.contents() {
		if content != before[id] && !namesAsChanged(review, id) {
			r.fail("the apply has changed %s, and scripts/review did not say so:\n%s", id, review)
		}
	}
	return result
}

var unchangedSections = regexp.MustCompile(`\n### (No longer managed|Updated in state|Other resources).*(\n- .*)*`)

func namesAsChanged(review, id string) bool {
	return strings.Contains(unchangedSections.ReplaceAllString(review, ""), "`"+id+"`")
}

// bookkeeping is what the cluster and the appliers note down in an object.
var bookkeeping = regexp.MustCompile(`^(status|metadata\.(resourceVersion|generation|managedFields))$` +
	`|^metadata\.annotations.*(kubernetes\.io/|terraform-provider-kustomization/)`)

// contents maps the ID of each known object to what a reviewer would care about in it.
func (r *run) contents() map[string]string {
	contents := map[string]string{}
	for _, known := range r.known {
		leaves := map[string]any{}
		manifest.Walk(r.live(known.part.manifest()), manifest.Root(), func(value any, at manifest.Path) bool {
			if bookkeeping.MatchString(at.String()) {
				return false
			}
			if _, isMap := value.(manifest.Fields); !isMap {
				leaves[at.String()] = value
			}
			return true
		})
		contents[known.part.id().String()] = asJSON(leaves)
	}
	return contents
}
