package localcluster

import (
	"context"
	"crypto/x509"
	"errors"
	"path"
	"slices"
	"strings"

	"go.temporal.io/api/serviceerror"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/peer"
	"google.golang.org/protobuf/proto"
)

// AnyMethod makes an interceptor see every call.
const AnyMethod = "*"

// Call is a request that has reached a [TemporalProxy].
type Call struct {
	// Method is the bare name, such as "SetWorkerDeploymentManager".
	Method  string
	Header  metadata.MD
	Request []byte
	// ClientCert is nil without mutual TLS.
	ClientCert *x509.Certificate
}

func newCall(ctx context.Context, fullMethod string) Call {
	call := Call{Method: path.Base(fullMethod)}
	call.Header, _ = metadata.FromIncomingContext(ctx)
	if client, known := peer.FromContext(ctx); known {
		if info, secure := client.AuthInfo.(credentials.TLSInfo); secure && len(info.State.PeerCertificates) > 0 {
			call.ClientCert = info.State.PeerCertificates[0]
		}
	}
	return call
}

// Decode reads the request into its message type.
func (c Call) Decode(request proto.Message) error { return proto.Unmarshal(c.Request, request) }

// APIKey is the call's bearer token, if it has one.
func (c Call) APIKey() string {
	return strings.TrimPrefix(strings.Join(c.Header.Get("authorization"), ","), "Bearer ")
}

// Interceptor answers a call, usually by way of forward, which sends it on to
// Temporal. It may return a gRPC status error or one of Temporal's serviceerror
// types. Calls arrive concurrently.
type Interceptor func(ctx context.Context, call Call, forward func() ([]byte, error)) ([]byte, error)

// Fail answers with an error. The call never reaches Temporal.
func Fail(err error) Interceptor {
	return func(context.Context, Call, func() ([]byte, error)) ([]byte, error) { return nil, err }
}

// Rewrite edits each successful reply, whose type is that of edit's argument.
func Rewrite[M proto.Message](edit func(reply M)) Interceptor {
	return func(_ context.Context, _ Call, forward func() ([]byte, error)) ([]byte, error) {
		encoded, err := forward()
		if err != nil {
			return nil, err
		}
		var reply M
		reply = reply.ProtoReflect().New().Interface().(M)
		if err := proto.Unmarshal(encoded, reply); err != nil {
			return nil, err
		}
		edit(reply)
		return proto.Marshal(reply)
	}
}

type interception struct {
	method      string
	interceptor Interceptor
}

// Intercept passes a method's calls through the interceptor until remove is called. The latest added runs first.
func (p *TemporalProxy) Intercept(method string, interceptor Interceptor) (remove func()) {
	added := &interception{method: method, interceptor: interceptor}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.interceptors = append(p.interceptors, added)
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.interceptors = slices.DeleteFunc(p.interceptors, func(i *interception) bool { return i == added })
	}
}

func (p *TemporalProxy) intercepted(ctx context.Context, call Call, forward func() ([]byte, error)) func() ([]byte, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, i := range p.interceptors {
		if i.method != call.Method && i.method != AnyMethod {
			continue
		}
		next := forward
		forward = func() ([]byte, error) {
			reply, err := i.interceptor(ctx, call, next)
			if typed, ok := errors.AsType[serviceerror.ServiceError](err); ok {
				return nil, typed.Status().Err()
			}
			return reply, err
		}
	}
	return forward
}
