package provider

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"terraform-provider-kustomization/internal/dev/testkit"
)

var update = flag.Bool("update", false, "add new arguments and outputs to the contract")

const contract = "../../testdata/contract.tsv"

// What users write or read keeps its name and type, in the provider and the modules. That includes all that
// kbst/kustomization has. What is for the modules only may change.
func TestSchemaKeepsItsContract(t *testing.T) {
	response, err := NewServer("test").GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{})
	if err != nil || len(response.Diagnostics) > 0 || len(response.ResourceSchemas) > 0 {
		t.Fatal(err, response.Diagnostics, response.ResourceSchemas)
	}
	current := describeBlock(t, "provider", response.Provider.Block)
	for _, name := range slices.Sorted(maps.Keys(response.DataSourceSchemas)) {
		if block := response.DataSourceSchemas[name].Block; !strings.HasPrefix(block.Description, forModules) {
			current = append(current, describeBlock(t, name, block)...)
		}
	}
	current = slices.Concat(current, describeModule(t, "kustomization"), describeModule(t, "kubectl"))

	content, err := os.ReadFile(contract)
	testkit.Must(t, err)
	released := slices.Collect(strings.Lines(string(content)))
	for _, line := range released {
		if !slices.Contains(current, line) {
			t.Fatalf("this breaks users' configurations; gone or changed: %s", line)
		}
	}
	if *update {
		testkit.Must(t, os.WriteFile(contract, []byte(strings.Join(current, "")), 0o600))
	} else if len(current) > len(released) {
		t.Error("the schema has grown; run this test with -update")
	}
}

func describeBlock(t *testing.T, path string, block *tfprotov6.SchemaBlock) []string {
	t.Helper()
	if block.Description == "" {
		t.Errorf("%s has no description", path)
	}
	lines := describeAttributes(t, path, block.Attributes)
	for _, nested := range block.BlockTypes {
		name := path + "." + nested.TypeName
		lines = append(append(lines, name+"\tblock\t"+nested.Nesting.String()+"\n"), describeBlock(t, name, nested.Block)...)
	}
	return lines
}

func describeAttributes(t *testing.T, path string, attributes []*tfprotov6.SchemaAttribute) (lines []string) {
	t.Helper()
	for _, attribute := range attributes {
		name, use := path+"."+attribute.Name, "optional"
		if attribute.Description == "" {
			t.Errorf("%s has no description", name)
		}
		if strings.HasPrefix(attribute.Description, forModules) {
			continue
		}
		if attribute.Required {
			use = "required"
		} else if attribute.Computed {
			use = "output"
		}
		if attribute.NestedType != nil {
			lines = append(lines, describeAttributes(t, name, attribute.NestedType.Attributes)...)
		} else {
			lines = append(lines, fmt.Sprintf("%s\t%s\t%s\n", name, typeName(attribute.Type), use))
		}
	}
	return lines
}

func typeName(of tftypes.Type) string { return strings.ReplaceAll(of.String(), "tftypes.", "") }

// describeModule gives each input with its type and its default, and each output.
func describeModule(t *testing.T, module string) (lines []string) {
	t.Helper()
	for _, name := range []string{"variables.tf", "outputs.tf"} {
		source, err := os.ReadFile(filepath.Join("../../modules", module, name))
		testkit.Must(t, err)
		file, diagnostics := hclsyntax.ParseConfig(source, name, hcl.InitialPos)
		if diagnostics.HasErrors() {
			t.Fatal(diagnostics)
		}
		body, _ := file.Body.(*hclsyntax.Body)
		for _, block := range body.Blocks {
			written := func(argument, unset string) string {
				if block.Body.Attributes[argument] == nil {
					return unset
				}
				return string(block.Body.Attributes[argument].Expr.Range().SliceBytes(source))
			}
			switch path := "modules/" + module + "." + strings.Join(block.Labels, "."); block.Type {
			case "variable":
				lines = append(lines, path+"\t"+written("type", "any")+"\t"+written("default", "required")+"\n")
			case "output":
				lines = append(lines, path+"\tany\toutput\n")
			}
		}
	}
	return lines
}
