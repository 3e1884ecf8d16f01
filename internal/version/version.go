// Package version says which build of Shiftwork is running.
package version

import (
	"cmp"
	"runtime/debug"
)

// release is set by the linker in an image build, which has no git history to read.
var release string

// String returns the release, or the module version that Go recorded from git.
func String() string {
	info, ok := debug.ReadBuildInfo()
	if !ok || info.Main.Version == "" || info.Main.Version == "(devel)" {
		return cmp.Or(release, "devel")
	}
	return cmp.Or(release, info.Main.Version)
}
