package localcluster

import (
	"net"
	"sync"
	"sync/atomic"
)

type networkState int

const (
	networkUp networkState = iota
	networkCut
	networkBlackHole
)

// faultyListener breaks connections beneath TLS and HTTP/2, as a network does.
type faultyListener struct {
	net.Listener

	mu    sync.Mutex
	state networkState
	conns map[*faultyConn]struct{}
}

func (l *faultyListener) Accept() (net.Conn, error) {
	raw, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	conn := &faultyConn{Conn: raw, listener: l}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.conns[conn] = struct{}{}
	conn.enter(l.state)
	return conn, nil
}

func (l *faultyListener) set(state networkState) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.state = state
	for conn := range l.conns {
		conn.enter(state)
	}
}

func (l *faultyListener) open() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.conns)
}

type faultyConn struct {
	net.Conn
	listener *faultyListener
	dropping atomic.Bool
}

func (c *faultyConn) enter(state networkState) {
	switch {
	case state == networkBlackHole:
		c.dropping.Store(true)
	// A connection that has dropped bytes cannot go on.
	case state == networkCut, c.dropping.Load():
		_ = c.Conn.Close()
	}
}

func (c *faultyConn) Read(buffer []byte) (int, error) {
	for {
		n, err := c.Conn.Read(buffer)
		if err != nil || !c.dropping.Load() {
			return n, err
		}
	}
}

func (c *faultyConn) Write(data []byte) (int, error) {
	if c.dropping.Load() {
		return len(data), nil
	}
	return c.Conn.Write(data)
}

func (c *faultyConn) Close() error {
	c.listener.mu.Lock()
	delete(c.listener.conns, c)
	c.listener.mu.Unlock()
	return c.Conn.Close()
}
