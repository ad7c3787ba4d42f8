package testbed

import (
	"os/exec"
	"syscall"
)

// dieWithParent ends a program even if the test that started it panics.
func dieWithParent(process *exec.Cmd) {
	process.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}
