package render

import (
	"bytes"
	"fmt"
	"regexp"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"terraform-provider-kustomization/internal/limits"
	"terraform-provider-kustomization/internal/problem"
)

// lastMark returns the place of the last ${ or %{, or -1.
func lastMark(text []byte) int {
	return max(bytes.LastIndex(text, []byte("${")), bytes.LastIndex(text, []byte("%{")))
}

var loneReturn = regexp.MustCompile(`\r(?:[^\n]|$)`)

// withoutLoneReturns sees to a CR that no LF follows. HCL would take the whole
// rest of the template for plain text.
func withoutLoneReturns(name string, text []byte) ([]byte, error) {
	found := loneReturn.FindIndex(text[:lastMark(text)])
	switch {
	case found == nil:
		return text, nil
	case !bytes.Contains(text, []byte("\n")):
		return bytes.ReplaceAll(text, []byte("\r"), []byte("\n")), nil
	default:
		line := 1 + bytes.Count(text[:found[0]], []byte("\n"))
		return nil, problem.New(summary, `%s:%d: the line holds a stray carriage return. Remove it, or write it as ${"\r"}.`, name, line)
	}
}

// checkDepth refuses a template on which HCL's recursion would overflow the
// stack, which ends the process.
func checkDepth(name string, text []byte) error {
	// Lexing takes a hundred bytes for each token, and cannot be stopped.
	if err := limits.Entries.Check(bytes.Count(text, []byte("\n"))+bytes.Count(text, []byte("{")), name); err != nil {
		return err
	}
	tokens, _ := hclsyntax.LexTemplate(text, name, hcl.InitialPos)
	var brackets, blocks, operators int
	for i, token := range tokens {
		switch token.Type {
		case hclsyntax.TokenOParen, hclsyntax.TokenOBrack, hclsyntax.TokenOBrace, hclsyntax.TokenTemplateInterp:
			brackets++
		case hclsyntax.TokenTemplateControl:
			brackets++
			blocks = max(0, blocks+blocksOpenedBy(tokens[i+1:]))
		case hclsyntax.TokenCParen, hclsyntax.TokenCBrace, hclsyntax.TokenTemplateSeqEnd:
			brackets = max(0, brackets-1)
		case hclsyntax.TokenCBrack:
			// In a[b][c], each index contains the one before.
			brackets, operators = max(0, brackets-1), operators+1
		case hclsyntax.TokenBang, hclsyntax.TokenQuestion, hclsyntax.TokenAnd, hclsyntax.TokenOr,
			hclsyntax.TokenPlus, hclsyntax.TokenMinus, hclsyntax.TokenStar, hclsyntax.TokenSlash, hclsyntax.TokenPercent,
			hclsyntax.TokenEqualOp, hclsyntax.TokenNotEqual,
			hclsyntax.TokenLessThan, hclsyntax.TokenLessThanEq, hclsyntax.TokenGreaterThan, hclsyntax.TokenGreaterThanEq:
			operators++
		default:
		}

		switch line := token.Range.Start.Line; {
		case max(brackets, blocks) > limits.Nesting.Max:
			return limits.Nesting.Exceeded(fmt.Sprintf("%s:%d", name, line))
		case operators > limits.TemplateOperators.Max:
			return limits.TemplateOperators.Exceeded(fmt.Sprintf("%s:%d", name, line))
		case brackets == 0:
			operators = 0
		}
	}
	return nil
}

// blocksOpenedBy is 1 for the tokens of an if or a for, and -1 for those of its end.
func blocksOpenedBy(directive hclsyntax.Tokens) int {
	for _, token := range directive {
		if token.Type == hclsyntax.TokenNewline || token.Type == hclsyntax.TokenComment {
			continue
		}
		switch string(token.Bytes) {
		case "if", "for":
			return 1
		case "endif", "endfor":
			return -1
		}
		break
	}
	return 0
}
