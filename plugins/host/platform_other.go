//go:build !linux

package host

import (
	"os"
	"os/exec"
)

var socketRoot = os.TempDir()

// tieToParent has nothing to add here: a plugin exits when its standard input ends.
func tieToParent(*exec.Cmd) {}

func killChildren(*os.Process) {}
