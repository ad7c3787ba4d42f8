package main

import "fmt"

// subjects are the kustomizations to read, to plan again and to install.
type subjects struct{ read, replan, install []string }

// rowsAgainst sets each kind of work beside the same at an earlier commit.
func (b *bench) rowsAgainst(earlier *bench, commit string, dirs subjects) (rows []row) {
	add := func(name string, work func(*bench) preparer) {
		rows = append(rows, row{name, commit, work(b), work(earlier)})
	}
	for _, dir := range dirs.read {
		add("Plan that reads "+shortName(dir), func(b *bench) preparer { return b.plan(0, fmt.Sprintf(buildConfig, dir)) })
	}
	for _, m := range []module{mainModule, kubectlModule} {
		add("Mocked first plan of 1,000 objects through "+m.String(), func(b *bench) preparer { return b.mockedPlan(m, 1000) })
		for _, dir := range dirs.replan {
			add("Empty re-plan of "+shortName(dir)+" through "+m.String(), func(b *bench) preparer { return b.replan(m.applying(dir)) })
		}
		for _, dir := range dirs.install {
			add("First install of "+shortName(dir)+" through "+m.String(), func(b *bench) preparer { return b.firstInstall(m.applying(dir)) })
		}
	}
	return rows
}
