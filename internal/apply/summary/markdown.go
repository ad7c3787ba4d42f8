package summary

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"sort"
	"strings"
)

// GitHub takes 65,536 characters in a comment. The rest is for what a pipeline adds.
const longest = 60_000

// Markdown reads the output of `terraform show -json` for a saved plan.
func Markdown(planJSON io.Reader) (string, error) {
	p, err := readPlan(planJSON)
	if err != nil {
		return "", err
	}
	changes, err := p.changes()
	if err != nil {
		return "", err
	}
	s := summary{changes: changes, others: p.others(), errored: p.Errored, manyInstances: len(p.instances()) > 1}

	// Diffs give way first: the longest, and those of new objects before all others. Then names do.
	most := len(changes) + len(s.others)
	for _, c := range changes {
		most = max(most, len(c.diff))
	}
	l := limits{most, most, most}
	for _, step := range []struct {
		limit *int
		least int
	}{{&l.newLines, 40}, {&l.lines, 40}, {&l.newLines, 0}, {&l.lines, 0}, {&l.names, 0}} {
		if len(s.print(l)) <= longest {
			break
		}
		*step.limit = min(most, max(step.least, sort.Search(most, func(limit int) bool {
			*step.limit = limit
			return len(s.print(l)) > longest
		})-1))
	}
	return s.print(l), nil
}

type summary struct {
	changes                []change
	others                 []resource
	errored, manyInstances bool
}

// limits are the most lines in the diff of a new object and of any other, and the most names in a list.
type limits struct{ newLines, lines, names int }

// page is a summary under limits.
type page struct {
	strings.Builder
	limits
	linesLeftOut, namesLeftOut int
}

func (s summary) print(l limits) string {
	p := page{limits: l}
	counts, names := map[action]int{}, map[action][]string{}
	var jobs, others []string
	for _, c := range s.changes {
		counts[c.action]++
		// The others have their names above their diffs.
		if c.action != changed && c.action != created {
			names[c.action] = append(names[c.action], s.name(c))
		}
		if c.runs {
			jobs = append(jobs, s.name(c))
		}
	}
	for _, r := range s.others {
		others = append(others, code(r.Address)+": "+strings.Join(r.Change.Actions, ", "))
	}

	fmt.Fprintf(&p, "**Kubernetes objects: %d to create, %d to change, %d to replace, %d to delete. %s will run.**\n",
		counts[created], counts[changed], counts[replaced], counts[deleted], counted(len(jobs), "Job"))
	if s.errored {
		p.WriteString("\n**The plan stopped with an error. It is incomplete, and cannot be applied.**\n")
	}
	p.list("Deleted", names[deleted])
	p.list("Replaced: deleted, and created again", names[replaced])
	p.list("Jobs that will run", jobs)
	for _, section := range []struct {
		action action
		verb   string
	}{{replaced, "Replace"}, {changed, "Change"}, {created, "Create"}} {
		var bare []string
		for _, c := range s.changes {
			if c.action == section.action && !p.object(section.verb+" "+s.name(c), c) && c.action != replaced {
				bare = append(bare, s.name(c))
			}
		}
		p.list(section.verb, bare)
	}
	p.list("No longer managed, and left in the cluster", names[forgotten])
	p.list("Updated in state, with no change to the object", names[untouched])
	p.list("Other resources in this plan", others)
	if p.linesLeftOut+p.namesLeftOut > 0 {
		fmt.Fprintf(&p, "\n**Cut to fit a comment: %s of diffs and %s are left out. `terraform show` of the plan has them.**\n",
			counted(p.linesLeftOut, "line"), counted(p.namesLeftOut, "name"))
	}
	return p.String()
}

func (s summary) name(c change) string {
	if s.manyInstances && c.instance != "" {
		return code(c.id.String()) + " in " + code(c.instance)
	}
	return code(c.id.String())
}

func (p *page) list(title string, entries []string) {
	if len(entries) == 0 {
		return
	}
	fmt.Fprintf(p, "\n### %s\n", title)
	for _, entry := range entries[:min(len(entries), p.names)] {
		fmt.Fprintf(p, "- %s\n", entry)
	}
	if more := len(entries) - p.names; more > 0 {
		p.namesLeftOut += more
		fmt.Fprintf(p, "- and %d more\n", more)
	}
}

// object prints a change, unless there is no room for any of its diff.
func (p *page) object(title string, c change) bool {
	limit := p.lines
	if c.action == created {
		limit = p.newLines
	}
	shown := c.diff[:min(len(c.diff), limit)]
	more := len(c.diff) - len(shown)
	if p.linesLeftOut += more; limit == 0 {
		return false
	}
	fmt.Fprintf(p, "\n#### %s\n", title)
	if len(c.notes) > 0 {
		fmt.Fprintln(p, strings.Join(c.notes, " "))
	}
	if more > 0 {
		shown = append(slices.Clip(shown), fmt.Sprintf("@@ %s left out", counted(more, "more line")))
	}
	if len(shown) > 0 {
		text := strings.Join(shown, "\n")
		fmt.Fprintf(p, "%[1]sdiff\n%[2]s\n%[1]s\n", fence(text, 3), text)
	}
	return true
}

func counted(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}

var backticks = regexp.MustCompile("`+")

// fence returns more backticks than the text has in a row, so that nothing in it is Markdown.
func fence(text string, least int) string {
	for _, run := range backticks.FindAllString(text, -1) {
		least = max(least, len(run)+1)
	}
	return strings.Repeat("`", least)
}

func code(text string) string {
	text = printable(text)
	ticks := fence(text, 1)
	if len(ticks) > 1 {
		text = " " + text + " "
	}
	return ticks + text + ticks
}
