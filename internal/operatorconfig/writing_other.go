//go:build !linux

package operatorconfig

// isBeingWritten cannot tell here, which leaves the wait for two equal readings.
func isBeingWritten(string) bool { return false }
