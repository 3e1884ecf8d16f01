package localcluster

import (
	"crypto/tls"
	"errors"
	"net"
	"slices"
	"strings"
	"sync"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	_ "google.golang.org/grpc/encoding/gzip" // Temporal's clients may compress their calls.
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
)

const maxMessageSize = 128 << 20

// TemporalProxyOptions say what a proxy demands of its clients. The zero value is plain text.
type TemporalProxyOptions struct {
	// CA turns TLS on, and issues the proxy's certificate.
	CA *CA
	// ServerName is the only name in that certificate. The default is loopback's names.
	ServerName string
	// MutualTLS demands a client certificate from CA.
	MutualTLS bool
	// APIKeys, if there are any, make the proxy as strict as Temporal Cloud can be: each call
	// needs one of them and the temporal-namespace header, and health checks and GetSystemInfo
	// are denied. The stand-in workers may call GetSystemInfo, as the SDK needs it.
	APIKeys []string
}

// TemporalProxy stands in front of Temporal to count, break and alter unary
// calls, which all of Temporal's are. Calls of the stand-in kubelet's workers
// suffer its outages and need its credentials, but are counted apart and never intercepted.
type TemporalProxy struct {
	// Address is the host:port to put in a Connection.
	Address string

	server             *grpc.Server
	upstream           *grpc.ClientConn
	listener           *faultyListener
	calls, workerCalls counter

	mu           sync.Mutex
	apiKeys      []string
	interceptors []*interception
}

// StartTemporalProxy runs a proxy in the calling process, which must close it.
func (h Handle) StartTemporalProxy(options TemporalProxyOptions) (*TemporalProxy, error) {
	if h.TemporalAddress == "" {
		return nil, errNoTemporal
	}
	transport, err := options.transport()
	if err != nil {
		return nil, err
	}
	upstream, err := grpc.NewClient(h.TemporalAddress,
		grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithConnectParams(quickReconnect),
		grpc.WithDefaultCallOptions(grpc.ForceCodec(rawCodec{}), grpc.MaxCallRecvMsgSize(maxMessageSize)),
	)
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", loopbackAddress(0))
	if err != nil {
		return nil, errors.Join(err, upstream.Close())
	}
	p := &TemporalProxy{
		Address:  listener.Addr().String(),
		upstream: upstream,
		listener: &faultyListener{Listener: listener, conns: map[*faultyConn]struct{}{}},
		apiKeys:  options.APIKeys,
	}
	p.server = grpc.NewServer(
		grpc.Creds(transport),
		grpc.ForceServerCodec(rawCodec{}),
		grpc.MaxRecvMsgSize(maxMessageSize),
		grpc.KeepaliveEnforcementPolicy(keepalive.EnforcementPolicy{MinTime: time.Second, PermitWithoutStream: true}),
		grpc.UnknownServiceHandler(p.handle),
	)
	go func() { _ = p.server.Serve(p.listener) }() // It returns on Close.
	return p, nil
}

func (o TemporalProxyOptions) transport() (credentials.TransportCredentials, error) {
	if o.CA == nil {
		if o.MutualTLS || o.ServerName != "" {
			return nil, errors.New("MutualTLS and ServerName need a CA")
		}
		return insecure.NewCredentials(), nil
	}
	config, err := o.CA.serverTLS(strings.Fields(o.ServerName)...)
	if err != nil {
		return nil, err
	}
	if o.MutualTLS {
		config.ClientAuth, config.ClientCAs = tls.RequireAndVerifyClientCert, o.CA.Pool()
	}
	return credentials.NewTLS(config), nil
}

// Close ends the proxy and its connections.
func (p *TemporalProxy) Close() {
	// The server would wait for handshakes that a black hole keeps from ending.
	p.Cut()
	p.server.Stop()
	_ = p.upstream.Close()
}

// Cut closes every connection, and each new one, until Restore.
func (p *TemporalProxy) Cut() { p.listener.set(networkCut) }

// BlackHole keeps connections open and drops what they carry, until Restore.
func (p *TemporalProxy) BlackHole() { p.listener.set(networkBlackHole) }

// Restore ends an outage.
func (p *TemporalProxy) Restore() { p.listener.set(networkUp) }

// OpenConnections counts the clients' connections, the workers' included.
func (p *TemporalProxy) OpenConnections() int { return p.listener.open() }

// Calls counts calls by method, such as "DescribeWorkerDeployment". Refused calls count too.
func (p *TemporalProxy) Calls() Counts { return p.calls.snapshot() }

// WorkerCalls is Calls for the stand-in kubelet's workers.
func (p *TemporalProxy) WorkerCalls() Counts { return p.workerCalls.snapshot() }

// ResetCounts sets every count to zero.
func (p *TemporalProxy) ResetCounts() {
	p.calls.reset()
	p.workerCalls.reset()
}

// SetAPIKeys replaces the keys that the proxy accepts.
func (p *TemporalProxy) SetAPIKeys(keys ...string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.apiKeys = keys
}

func (p *TemporalProxy) handle(_ any, stream grpc.ServerStream) error {
	ctx := stream.Context()
	fullMethod, _ := grpc.Method(ctx)
	call := newCall(ctx, fullMethod)
	if err := stream.RecvMsg(&call.Request); err != nil {
		return err
	}
	fromWorker := len(call.Header.Get(workerHeader)) > 0
	if fromWorker {
		p.workerCalls.add(call.Method)
	} else {
		p.calls.add(call.Method)
	}
	if err := p.authorize(call, fromWorker); err != nil {
		return err
	}

	forward := func() (reply []byte, err error) {
		err = p.upstream.Invoke(metadata.NewOutgoingContext(ctx, forwardedHeader(call.Header)), fullMethod, &call.Request, &reply)
		return reply, err
	}
	if !fromWorker {
		forward = p.intercepted(ctx, call, forward)
	}
	reply, err := forward()
	if err != nil {
		return err
	}
	return stream.SendMsg(&reply)
}

func (p *TemporalProxy) authorize(call Call, fromWorker bool) error {
	p.mu.Lock()
	keys := p.apiKeys
	p.mu.Unlock()
	if len(keys) == 0 {
		return nil
	}
	if !slices.Contains(keys, call.APIKey()) {
		return status.Error(codes.Unauthenticated, "Request unauthorized: invalid API key")
	}
	probe := call.Method == "Check" || call.Method == "GetSystemInfo" && !fromWorker
	if probe || len(call.Header.Get(namespaceHeader)) == 0 {
		return status.Error(codes.PermissionDenied, "Request unauthorized.")
	}
	return nil
}

// forwardedHeader drops what belongs to the hop between client and proxy.
func forwardedHeader(header metadata.MD) metadata.MD {
	header = header.Copy()
	for _, name := range []string{":authority", "authorization", "grpc-accept-encoding"} {
		header.Delete(name)
	}
	return header
}

// rawCodec passes messages on as bytes, so that the proxy needs to know no method.
type rawCodec struct{}

func (rawCodec) Name() string { return "proto" }

func (rawCodec) Marshal(message any) ([]byte, error) { return *message.(*[]byte), nil }

func (rawCodec) Unmarshal(data []byte, message any) error {
	*message.(*[]byte) = slices.Clone(data)
	return nil
}
