package host

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"strings"
	"syscall"

	"github.com/shiftwork-operator/shiftwork/plugins/internal/wire"
)

// fileState tells whether a file was replaced or edited. It holds nil for one that is absent.
type fileState struct{ info fs.FileInfo }

func stat(path string) fileState {
	info, _ := os.Stat(path)
	return fileState{info}
}

func (f fileState) same(other fileState) bool {
	a, b := f.info, other.info
	if a == nil || b == nil {
		return a == nil && b == nil
	}
	return os.SameFile(a, b) && a.Size() == b.Size() && a.Mode() == b.Mode() && a.ModTime().Equal(b.ModTime())
}

// verify checks the program's file, and returns the state in which it was found.
func verify(spec Spec, needsChecksum bool) (fileState, error) {
	info, err := os.Stat(spec.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fileState{}, errors.New("does not exist; install it, or correct its path")
	case err != nil:
		return fileState{}, fmt.Errorf("cannot be read: %w", withoutPath(err))
	case !info.Mode().IsRegular():
		return fileState{}, errors.New("is not a regular file; correct its path")
	case spec.SHA256 == "" && needsChecksum:
		return fileState{}, errors.New("is registered with no checksum; set its sha256")
	case spec.SHA256 == "":
		return fileState{info}, nil
	}
	sum, err := wire.Checksum(spec.Path)
	if err != nil {
		return fileState{}, fmt.Errorf("cannot be read: %w", withoutPath(err))
	}
	if !strings.EqualFold(sum, spec.SHA256) {
		return fileState{}, fmt.Errorf("has the SHA-256 checksum %s, not the registered %s; replace the file, or correct its sha256", sum, strings.ToLower(spec.SHA256))
	}
	return fileState{info}, nil
}

// explainExec words the failure to run a file that is known to exist.
func explainExec(err error) error {
	switch {
	case errors.Is(err, syscall.ENOEXEC):
		return fmt.Errorf("is not a program for %s/%s (exec format error); build it for that platform", runtime.GOOS, runtime.GOARCH)
	case errors.Is(err, fs.ErrPermission):
		return errors.New("is not executable (permission denied); check its mode, and that its volume is not mounted noexec")
	case errors.Is(err, fs.ErrNotExist):
		return errors.New("needs an interpreter or dynamic loader that is not installed; link it statically, in Go with CGO_ENABLED=0")
	}
	return fmt.Errorf("cannot be run: %w", withoutPath(err))
}

func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
