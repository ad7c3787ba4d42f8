package yamldoc

import (
	"bytes"
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"terraform-provider-kustomization/internal/limits"
	"terraform-provider-kustomization/internal/problem"
)

var parserMessage = regexp.MustCompile(`^(?:yaml: )?(?:line (\d+): )?(.*)`)

// slips are what an editor or a paste leaves in a line, and the parser cannot name.
var slips = []struct {
	pattern *regexp.Regexp
	cause   string
}{
	{regexp.MustCompile(`^ *\t`), "the line is indented with a tab. Use spaces"},
	{regexp.MustCompile(`^ *\x{a0}|[:-]\x{a0}`), "the line has a non-breaking space. Use a plain one"},
	{regexp.MustCompile("^```"), "the line is a Markdown code fence. Remove it"},
	{regexp.MustCompile(`^\s*(//|/\*)`), "the line is a // or /* comment. Remove it, or start it with #"},
}

// syntaxError rewrites the parser's error as a place and a cause.
func syntaxError(name string, text []byte, err error) error {
	match := parserMessage.FindStringSubmatch(err.Error())
	where, cause := strings.TrimSuffix(name+":"+match[1], ":"), match[2]
	switch {
	case strings.Contains(cause, "exceeded max depth"):
		return limits.Nesting.Exceeded(where)
	case strings.Contains(cause, "unknown anchor"):
		// The parser's message quotes the word, which may be a password.
		cause = "a value starts with * but no anchor has that name. If it is text, quote it"
	case strings.Contains(cause, "<document start>"):
		cause = "another document starts without a separator. Put a line with --- before it"
	case strings.Contains(cause, "UTF-8"), strings.Contains(cause, "control characters"):
		cause += ". Save the file as UTF-8"
	default:
		reported, _ := strconv.Atoi(cmp.Or(match[1], "1"))
		if line, slip := slipNear(text, reported); slip != "" {
			where, cause = name+":"+strconv.Itoa(line), slip
		}
	}
	return problem.New("Invalid YAML", "%s: %s.", where, cause)
}

// slipNear looks around the reported line, since the parser may notice late or blame the parent.
func slipNear(text []byte, reported int) (number int, cause string) {
	for line := range bytes.Lines(text) {
		if number++; number < reported-2 || number > reported+1 {
			continue
		}
		for _, slip := range slips {
			if slip.pattern.Match(line) {
				return number, slip.cause
			}
		}
	}
	return 0, ""
}
