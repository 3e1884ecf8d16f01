package host

import (
	"os"
	"os/exec"
	"syscall"
)

// socketRoot is writable even in a container whose root file system is read-only.
const socketRoot = "/dev/shm"

// tieToParent has the kernel kill the plugin when the host dies, even one that
// is stopped or ignores its standard input.
func tieToParent(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

// killChildren ends whatever the plugin started.
func killChildren(process *os.Process) { _ = syscall.Kill(-process.Pid, syscall.SIGKILL) }
