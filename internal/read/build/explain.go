package build

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"terraform-provider-kustomization/internal/limits"
	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/read/redact"
	"terraform-provider-kustomization/internal/read/source"
)

const (
	crashPrefix     = "kustomize crashed: "
	duplicateObject = "Duplicate object"
)

// remedies gives the causes that people meet most a summary and a way out.
var remedies = []struct{ cause, summary, advice, argument string }{
	{"must specify --enable-helm", "Helm is off", "Set enable_helm = true in kustomize_options.", "kustomize_options"},
	{"external plugins disabled", "Plugins are off", "Set enable_alpha_plugins = true in kustomize_options, and enable_exec = true for an exec function.", "kustomize_options"},
	{"no 'git' program", "Git not found", "A remote base needs git. Install it, on the PATH that Terraform runs with.", ""},
	{helmNotFound, "Helm not found", "Install helm, or set helm_path in kustomize_options.", "kustomize_options"},
	{"credential not found", "Not logged in to the chart's registry", "Run helm registry login as the user who runs Terraform, or set config_home in helm_globals to a directory that holds such a login.", "helm_charts"},
	{"installed?)", "Helm failed", "", "helm_charts"},
	{"failed to run '", "Cannot fetch a remote base", "Check the address, its ref, and that git can reach it without a prompt. If it is a local path, start it with ./ instead.", ""},
	{"is not in or below", "File outside the kustomization", source.LoadRestrictionAdvice, ""},
	{"cycle detected", "Bases form a cycle", "Kustomize also takes a base that contains its user for a cycle. Move the base into a directory beside it.", ""},
	{"cannot be absolute", "Absolute path to a base", "In a kustomization file, write it relative to that file.", ""},
	{"cannot merge or replace", "Nothing to merge into", "A generator with behavior merge or replace needs an object of that name and namespace in a base.", ""},
	{"does not exist", "File not found", "Create it or correct the path.", ""},
	{"no matches for Id", "Patch matches no object", "Check the patch's apiVersion, kind, name and namespace, or give it a target.", "patches"},
	{"unable to parse SM or JSON patch", "Invalid patch", "A strategic merge patch needs a kind and a metadata.name, even with a target; a JSON patch is a list of operations, and strict JSON if it starts with [.", "patches"},
	{"Unexpected kind", "Invalid patch", "Each operation of a JSON patch needs an op, in lower case: add, remove, replace, move, copy or test.", "patches"},
	{"operation does not apply", "JSON patch does not apply", "Check the operation's path against the object.", "patches"},
	{"behavior must be merge or replace", duplicateObject, "A generator makes an object that exists already. Rename it, or set its behavior.", ""},
	{"replacement", "Replacement failed", "", "replacements"},
	{"number of previous names", "Comma in a name", "Kustomize cannot rename an object that has a comma in its name, namespace or kind. Remove the comma.", ""},
	{crashPrefix, "Kustomize crashed", "Look there, and in its bases, for a field of the wrong shape, such as a list in place of a mapping or an empty list item.", ""},
}

var (
	visitedDir  = regexp.MustCompile(`(?:accumulation of|merging from|target for) path '([^']+)'`)
	duplicateID = regexp.MustCompile(`already registered id: (\w+)\.[^/]*/([^\s']+)`)
)

// explain rewrites kustomize's error as its root cause, its place and a way out.
func (s *session) explain(err error) error {
	message, dir := unquoteComponents(err.Error()), s.tree.Root
	for _, match := range visitedDir.FindAllStringSubmatch(message, -1) {
		dir = match[1]
	}
	place := s.tree.Notes.Place(dir)
	where := place.Name

	if match := duplicateID.FindStringSubmatch(message); match != nil {
		places := cmp.Or(strings.Join(s.tree.Notes.Resembling(match[1], match[2]), " and "), "its generators")
		return problem.New(duplicateObject, "In %s, two objects end up with the same ID, %s %s (name.namespace). See %s. Remove or rename one, and look for a base included twice or a patch that renames an object.",
			where, match[1], match[2], places).At(place.Argument)
	}
	if strings.Contains(message, "accumulated size increase of copy") {
		return limits.PatchCopy.Exceeded("A JSON patch in " + where)
	}
	if strings.Contains(message, "found a tab character") && len(s.tree.Notes.TabFiles) > 0 {
		return problem.New("Cannot embed a file", "%s starts with a tab, which kustomize cannot put into a ConfigMap. Remove the tab, or start the file with other text.", strings.Join(s.tree.Notes.TabFiles, ", "))
	}

	cause := rootCause(message)
	summary, advice, argument := "Kustomize failed", "", place.Argument
	for _, remedy := range remedies {
		if strings.Contains(cause, remedy.cause) {
			summary, advice = remedy.summary, remedy.advice
			if place.IsOverlay || remedy.argument == "kustomize_options" {
				argument = remedy.argument
			}
			break
		}
	}
	detail := "In " + where + ": " + strings.TrimRight(s.tree.Notes.Secrets.Hide(helmCommand.ReplaceAllString(cause, "")), ".: ") + ". " + advice
	return problem.New(summary, "%s", strings.TrimSpace(detail)).At(argument)
}

var quotedComponentError = regexp.MustCompile(`(?:accumulateDirectory:|loader\.New) (".*")`)

// unquoteComponents undoes the quoting that each level of components adds.
func unquoteComponents(message string) string {
	for {
		match := quotedComponentError.FindStringSubmatchIndex(message)
		if match == nil {
			return message
		}
		quoted, err := strconv.QuotedPrefix(message[match[2]:])
		if err != nil {
			return message
		}
		inner, _ := strconv.Unquote(quoted)
		message = message[:match[0]] + inner
	}
}

var (
	// Kustomize tries each resource as a file and then as a directory, and
	// reports both failures at every level.
	chain = regexp.MustCompile(`accumulation err='[^\n]*?(?:must resolve to a file|does not exist|URL is a git repository|is not in or below '[^']*')': ` +
		`|accumulation err='|(?:accumulating|merging) (?:resources|components)(?: from '[^']*')?: ` +
		`|(?:recursed \w+ \w+|couldn't make target for) path '[^']*': `)
	notADirectory = regexp.MustCompile(`(?s)': must build at directory: '[^']*': file is not directory.*`)
	helmCommand   = regexp.MustCompile(`(?s)unable to run: '.*installed\?\): `)
	ownOutput     = regexp.MustCompile(`unable to run: '|failed to run '|failure in plugin`)
	helmDump      = regexp.MustCompile(`(?s)\nHelm template:.*(unable to run: ')`)
)

func rootCause(message string) string {
	message = chain.ReplaceAllString(notADirectory.ReplaceAllString(message, ""), "")
	if ownOutput.MatchString(message) {
		// What helm, git or a plugin printed is the cause.
		return strings.Join(strings.Fields(helmDump.ReplaceAllString(message, " $1")), " ")
	}
	return redact.QuotedInput(message)
}
