// Package substitute replaces ${VARIABLES} in built objects, as Flux's postBuild
// does. Any value may be a password, so no error quotes one.
package substitute

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/fluxcd/pkg/envsubst"
	"sigs.k8s.io/yaml"

	"terraform-provider-kustomization/internal/limits"
	"terraform-provider-kustomization/internal/manifest"
	"terraform-provider-kustomization/internal/problem"
)

// optOut is the label or annotation that Flux reads to leave an object alone.
const optOut = "kustomize.toolkit.fluxcd.io/substitute"

var variableName = regexp.MustCompile(`^[_[:alpha:]][_[:alnum:]]*$`)

// Variables maps a name to its value. Nil replaces nothing, while an empty map still fills in defaults.
type Variables map[string]string

// Check refuses the names that Flux refuses.
func (v Variables) Check() error {
	for _, name := range slices.Sorted(maps.Keys(v)) {
		if !variableName.MatchString(name) {
			return problem.New("Invalid substitute", "%q is not a variable name. Use letters, digits and underscores, and start with no digit.", name)
		}
	}
	return nil
}

// lookup drops line breaks, as Flux does.
func (v Variables) lookup(name string) (value string, isSet bool) {
	value, isSet = v[name]
	return strings.ReplaceAll(value, "\n", ""), isSet
}

var errOutOfRange = errors.New("out of range")

func (v Variables) eval(text string) (replaced string, err error) {
	// Flux's library adds a substring's position to its length, and slices by the sum even if that has overflowed.
	defer func() {
		if recover() != nil {
			err = errOutOfRange
		}
	}()
	return envsubst.Eval(text, v.lookup)
}

// Apply rewrites objects in place. With typed, a value that lands in a text field
// of a built-in kind stays text, even if it looks like a number.
func (v Variables) Apply(ctx context.Context, objects []manifest.Object, typed bool) error {
	if v == nil {
		return refuseVariablesInIDs(objects)
	}
	var unset []string
	size := 0
	for i, object := range objects {
		if err := ctx.Err(); err != nil {
			return err
		}
		if isLeftAlone(object) {
			continue
		}
		// Flux replaces in the printed YAML, so that replicas: ${COUNT} becomes a number.
		printed, err := yaml.Marshal(object.Fields)
		if err != nil {
			return problem.New("Cannot substitute", "%s has a control character that YAML cannot hold. %s", place(object), optOutAdvice)
		}
		missing, err := v.missingIn(object, string(printed))
		if err != nil {
			return err
		}
		for _, name := range missing {
			unset = append(unset, fmt.Sprintf("${%s} in %s", name, place(object)))
		}
		if len(unset) > 0 {
			continue
		}
		replaced, err := v.eval(string(printed))
		if errors.Is(err, errOutOfRange) {
			return problem.New("Cannot substitute", "%s takes a part of a variable, as in ${NAME:0:4}, with a position or a length that is out of range. Correct it.", place(object))
		} else if err != nil {
			return malformed(object)
		}
		size += len(replaced)
		if err := limits.OutputSize.Check(size, "With substitute, "+place(object)); err != nil {
			return err
		}
		if replaced == string(printed) {
			continue
		}
		if objects[i].Fields, err = v.reread(object, replaced, typed); err != nil {
			return err
		}
		objects[i].Substituted = true
	}
	if len(unset) > 0 {
		return problem.Listing("Variable without a value", unset,
			"Set it in substitute, or give it a default, as in ${NAME:=default}. If it belongs to a script, write $${NAME}. "+optOutAdvice)
	}
	return nil
}

const optOutAdvice = "To leave the whole object alone, annotate it with " + optOut + ": disabled."

func isLeftAlone(object manifest.Object) bool {
	if object.Annotation(optOut) == "disabled" || manifest.Get[string](object.Fields, "metadata", "labels", optOut) == "disabled" {
		return true
	}
	// Most objects have no dollar sign, and JSON is much faster to print than YAML.
	text, err := manifest.JSON(object.Fields)
	return err == nil && !strings.Contains(text, "$")
}

func refuseVariablesInIDs(objects []manifest.Object) error {
	var places []string
	for _, object := range objects {
		if strings.Contains(object.ID().String(), "${") {
			places = append(places, place(object))
		}
	}
	if places == nil {
		return nil
	}
	return problem.Listing("Variable in a name", places,
		"Nothing replaces the ${...} in this name or namespace. Set the argument substitute, which does what Flux's postBuild.substitute does.")
}

// place names an object as it was written, before any value is in its name.
func place(object manifest.Object) string {
	return strings.TrimSuffix(object.ID().String()+", from "+object.Source, ", from ")
}
