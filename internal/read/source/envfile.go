package source

import (
	"bufio"
	"bytes"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"terraform-provider-kustomization/internal/problem"
	"terraform-provider-kustomization/internal/read/yamldoc"
)

// shellHabits mean one thing to a shell or dotenv, and another to kustomize.
// The value stays the CLI's, so that the hash suffix does.
var shellHabits = []struct {
	pattern *regexp.Regexp
	kept    string
}{
	{regexp.MustCompile(`^[^#=]+=(".*"|'.*')\s*$`), "the quotes"},
	{regexp.MustCompile(`^[^#=]+=.*[ \t]# `), "the comment"},
	{regexp.MustCompile(`^[^#=]+=.*[ \t]\n?$`), "the trailing space"},
}

// validKey is what the API server takes. It would quote any other in its error.
var validKey = regexp.MustCompile(`^[\w.-]+$`)

const keyAdvice = "A key has only letters, digits, dashes, dots and underscores."

func (t *Tree) checkEnv(f *file) ([]byte, error) {
	decoded, err := yamldoc.Text(f.content)
	if err != nil || !utf8.Valid(decoded) || bytes.IndexByte(decoded, 0) >= 0 {
		return nil, problem.New("Invalid env file", "%s is not valid text. Save it as UTF-8.", f.name)
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(decoded))
	text = strings.ReplaceAll(text, "\n\ufeff", "\n") // Left by joining files.

	number := 0
	for line := range strings.Lines(text) {
		number++
		if len(line) >= bufio.MaxScanTokenSize {
			return nil, problem.New("Line too long", "%s:%d: kustomize drops a line longer than 64 KiB, and every line after it. Put the value in a file of its own, under the generator's files.", f.name, number)
		}
		if f.isSecret {
			if err := t.checkSecretLine(f.name, number, line); err != nil {
				return nil, err
			}
		}
		for _, habit := range shellHabits {
			if habit.pattern.MatchString(line) {
				t.Notes.Warn(problem.New("Env file is read literally", "%s:%d: kustomize keeps %s as part of the value. If that is intended, use the generator's files instead.", f.name, number, habit.kept))
			}
		}
	}
	return []byte(text), nil
}

// checkSecretLine keeps a value from becoming a key, which plans and errors show.
func (t *Tree) checkSecretLine(name string, number int, line string) error {
	const advice = "A value cannot span lines; put such a one in a file of its own, under the generator's files."
	line = strings.TrimLeftFunc(strings.TrimSuffix(line, "\n"), unicode.IsSpace)
	key, _, found := strings.Cut(line, "=")
	switch {
	case line == "" || line[0] == '#':
		return nil
	case !validKey.MatchString(key):
		return problem.New("Invalid env file", "%s:%d: the line is not of the form KEY=value. %s %s", name, number, keyAdvice, advice)
	case !found:
		t.Notes.Warn(problem.New("Env file is read literally", "%s:%d: the line has no =, so kustomize makes it a key with an empty value. %s", name, number, advice))
	}
	t.Notes.Secrets.AddAssignment(line)
	return nil
}
