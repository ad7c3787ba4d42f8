package main

import "fmt"

// module is a folder in modules, and the provider that it applies with.
type module struct{ name, applier string }

var (
	mainModule    = module{"kustomization", "hashicorp/kubernetes"}
	kubectlModule = module{"kubectl", "alekc/kubectl"}
)

func (m module) String() string { return "`modules/" + m.name + "`" }

// call gives it the data source "app" of a type such as build.
func (m module) call(dataSource string) string {
	return fmt.Sprintf("module \"app\" {\n  source = \"./modules/%s\"\n  kustomization = data.kustomization_%s.app\n}\n", m.name, dataSource)
}

// applying is a root module for a kustomization.
func (m module) applying(dir string) string { return fmt.Sprintf(buildConfig, dir) + m.call("build") }
