package provider

import (
	"maps"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/datasource"

	"terraform-provider-kustomization/internal/read/overlay"
)

// An argument that no model has would be accepted, and do nothing.
func TestEveryArgumentIsRead(t *testing.T) {
	attributes, blocks := overlay.Schema()
	table := slices.AppendSeq(slices.Collect(maps.Keys(attributes)), maps.Keys(blocks))
	for source, read := range map[datasource.DataSource][]string{
		newBuild():     argumentsOf[buildModel](),
		newDocuments(): argumentsOf[documentsModel](),
		newOverlay():   append(argumentsOf[overlayModel](), table...),
	} {
		var response datasource.SchemaResponse
		source.Schema(t.Context(), datasource.SchemaRequest{}, &response)
		declared := slices.Collect(maps.Keys(response.Schema.Blocks))
		for name, attribute := range response.Schema.Attributes {
			if !attribute.IsComputed() {
				declared = append(declared, name)
			}
		}
		slices.Sort(declared)
		if slices.Sort(read); !slices.Equal(declared, slices.Compact(read)) {
			t.Errorf("%T declares %v, and reads %v", source, declared, read)
		}
	}
}
