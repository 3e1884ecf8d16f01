package host

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/go-logr/logr"
	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"
	"google.golang.org/grpc/status"

	"github.com/shiftwork-operator/shiftwork/plugins/internal/wire"
	pluginv1 "github.com/shiftwork-operator/shiftwork/plugins/proto/v1"
)

// startTimeout covers Describe as well as the handshake, which go-plugin's own timeout would not.
const startTimeout = 10 * time.Second

// process is one run of a program. Its errors read as the rest of a sentence
// that starts with the file's name, and are the same on every run.
type process struct {
	// life ends, and the process is stopped, at its first failure, which is then the context's cause.
	life context.Context
	fail context.CancelCauseFunc

	child       *child
	plugin      *plugin.Client
	client      pluginv1.TransformerServiceClient
	description *pluginv1.DescribeResponse
}

// start returns a process that is ready for calls, and that lives no longer than ctx.
func start(ctx context.Context, spec Spec, needsChecksum bool, log logr.Logger) (*process, error) {
	verified, err := verify(spec, needsChecksum)
	if err != nil {
		return nil, err
	}
	p := &process{}
	p.life, p.fail = context.WithCancelCause(ctx)
	if p.child, err = newChild(p.life, spec, newOutput(log)); err != nil {
		p.fail(err)
		return nil, explainExec(err)
	}
	defer p.child.unlinkSocket()
	p.plugin = newClient(p.child)

	tooSlow := time.AfterFunc(startTimeout, func() {
		p.fail(fmt.Errorf("did not announce itself within %v; check that it is a Shiftwork plugin", startTimeout))
	})
	defer tooSlow.Stop()
	if err := p.connect(); err != nil {
		p.fail(err)
	}
	if !verified.same(stat(spec.Path)) {
		p.fail(errors.New("changed while it was being started"))
	}
	if p.life.Err() != nil {
		p.wait()
		return nil, context.Cause(p.life)
	}
	return p, nil
}

func newClient(child *child) *plugin.Client {
	return plugin.NewClient(&plugin.ClientConfig{
		HandshakeConfig:  wire.Handshake,
		VersionedPlugins: wire.Plugins(nil),
		AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
		RunnerFunc:       child.runner,
		SkipHostEnv:      true,
		UnixSocketConfig: &plugin.UnixSocketConfig{TempDir: socketRoot},
		Logger:           hclog.NewNullLogger(),
		SyncStdout:       child.output.syncedStdout,
		SyncStderr:       child.output.syncedStderr,
		GRPCDialOptions: []grpc.DialOption{
			grpc.WithIdleTimeout(0), // the socket is unlinked, so there is no second connection
			grpc.WithStaticStreamWindowSize(wire.Window),
			grpc.WithStaticConnWindowSize(wire.Window),
			grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(pluginv1.MaxMessageBytes), grpc.MaxCallSendMsgSize(pluginv1.MaxMessageBytes)),
		},
	})
}

func (p *process) connect() error {
	if _, err := p.plugin.Start(); err != nil {
		return p.explainStart(err)
	}
	go func() { p.fail(p.child.Wait(p.life)) }()
	if err := p.describe(); err != nil {
		p.awaitExit()
		return fmt.Errorf("announced itself but did not answer Describe (%v); check that it serves the plugin protocol", status.Code(err))
	}
	if !p.description.GetConfig() && !p.description.GetManifests() {
		return errors.New("implements neither the config phase nor the manifests phase")
	}
	return nil
}

// explainStart finds the cause behind one of go-plugin's errors, which have no types.
func (p *process) explainStart(err error) error {
	switch version := p.child.output.version.Load(); {
	case p.child.socketDir == "":
		return fmt.Errorf("has nowhere to listen: %s: %w; mount a writable folder there", socketRoot, withoutPath(err))
	case p.child.ID() == "":
		return explainExec(err)
	case version == nil:
		return p.child.Wait(p.life)
	case *version != strconv.Itoa(pluginv1.Version):
		return fmt.Errorf("speaks plugin protocol version %q, and this Shiftwork speaks version %d; build it with a matching SDK", *version, pluginv1.Version)
	}
	return fmt.Errorf("sent a bad handshake: %s", clip(err.Error(), maxQuoteBytes))
}

func (p *process) describe() error {
	connection, err := p.plugin.Client()
	if err != nil {
		return err
	}
	client, err := connection.Dispense(wire.PluginName)
	if err != nil {
		return err
	}
	p.client = client.(pluginv1.TransformerServiceClient)
	p.description, err = p.client.Describe(p.life, &pluginv1.DescribeRequest{})
	return err
}

// awaitExit gives a process whose connection broke a moment to be reaped, since
// its exit says more than the broken connection does.
func (p *process) awaitExit() {
	select {
	case <-p.life.Done():
	case <-time.After(2 * exitDelay):
	}
}

// wait blocks until life has ended and the process is gone. go-plugin's request
// to shut down has no deadline; the child's exitDelay is what bounds it.
func (p *process) wait() {
	<-p.life.Done()
	p.plugin.Kill()
}
