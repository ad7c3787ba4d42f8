package limits

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestTheGuideListsEachLimit(t *testing.T) {
	guide, err := os.ReadFile("../../docs/guides/inputs.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, limit := range []Limit{
		FileSize, InputSize, FilesRead, Entries, Nesting, AliasNodes, AliasText, PatchCopy, SelfCopies, Memory, OutputSize,
		TemplateOperators, TemplateSteps, TemplateValues, TemplateText,
	} {
		if row := fmt.Sprintf("| %s | %s |", limit.Name, limit); !strings.Contains(string(guide), row) {
			t.Errorf("the guide lacks %s", row)
		}
	}
}

func TestALimitIsInclusive(t *testing.T) {
	if at, past := FilesRead.Check(FilesRead.Max, "a"), FilesRead.Check(FilesRead.Max+1, "a"); at != nil || past == nil {
		t.Errorf("at the limit: %v; past it: %v", at, past)
	}
}
