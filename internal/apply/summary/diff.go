package summary

import "github.com/pmezard/go-difflib/difflib"

// neighbours is how many lines are shown on each side of a change in a sequence.
const neighbours = 2

// diff returns the changed lines, each below those that say where it is.
func diff(before, after []line) []string {
	type row struct {
		sign string
		line
		// rows maps the indexes of its own version to those of the merged list.
		rows []int
	}
	var merged []row
	rowsBefore, rowsAfter := make([]int, len(before)), make([]int, len(after))
	for _, span := range difflib.NewMatcher(keysOf(before), keysOf(after)).GetOpCodes() {
		for i := span.I1; i < span.I2; i++ {
			sign := "-"
			if rowsBefore[i] = len(merged); span.Tag == 'e' {
				sign, rowsAfter[span.J1+i-span.I1] = " ", len(merged)
			}
			merged = append(merged, row{sign, before[i], rowsBefore})
		}
		for j := span.J1; j < span.J2 && span.Tag != 'e'; j++ {
			rowsAfter[j] = len(merged)
			merged = append(merged, row{"+", after[j], rowsAfter})
		}
	}

	shown := make([]bool, len(merged))
	show := func(i int) {
		for shown[i] = true; merged[i].parent >= 0; shown[i] = true {
			i = merged[i].rows[merged[i].parent]
		}
	}
	for i, r := range merged {
		if r.sign == " " {
			continue
		}
		show(i)
		for near := max(i-neighbours, 0); r.inSequence && near <= min(i+neighbours, len(merged)-1); near++ {
			if merged[near].inSequence {
				show(near)
			}
		}
	}

	var lines []string
	last := -1
	for i, r := range merged {
		if !shown[i] {
			continue
		}
		if last >= 0 && last < i-1 && r.inSequence && merged[last].inSequence {
			lines = append(lines, "@@")
		}
		lines, last = append(lines, r.sign+" "+r.text), i
	}
	return lines
}

func keysOf(lines []line) []string {
	keys := make([]string, len(lines))
	for i, l := range lines {
		keys[i] = l.key
	}
	return keys
}
