package host

import (
	"crypto/rand"
	"os"
	"os/exec"
	"syscall"
)

// newAddress names an abstract socket, which needs no writable folder and vanishes with its process.
func newAddress() (address string, unlink func(), err error) {
	return "unix-abstract:shiftwork-plugin-" + rand.Text(), func() {}, nil
}

// tieToParent has the kernel kill the plugin when the host dies, even one that
// is stopped or ignores its standard input.
func tieToParent(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

// kill ends the plugin and whatever it started.
func kill(process *os.Process) error {
	return syscall.Kill(-process.Pid, syscall.SIGKILL)
}
