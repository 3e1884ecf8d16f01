package localcluster

import "syscall"

// childAttributes has the kernel kill a child when its parent dies. Its own
// process group keeps Ctrl-C from it, so that the parent can stop things in order.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL, Setpgid: true}
}
