package main

import (
	"fmt"
	"log"
	"os"

	"terraform-provider-kustomization/internal/apply/summary"
)

// tellPath lets scripts/review find this binary. Only Terraform knows where it is: in
// .terraform, a cache, a mirror, or wherever dev_overrides says.
func tellPath() {
	file := os.Getenv("KUSTOMIZATION_PATH_FILE")
	if file == "" {
		return
	}
	binary, err := os.Executable()
	if err == nil {
		err = os.WriteFile(file, []byte(binary), 0o600)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func printReview() {
	markdown, err := summary.Markdown(os.Stdin)
	if err == nil {
		_, err = fmt.Print(markdown)
	}
	if err != nil {
		fmt.Fprintf(os.Stderr, "review: %v.\n", err)
		os.Exit(1)
	}
}
