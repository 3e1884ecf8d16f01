//go:build !linux

package host

import (
	"os"
	"os/exec"
	"path/filepath"
)

// newAddress names a socket file, which can be unlinked as soon as the host has connected.
func newAddress() (address string, unlink func(), err error) {
	dir, err := os.MkdirTemp("", "shiftwork")
	return "unix:" + filepath.Join(dir, "s"), func() { _ = os.RemoveAll(dir) }, err
}

// tieToParent has nothing to add here: a plugin exits when its standard input ends.
func tieToParent(*exec.Cmd) {}

func kill(process *os.Process) error { return process.Kill() }
