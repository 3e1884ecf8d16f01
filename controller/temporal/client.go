package temporal

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/connectivity"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
)

const (
	// A connection that leaves calls unanswered for suspectAfter is pinged. If
	// that too gets no answer in pingTimeout, it is a black hole, not a slow server.
	suspectAfter = 2 * time.Second
	pingTimeout  = 3 * time.Second
	// maxReply leaves room for a page of 1,000 deployments with long names.
	maxReply = 32 << 20
)

var reconnect = grpc.ConnectParams{
	Backoff:           backoff.Config{BaseDelay: 200 * time.Millisecond, Multiplier: 1.6, Jitter: 0.3, MaxDelay: time.Second},
	MinConnectTimeout: 3 * time.Second,
}

// client keeps a connection open, and knows without making calls whether the server can be reached.
type client struct {
	profile profile
	access  access

	// Guarded by Fleet.mu. accepted says that the server took these credentials when last tried.
	users    int
	accepted bool
	// tried holds the Temporal namespaces in which a member has been left to try them.
	tried map[spaceKey]bool
	stop  context.CancelFunc

	// settled closes once there is a period.
	settled chan struct{}
	period  atomic.Pointer[period]
	// calling tells the watchdog that a call has begun.
	calling chan struct{}

	mu      sync.Mutex
	pending int
	// silentSince is when the pending calls began, or the last one ended.
	silentSince time.Time
	// namespace is that of the latest call, for a ping's header.
	namespace string
}

// period is a stretch of being connected. When it ends, its cause is the outage.
type period struct {
	context.Context
	end  context.CancelCauseFunc
	conn *grpc.ClientConn
}

func newClient(p profile) (*client, error) {
	access, err := p.parse()
	if err != nil {
		return nil, err
	}
	c := &client{profile: p, access: access, tried: map[spaceKey]bool{}, settled: make(chan struct{}), calling: make(chan struct{}, 1)}
	// Nothing is sent: this only finds out whether gRPC takes the address.
	conn, err := c.dial()
	if err != nil {
		return nil, err
	}
	return c, conn.Close()
}

func (c *client) dial() (*grpc.ClientConn, error) {
	transport := insecure.NewCredentials()
	if c.access.tls != nil {
		transport = credentials.NewTLS(c.access.tls)
	}
	// With passthrough, each attempt looks the name up. gRPC's own resolver backs off for up to two minutes.
	conn, err := grpc.NewClient("passthrough:///"+c.profile.hostPort,
		grpc.WithTransportCredentials(transport),
		grpc.WithConnectParams(reconnect),
		grpc.WithIdleTimeout(0),
		grpc.WithKeepaliveParams(keepalive.ClientParameters{Time: 30 * time.Second, Timeout: 15 * time.Second, PermitWithoutStream: true}),
		grpc.WithUserAgent("shiftwork"),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(maxReply)),
	)
	if err != nil {
		return nil, fmt.Errorf("%w: hostPort %q: %w", ErrClientCreation, c.profile.hostPort, err)
	}
	return conn, nil
}

// run holds the connection until the context ends, and reports each change in outage.
func (c *client) run(ctx context.Context, changed func()) {
	defer c.fail(errStopped)
	for ctx.Err() == nil {
		conn, err := c.dial()
		if err != nil {
			c.fail(err)
			return
		}
		following, abandon := context.WithCancel(ctx)
		var follower sync.WaitGroup
		follower.Go(func() { c.follow(following, conn, changed) })
		c.awaitSilence(ctx, conn)
		abandon()
		follower.Wait()
		if ctx.Err() == nil && c.fail(errSilence) {
			changed()
		}
		_ = conn.Close() // fails only when already closed
	}
}

func (c *client) follow(ctx context.Context, conn *grpc.ClientConn, changed func()) {
	conn.Connect()
	for ctx.Err() == nil {
		state := conn.GetState()
		switch state {
		case connectivity.Ready:
			if c.connect(conn) {
				changed()
			}
		case connectivity.TransientFailure:
			// gRPC gives its reason only to a call, which fails here without being sent.
			err := c.ping(ctx, conn)
			if status.Code(err) == codes.Unavailable && c.fail(translate(err, c.access.apiKey)) {
				changed()
			}
			// The state stays the same through further attempts, though the reason may not.
			limited, cancel := context.WithTimeout(ctx, time.Second)
			conn.WaitForStateChange(limited, state)
			cancel()
			continue
		case connectivity.Idle:
			// The pause keeps a server that hangs up at once from causing a tight loop.
			if sleep(ctx, 100*time.Millisecond) == nil {
				conn.Connect()
			}
		default:
		}
		conn.WaitForStateChange(ctx, state)
	}
}

// awaitSilence returns when the connection has proved dead, or the context ends.
func (c *client) awaitSilence(ctx context.Context, conn *grpc.ClientConn) {
	for ctx.Err() == nil {
		silence, waiting := c.silence()
		switch {
		case !waiting:
			select {
			case <-c.calling:
			case <-ctx.Done():
			}
		case silence < suspectAfter:
			_ = sleep(ctx, suspectAfter-silence)
		default:
			// Any answer will do, a refusal included.
			if status.Code(c.ping(ctx, conn)) == codes.DeadlineExceeded && c.unheardFor(pingTimeout) {
				return
			}
			c.heard()
		}
	}
}

func (c *client) ping(ctx context.Context, conn *grpc.ClientConn) error {
	c.mu.Lock()
	namespace := c.namespace
	c.mu.Unlock()
	ctx, cancel := context.WithTimeout(c.withHeaders(ctx, namespace), pingTimeout)
	defer cancel()
	_, err := grpc_health_v1.NewHealthClient(conn).Check(ctx, &grpc_health_v1.HealthCheckRequest{})
	return err
}

func (c *client) withHeaders(ctx context.Context, namespace string) context.Context {
	headers := metadata.Pairs("temporal-namespace", namespace)
	if c.access.apiKey != "" {
		headers.Set("authorization", "Bearer "+c.access.apiKey)
	}
	return metadata.NewOutgoingContext(ctx, headers)
}

// track shows a call to the watchdog until the function returned is called.
func (c *client) track(namespace string) (done func(answered bool)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.pending++; c.pending == 1 {
		c.silentSince = time.Now()
	}
	c.namespace = namespace
	signal(c.calling)
	return func(answered bool) {
		if answered {
			c.heard()
		}
		c.mu.Lock()
		defer c.mu.Unlock()
		c.pending--
	}
}

func (c *client) heard() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.silentSince = time.Now()
}

func (c *client) silence() (length time.Duration, waiting bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return time.Since(c.silentSince), c.pending > 0
}

func (c *client) unheardFor(d time.Duration) bool {
	length, _ := c.silence()
	return length >= d
}

// connect and fail report whether they changed anything. Only one goroutine at a time calls them.
func (c *client) connect(conn *grpc.ClientConn) bool {
	if p := c.period.Load(); p != nil && p.Err() == nil {
		return false
	}
	c.begin(conn, nil)
	return true
}

func (c *client) fail(cause error) bool {
	// A refused certificate often shows as a mere hang-up, which must not displace the real reason.
	if old := c.outage(); old != nil && (old.Error() == cause.Error() || isHangUp(cause)) {
		return false
	}
	c.begin(nil, cause)
	return true
}

func (c *client) begin(conn *grpc.ClientConn, outage error) {
	ctx, end := context.WithCancelCause(context.Background())
	if outage != nil {
		end(outage)
	}
	if old := c.period.Swap(&period{Context: ctx, end: end, conn: conn}); old != nil {
		old.end(outage)
	} else {
		close(c.settled)
	}
}

// outage says why the server cannot be reached, if that is known to be so.
func (c *client) outage() error {
	if p := c.period.Load(); p != nil {
		return context.Cause(p)
	}
	return nil
}

// await waits for the first attempt to connect, and no later one.
func (c *client) await(ctx context.Context) (*period, error) {
	select {
	case <-c.settled:
		p := c.period.Load()
		return p, context.Cause(p)
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func signal(ch chan<- struct{}) {
	select {
	case ch <- struct{}{}:
	default:
	}
}
