package main

import (
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"log"
	"path/filepath"
	"reflect"
	"strings"
)

// untagged are behind a gate that is off by default in Kubernetes 1.30 or later,
// but the newest types don't say so: most have since become stable.
var untagged = map[string]bool{
	"batch/v1.JobSpec.ManagedBy":                true,
	"batch/v1.JobSpec.SuccessPolicy":            true,
	"core/v1.Lifecycle.StopSignal":              true,
	"core/v1.PodAffinityTerm.MatchLabelKeys":    true,
	"core/v1.PodAffinityTerm.MismatchLabelKeys": true,
	"core/v1.PodSpec.HostUsers":                 true,
	"core/v1.SecurityContext.ProcMount":         true,
	"core/v1.ServiceSpec.TrafficDistribution":   true,
	"core/v1.VolumeMount.RecursiveReadOnly":     true,
	"core/v1.VolumeSource.Image":                true,
	"discovery/v1.EndpointHints.ForNodes":       true,
}

// gatedFields caches, by package, the Struct.Field names that are tagged +featureGate.
var gatedFields = map[string]map[string]bool{}

// isGated reports whether a cluster may have the field switched off.
func isGated(parent reflect.Type, field reflect.StructField) bool {
	pkg := parent.PkgPath()
	if gatedFields[pkg] == nil {
		gatedFields[pkg] = readGates(pkg)
	}
	return gatedFields[pkg][parent.Name()+"."+field.Name] || untagged[qualifiedName(parent)+"."+field.Name]
}

// readGates parses the source, because the tag is in a comment.
func readGates(importPath string) map[string]bool {
	pkg, err := build.Import(importPath, ".", 0)
	if err != nil {
		log.Fatal(err)
	}
	gated := map[string]bool{}
	for _, name := range pkg.GoFiles {
		if !strings.HasPrefix(name, "types") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(pkg.Dir, name), nil, parser.ParseComments)
		if err != nil {
			log.Fatal(err)
		}
		var structName string
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.TypeSpec:
				structName = node.Name.Name
			case *ast.Field:
				if len(node.Names) == 1 && strings.Contains(node.Doc.Text(), "+featureGate=") {
					gated[structName+"."+node.Names[0].Name] = true
				}
			}
		}
	}
	return gated
}
