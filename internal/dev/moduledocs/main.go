// Command moduledocs rewrites the tables of inputs and outputs at the end of each
// given module's README.md.
package main

import (
	"cmp"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

const marker = "<!-- `make docs` writes the rest from variables.tf and outputs.tf. -->\n"

func main() {
	for _, dir := range os.Args[1:] {
		if err := rewrite(dir); err != nil {
			log.Fatal(err)
		}
	}
}

func rewrite(dir string) error {
	path := filepath.Join(dir, "README.md")
	readme, readErr := os.ReadFile(path)
	inputs, inputsErr := blocksIn(filepath.Join(dir, "variables.tf"), "variable")
	outputs, outputsErr := blocksIn(filepath.Join(dir, "outputs.tf"), "output")
	if err := cmp.Or(readErr, inputsErr, outputsErr); err != nil {
		return err
	}

	var text strings.Builder
	introduction, _, _ := strings.Cut(string(readme), marker)
	text.WriteString(introduction + marker + "\n## Inputs\n\n| Input | Type | Default | Meaning |\n|---|---|---|---|\n")
	for _, name := range slices.Sorted(maps.Keys(inputs)) {
		input, preset := inputs[name], "required"
		if input["default"] != "" {
			preset = "`" + input["default"] + "`"
		}
		// The fields of the only object type are a data source's, and documented there.
		typeName, _, _ := strings.Cut(input["type"], "({")
		fmt.Fprintf(&text, "| `%s` | `%s` | %s | %s |\n", name, typeName, preset, input["description"])
	}
	text.WriteString("\n## Outputs\n\n| Output | Meaning |\n|---|---|\n")
	for _, name := range slices.Sorted(maps.Keys(outputs)) {
		fmt.Fprintf(&text, "| `%s` | %s |\n", name, outputs[name]["description"])
	}
	return os.WriteFile(path, []byte(text.String()), 0o600)
}

// blocksIn returns each block's arguments as they are written, and its description as Markdown.
func blocksIn(path, blockType string) (map[string]map[string]string, error) {
	source, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	file, diagnostics := hclsyntax.ParseConfig(source, path, hcl.InitialPos)
	if diagnostics.HasErrors() {
		return nil, diagnostics
	}
	body, _ := file.Body.(*hclsyntax.Body)
	blocks := map[string]map[string]string{}
	for _, block := range body.Blocks {
		if block.Type != blockType {
			continue
		}
		if block.Body.Attributes["description"] == nil {
			return nil, fmt.Errorf("%s: %s has no description", path, block.Labels[0])
		}
		arguments := map[string]string{}
		for name, attribute := range block.Body.Attributes {
			arguments[name] = string(attribute.Expr.Range().SliceBytes(source))
		}
		description, diagnostics := block.Body.Attributes["description"].Expr.Value(nil)
		if diagnostics.HasErrors() {
			return nil, diagnostics
		}
		arguments["description"] = strings.NewReplacer("__", `\_\_`, "<", `\<`, "|", `\|`).Replace(description.AsString())
		blocks[block.Labels[0]] = arguments
	}
	return blocks, nil
}
