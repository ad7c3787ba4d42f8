package substitute

import (
	"slices"
	"strings"

	"github.com/fluxcd/pkg/envsubst/parse"

	"terraform-provider-kustomization/internal/limits"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/problem"
)

// defaultOperators supply a default, and pass any other value on unchanged.
var defaultOperators = []string{"-", "+", "=", "?", ":-", ":+", ":=", ":?"}

// missingIn returns all variables that the printed object needs and that are not
// set. Flux's library would stop at the first.
func (v Variables) missingIn(object manifest.Object, printed string) (missing []string, err error) {
	// The parser recurses once for each variable.
	if err := limits.TemplateValues.Check(strings.Count(printed, "${"), place(object)); err != nil {
		return nil, err
	}
	tree, err := parse.Parse(printed)
	if err != nil {
		return nil, malformed(object)
	}
	for pending := []parse.Node{tree.Root}; len(pending) > 0; pending = pending[1:] {
		switch node := pending[0].(type) {
		case *parse.ListNode:
			pending = append(pending, node.Nodes...)
		case *parse.FuncNode:
			pending = append(pending, node.Args...)
			value, isSet := v[node.Param]
			switch {
			case slices.Contains(defaultOperators, node.Name):
			case !isSet:
				missing = append(missing, node.Param)
			case node.Name != "" && manifest.HasPlaceholder(value):
				return nil, problem.New("Cannot substitute",
					"%s applies %q to the variable %s, whose value is a placeholder and so is not known yet. Make that change in the module's values, and write ${%[3]s}.", place(object), node.Name, node.Param)
			}
		}
	}
	return missing, nil
}

// malformed names the fields at fault, since the library's error has no position.
func malformed(object manifest.Object) error {
	var fields []string
	manifest.Walk(object.Fields, manifest.Root(), func(value any, at manifest.Path) bool {
		children, _ := value.(manifest.Fields)
		for key, child := range children {
			if hasMalformedText(child) {
				fields = append(fields, " in "+at.Key(key).String())
			}
		}
		return true
	})
	slices.Sort(fields)
	return problem.New("Cannot substitute", "%s has a ${ that starts no valid variable%s. Close it, or write $${ for the text itself. %s", place(object), strings.Join(fields, ","), optOutAdvice)
}

func hasMalformedText(value any) bool {
	if items, isList := value.([]any); isList {
		return slices.ContainsFunc(items, hasMalformedText)
	}
	text, _ := value.(string)
	_, err := parse.Parse(text)
	return err != nil
}
