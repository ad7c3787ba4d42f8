// Command terraform-provider-kustomization is the plugin that Terraform starts.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"

	"terraform-provider-kustomization/internal/provider"
)

// version is set by the linker.
var version = "dev"

func main() {
	debug := flag.Bool("debug", false, "wait for Terraform to attach, for use with a debugger")
	printVersion := flag.Bool("version", false, "print the version")
	review := flag.Bool("review", false, "turn the JSON of a saved plan, on standard input, into Markdown")
	flag.Parse()
	if *printVersion {
		fmt.Println(version)
		return
	}
	if *review {
		printReview()
		return
	}
	tellPath()

	var options []tf6server.ServeOpt
	if *debug {
		options = append(options, tf6server.WithManagedDebug())
	}

	// Unless told otherwise, the SDK logs each attribute for Terraform to discard.
	if !slices.ContainsFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "TF_LOG") }) {
		_ = os.Setenv("TF_LOG_SDK", "off")
	}

	// Kustomize makes much garbage from a small heap. The collector counts this
	// untouched block as live, so it runs rarely; unlike a higher GOGC, that
	// does not multiply the memory of a large build.
	ballast := make([]byte, 96<<20)

	if err := tf6server.Serve(provider.Address, func() tfprotov6.ProviderServer { return provider.NewServer(version) }, options...); err != nil {
		log.Fatal(err)
	}
	runtime.KeepAlive(ballast)
}
