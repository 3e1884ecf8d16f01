//go:build !linux

package localcluster

import "syscall"

// childAttributes leaves a child in its parent's process group, where Ctrl-C reaches it.
func childAttributes() *syscall.SysProcAttr { return nil }
