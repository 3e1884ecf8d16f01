package localcluster

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"strconv"
	"sync"
)

const loopback = "127.0.0.1"

var portsHandedOut sync.Map

// FreePort returns an unused loopback port. It lies below the range that the
// kernel gives to outgoing connections, so that none takes it while its server
// starts or is down.
func FreePort() (int, error) {
	for range 100 {
		port := 12000 + rand.IntN(20000)
		if _, taken := portsHandedOut.LoadOrStore(port, true); !taken && PortIsFree(port) {
			return port, nil
		}
	}
	return 0, errors.New("found no free port between 12000 and 32000")
}

// PortIsFree reports whether a server could listen on this loopback port.
func PortIsFree(port int) bool {
	listener, err := net.Listen("tcp", loopbackAddress(port))
	return err == nil && listener.Close() == nil
}

func loopbackAddress(port int) string {
	return net.JoinHostPort(loopback, strconv.Itoa(port))
}

// requireLoopback keeps a sample that names a real host from being dialled.
func requireLoopback(address string) error {
	host, _, err := net.SplitHostPort(address)
	if err != nil {
		return err
	}
	if host != "localhost" && !net.ParseIP(host).IsLoopback() {
		return fmt.Errorf("the local cluster dials only loopback addresses, not %q", address)
	}
	return nil
}

func probePort(ctx context.Context, address string) error {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", address)
	if err != nil {
		return err
	}
	return conn.Close()
}
