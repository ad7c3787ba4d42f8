// Package redact keeps Secrets and credentials out of what other programs say.
package redact

import (
	"cmp"
	"encoding/base64"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"terraform-provider-kustomization/internal/read/yamldoc"
)

// Secrets holds the values that no message may show. Kustomize's quotations are
// cut out first (see QuotedInput); this catches what a helm, a plugin or
// an unforeseen error repeats.
type Secrets []string

// Add adds a value.
func (s *Secrets) Add(value string) {
	*s = append(*s, value)
	// A chart may take a database's address apart.
	if match := addressPassword.FindStringSubmatch(value); match != nil {
		*s = append(*s, match[1])
	}
}

var addressPassword = regexp.MustCompile(`^[\w+:]+://[^:/@]*:(.+)@`)

// AddAssignment adds the value of KEY=value. Without one, the key may be a stray
// line of base64, and is added instead.
func (s *Secrets) AddAssignment(line string) {
	key, value, _ := strings.Cut(line, "=")
	s.Add(cmp.Or(strings.TrimLeft(value, "="), key))
}

// AddValues adds each scalar in a document, apart from its keys and booleans.
func (s *Secrets) AddValues(node *yaml.Node) {
	for i, child := range node.Content {
		if node.Kind != yaml.MappingNode || i%2 == 1 {
			s.AddValues(child)
		}
	}
	if tag := node.ShortTag(); node.Kind == yaml.ScalarNode && tag != "!!bool" && tag != "!!null" {
		s.Add(node.Value)
	}
}

// AddObject adds the data of a Secret, or of a patch to one.
func (s *Secrets) AddObject(doc *yaml.Node) {
	if yamldoc.Lookup(doc, "kind").Value == "Secret" {
		s.AddValues(yamldoc.Lookup(doc, "data"))
		s.AddValues(yamldoc.Lookup(doc, "stringData"))
	}
}

// AddJSONPatch adds what a patch may put into a Secret's data.
func (s *Secrets) AddJSONPatch(patch *yaml.Node) {
	for _, operation := range patch.Content {
		if path := yamldoc.Lookup(operation, "path").Value; strings.HasPrefix(path, "/data") || strings.HasPrefix(path, "/stringData") {
			s.AddValues(yamldoc.Lookup(operation, "value"))
		}
	}
}

// Hide replaces each line of each value: plain, escaped, in other capitals, encoded or decoded.
func (s Secrets) Hide(message string) string {
	// Hiding every 1 and "no" would leave no message.
	const shortest = 4

	var forms []string
	for _, value := range s {
		value = strings.Trim(value, "\"' \n")
		decoded, _ := base64.StdEncoding.DecodeString(value)
		for line := range strings.Lines(value + "\n" + string(decoded) + "\n" + base64.StdEncoding.EncodeToString([]byte(value))) {
			line = strings.TrimSpace(line)
			if len(line) < shortest {
				continue
			}
			// The caller may have put the message on one line.
			folded := strings.Join(strings.Fields(line), " ")
			forms = append(forms, line, folded, strings.Trim(strconv.Quote(line), `"`))
			// In other capitals, a shorter one is often a word of the message.
			if len(line) >= 2*shortest {
				forms = append(forms, strings.ToLower(folded), strings.ToUpper(folded))
			}
		}
	}
	forms = slices.DeleteFunc(forms, func(form string) bool { return len(form) > len(message) })
	slices.SortFunc(forms, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	for _, form := range forms {
		message = strings.ReplaceAll(message, form, "(hidden)")
	}
	return Credentials(message)
}

var credentials = regexp.MustCompile(`(https?://)[^/@\s]+@|([?&](?i:[\w-]*(?:token|signature|sig))=)[^&\s'"]+`)

// Credentials hides the password or token in a URL.
func Credentials(text string) string { return credentials.ReplaceAllString(text, "$1$2") }

// quotations are the ways in which kustomize repeats its input in a message.
var quotations = []struct {
	pattern     *regexp.Regexp
	replacement string
}{
	{regexp.MustCompile("(?s)trouble configuring builtin (\\w+) with config: `.*`: "), "$1: "},
	{regexp.MustCompile(`(?s)(?:merging from|annotations for) generator &\{.*?\}: (id |[a-z])`), "$1"},
	{regexp.MustCompile(`resid\.ResId\{.*?Kind:"(\w*)".*?Name:"([^"]*)".*?\}`), "$1 $2"},
	{regexp.MustCompile(`\[patch: ".*"\]`), "an inline patch"},
	{regexp.MustCompile(`(?s)literal sources \[.*`), "a literal is not of the form KEY=value"},
	{regexp.MustCompile(`unmarshal errors:\n\s*`), ""},
	{regexp.MustCompile("(!!\\w+) `[^`]*`"), "$1"},
	{regexp.MustCompile(`(?s)(?::? node contents:|\n|map\[|map\S*\{|&\{|\{"| for value | in object | in \[|, Patch=|: [\w-]+: [^\n]*\n).*`), ""},
}

// QuotedInput cuts the input out of one of kustomize's messages.
func QuotedInput(message string) string {
	for _, quotation := range quotations {
		message = quotation.pattern.ReplaceAllString(message, quotation.replacement)
	}
	return message
}
