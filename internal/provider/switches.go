package provider

import (
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

func addSwitches(s schema.Schema) {
	s.Attributes["follow_hooks"] = schema.BoolAttribute{
		Optional:            true,
		MarkdownDescription: "Let Helm's and Argo CD's hook annotations put a Job in the stage `setup` or `finish`, and leave out the hooks for tests, deletes and rollbacks. Update your copy of the module first.",
	}
	s.Attributes["ignore_manifest_warnings"] = schema.ListAttribute{
		Optional:            true,
		ElementType:         types.StringType,
		MarkdownDescription: "IDs, `group/Kind` or `*`: the objects that get no warning about what only `kubernetes_manifest` cannot do, such as those that `modules/kubectl` applies.",
	}
	if s.Blocks["kustomize_options"] != nil {
		s.Attributes["stable_names"] = schema.BoolAttribute{
			Optional:            true,
			MarkdownDescription: "Generated ConfigMaps and Secrets keep their plain names and change in place. Each pod template that uses one carries a hash of it, so that its pods restart.",
		}
	}
}
