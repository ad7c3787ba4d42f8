package main

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"terraform-provider-kustomization/internal/limits"
)

// excess is an input that is past a limit: count files that hold one object
// each, and the rest of their kustomization.
type excess struct {
	name  string
	limit limits.Limit
	count int
	// body follows each object's metadata.
	body, kustomization string
}

func excesses() []excess {
	mebibyte := strings.Repeat("a", 1<<20)
	aliases := []string{"a0: &a0 [a]"}
	for i := 1; i <= 6; i++ {
		aliases = append(aliases, fmt.Sprintf("a%d: &a%[1]d [%s]", i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 9)))
	}
	patch := func(operations string) string { return fmt.Sprintf("patches: [{target: {}, patch: %q}]", operations) }
	doubling := func(selector string) string {
		replacements := []string{"replacements:"}
		for i := range 40 {
			replacements = append(replacements, fmt.Sprintf("- {source: {fieldPath: a}, targets: [{select: %s, fieldPaths: [a.k%d], options: {create: true}}]}", selector, i))
		}
		return strings.Join(replacements, "\n")
	}
	loops := func(body string) string {
		return "a: %{ for a in range(1024) }%{ for b in range(1024) }" + body + "%{ endfor }%{ endfor }"
	}
	return []excess{
		{"One large file", limits.FileSize, 1, "a: " + strings.Repeat(mebibyte, 33), ""},
		{"Many large files", limits.InputSize, 65, "a: " + mebibyte, ""},
		{"Many files", limits.FilesRead, 10_001, "", ""},
		{"Many long files", limits.Entries, 201, "a:" + strings.Repeat("\n- a", 5000), ""},
		{"Brackets", limits.Nesting, 1, "a: " + strings.Repeat("[", 100_000), ""},
		{"Aliases of aliases", limits.AliasNodes, 1, strings.Join(aliases, "\n"), ""},
		{"Aliases of long text", limits.AliasText, 1, "a: &a " + mebibyte + "\nb: [" + strings.Repeat("*a,", 17) + "]", ""},
		{"Copies in a patch", limits.PatchCopy, 1, "a: " + mebibyte, patch(strings.Repeat("- {op: copy, from: /a, path: /b}\n", 3))},
		{"A mapping put in itself", limits.SelfCopies, 1, "a: {b: c}", doubling("{}")},
		{"The same, behind a selector", limits.Memory, 1, "a: {b: c}", doubling("{labelSelector: '!a'}")},
		{"Text that JSON escapes", limits.OutputSize, 40, "a: " + strings.Repeat("é", 1<<19), ""},
		{"A long annotation for every object", limits.OutputSize, 200, "", "commonAnnotations: {a: " + mebibyte + "}"},
		{"Many interpolations", limits.Entries, 1, "a: " + strings.Repeat("${1}", 1<<20), ""},
		{"A long sum", limits.TemplateOperators, 1, "a: ${" + strings.Repeat("1+", 240_000) + "1}", ""},
		{"Loops", limits.TemplateSteps, 1, loops(""), ""},
		{"Lists of lists", limits.TemplateValues, 1, "a: ${[for a in range(1024) : [for b in range(1024) : range(9)]]}", ""},
		{"Loops of text", limits.TemplateText, 1, loops(mebibyte[:500]), ""},
	}
}

func (e excess) files() map[string]string {
	files := map[string]string{"main.tf": "data \"kustomization_build\" \"app\" {\n  path = \"app\"\n  template_vars = {}\n}\n"}
	suffix := ""
	if strings.Contains(e.body, "${") || strings.Contains(e.body, "%{") {
		suffix = ".tpl"
	}
	var kustomization strings.Builder
	for i := range e.count {
		files[fmt.Sprintf("app/%d.yaml%s", i, suffix)] = fmt.Sprintf("apiVersion: v1\nkind: ConfigMap\nmetadata: {name: map%d}\n%s\n", i, e.body)
		fmt.Fprintf(&kustomization, "- %d.yaml\n", i)
	}
	files["app/kustomization.yaml"] = "resources:\n" + kustomization.String() + e.kustomization
	return files
}

// printRefusals measures plans that must fail, and name their limit.
func (b *bench) printRefusals(ctx context.Context, wanted *regexp.Regexp, runs int) error {
	fmt.Println("| Input | Limit | CPU | Wall | Memory |")
	fmt.Println("|---|---|--:|--:|--:|")
	for _, excess := range excesses() {
		if !wanted.MatchString(excess.name) {
			continue
		}
		workspace, err := b.NewWorkspace(ctx, "", excess.files())
		if err != nil {
			return err
		}
		costs := make([]cost, runs)
		for i := range costs {
			costs[i], err = measure(workspace.Command(ctx, "plan", "-no-color"))
			if err == nil || !strings.Contains(err.Error(), "Limit exceeded: "+excess.limit.Name+"\n") {
				return fmt.Errorf("%s is not refused for its %s: %w", excess.name, excess.limit.Name, err)
			}
		}
		fmt.Printf("| %s | %s | %s |\n", excess.name, excess.limit.Name, median(costs))
	}
	return nil
}
