package release

import (
	"io"
	"net"
	"sync"

	. "github.com/onsi/ginkgo/v2"

	"github.com/shiftwork-operator/shiftwork/test/harness"
)

// Service forwards connections on loopback to one replica's webhook.
type Service struct {
	port int

	mu     sync.Mutex
	target string
	open   []net.Conn
}

func newService() *Service {
	listener := harness.Must(net.Listen("tcp", "127.0.0.1:0"))
	s := &Service{port: listener.Addr().(*net.TCPAddr).Port}
	DeferCleanup(func() {
		_ = listener.Close()
		s.RouteTo(nil)
	})
	go func() {
		for {
			from, err := listener.Accept()
			if err != nil {
				return
			}
			s.forward(from)
		}
	}()
	return s
}

// RouteTo ends every connection, and sends new ones to the replica. With nil, they are refused.
func (s *Service) RouteTo(replica *Replica) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, connection := range s.open {
		_ = connection.Close()
	}
	s.open, s.target = nil, ""
	if replica != nil {
		s.target = replica.Addresses["webhook"]
	}
}

func (s *Service) forward(from net.Conn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	to, err := net.Dial("tcp", s.target)
	if err != nil {
		_ = from.Close()
		return
	}
	s.open = append(s.open, from, to)
	pipe := func(a, b net.Conn) {
		_, _ = io.Copy(a, b)
		_ = a.Close()
	}
	go pipe(from, to)
	go pipe(to, from)
}
