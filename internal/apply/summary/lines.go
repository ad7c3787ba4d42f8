package summary

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"terraform-provider-kustomization/internal/manifest"
)

// line is one line of an object as YAML.
type line struct {
	text string
	// key is equal for two lines only if they have one value at one place in the object.
	key string
	// parent is the index of the line that says where this one is, or -1.
	parent int
	// inSequence means that only its neighbours say where it is, as in a text or a list without names.
	inSequence bool
}

type printer struct{ lines []line }

// position is where a printer is in an object.
type position struct {
	indent, path string
	parent       int
	inSequence   bool
}

func linesOf(object manifest.Fields) []line {
	var p printer
	p.fields(object, position{parent: -1}, "")
	return p.lines
}

// add returns the position of the lines below the new one.
func (p *printer) add(at position, text, identity string) position {
	p.lines = append(p.lines, line{at.indent + text, at.path + "\x00" + identity, at.parent, at.inSequence})
	at.parent = len(p.lines) - 1
	return at
}

// fields prints a map. That of a list's item has a dash, and its name first.
func (p *printer) fields(fields manifest.Fields, at position, dash string) {
	keys := slices.Sorted(maps.Keys(fields))
	if i := slices.Index(keys, "name"); i > 0 && dash != "" {
		keys = slices.Insert(slices.Delete(keys, i, i+1), 0, "name")
	}
	for i, key := range keys {
		first := len(p.lines)
		p.value(dash, scalar(key)+":", fields[key], at)
		if i == 0 && dash != "" {
			at.parent, dash = first, "  "
		}
	}
}

func (p *printer) value(dash, label string, value any, at position) {
	below := func(suffix, indent string) position {
		inner := p.add(at, dash+label+suffix, dash+label+suffix)
		inner.indent, inner.path = at.indent+strings.Repeat(" ", len(dash))+indent, at.path+"\x00"+label
		return inner
	}
	if text, fits := inline(value); fits {
		identity := text
		if hidden, isVeiled := value.(veiled); isVeiled {
			identity = fmt.Sprintf("%#v", hidden.value)
		}
		p.add(at, dash+label+" "+text, dash+label+identity)
		return
	}
	switch value := value.(type) {
	case manifest.Fields:
		p.fields(value, below("", "  "), "")
	case []any:
		p.items(value, below("", ""))
	case string:
		text, endsLine := strings.CutSuffix(value, "\n")
		inner := below(map[bool]string{true: " |", false: " |-"}[endsLine], "  ")
		inner.inSequence = true
		for textLine := range strings.SplitSeq(text, "\n") {
			for _, piece := range pieces(textLine) {
				p.add(inner, printable(piece), piece)
			}
		}
	}
}

func (p *printer) items(items []any, list position) {
	for _, value := range items {
		at := list
		name, isNamed := asFields(value)["name"].(string)
		at.path, at.inSequence = at.path+"\x00"+name, !isNamed
		switch _, isList := value.([]any); {
		case len(asFields(value)) > 0:
			p.fields(asFields(value), at, "- ")
		case isList:
			at.indent += "  "
			fallthrough
		default:
			p.value("", "-", value, at)
		}
	}
}

const (
	widestList = 80
	widestLine = 300
)

// inline returns a value that fits on its label's line.
func inline(value any) (text string, fits bool) {
	switch value := value.(type) {
	case nil:
		return "null", true
	case remark:
		return "(" + string(value) + ")", true
	case veiled:
		return inline(value.shown)
	case string:
		if len(value) > widestLine || strings.Contains(value, "\n") {
			return "", false
		}
		return scalar(value), true
	case manifest.Fields:
		return "{}", len(value) == 0
	case []any:
		texts := make([]string, len(value))
		for i, item := range value {
			if texts[i], fits = inline(item); !fits {
				return "", false
			}
		}
		text = "[" + strings.Join(texts, ", ") + "]"
		return text, len(text) <= widestList
	default:
		return fmt.Sprint(value), true
	}
}

var (
	plainText = regexp.MustCompile(`^[\w/$-][\w./:@=+$()-]*( [\w./@=+$()-]+)*$`)
	otherType = regexp.MustCompile(`^(?i:true|false|null|-|-?[\d.]+(e[+-]?\d+)?)$|:( |$)`)
)

// scalar quotes a text that could be taken for anything else, a remark included.
func scalar(text string) string {
	if plainText.MatchString(text) && !otherType.MatchString(text) {
		return text
	}
	return strconv.Quote(text)
}

// pieces breaks a long line, such as of JSON, where an edit does not move the later breaks.
// A backslash says that the line goes on.
func pieces(text string) (pieces []string) {
	if len(text) <= widestLine {
		return []string{text}
	}
	for clause := range strings.SplitAfterSeq(text, ",") {
		for chunk := range slices.Chunk([]rune(clause), widestLine) {
			pieces = append(pieces, string(chunk)+`\`)
		}
	}
	pieces[len(pieces)-1] = strings.TrimSuffix(pieces[len(pieces)-1], `\`)
	return pieces
}

// printable escapes what could end a line, or hide or reorder text.
func printable(text string) string {
	var escaped strings.Builder
	for _, r := range text {
		if unicode.IsPrint(r) || r == '\t' {
			escaped.WriteRune(r)
		} else {
			escaped.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return escaped.String()
}
