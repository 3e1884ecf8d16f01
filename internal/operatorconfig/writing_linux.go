package operatorconfig

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// isBeingWritten asks for a read lease, which Linux refuses while anyone has
// the file open for writing. It says false for a file of another user.
func isBeingWritten(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	_, err = unix.FcntlInt(file.Fd(), unix.F_SETLEASE, unix.F_RDLCK)
	// A child that is being forked shares the descriptor, so closing it may not end the lease.
	_, _ = unix.FcntlInt(file.Fd(), unix.F_SETLEASE, unix.F_UNLCK)
	if !errors.Is(err, unix.EAGAIN) {
		return false
	}
	// Network file systems refuse leases in the same words, for reasons of their own.
	var volume unix.Statfs_t
	if unix.Statfs(path, &volume) != nil {
		return false
	}
	switch uint32(volume.Type) {
	case unix.NFS_SUPER_MAGIC, unix.CIFS_SUPER_MAGIC, unix.SMB2_SUPER_MAGIC:
		return false
	}
	return true
}
