package host

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"os/exec"
	"path/filepath"
	"runtime"
	"time"

	"github.com/go-logr/logr"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/shiftwork-operator/shiftwork/plugins/internal/wire"
	pluginv1 "github.com/shiftwork-operator/shiftwork/plugins/proto/v1"
)

const (
	startTimeout = 10 * time.Second
	// outputDelay bounds the wait for output that a dead plugin's children hold open.
	outputDelay = 500 * time.Millisecond
)

// process is one run of a program. Its errors read as the rest of a sentence
// that starts with the file's name, and are the same on every run.
type process struct {
	// life ends, and the process is killed, at its first failure, which is then
	// the context's cause. It carries the token for calls.
	life context.Context
	fail context.CancelCauseFunc
	// started is closed once pid is set.
	started, exited chan struct{}
	pid             int

	conn        *grpc.ClientConn
	client      pluginv1.TransformerServiceClient
	description *pluginv1.DescribeResponse
}

// start returns a process that is ready for calls, and that lives no longer than ctx.
func start(ctx context.Context, spec Spec, needsChecksum bool, log logr.Logger) (*process, error) {
	verified, err := verify(spec, needsChecksum)
	if err != nil {
		return nil, err
	}
	address, unlink, err := newAddress()
	if err != nil {
		return nil, fmt.Errorf("has nowhere to listen: %w", withoutPath(err))
	}
	defer unlink()

	token := rand.Text()
	p := &process{started: make(chan struct{}), exited: make(chan struct{})}
	p.life, p.fail = context.WithCancelCause(metadata.AppendToOutgoingContext(ctx, pluginv1.TokenKey, token))
	output := newOutput(log)
	go p.run(spec, output, pluginv1.EnvAddress+"="+address, pluginv1.EnvToken+"="+token)

	tooSlow := time.AfterFunc(startTimeout, func() {
		p.fail(fmt.Errorf("did not announce itself within %v; check that it is a Shiftwork plugin", startTimeout))
	})
	defer tooSlow.Stop()
	if err := p.connect(address, output.announced); err != nil {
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

// run starts the program, and ends p.life when it is gone.
func (p *process) run(spec Spec, output *output, protocolEnv ...string) {
	defer close(p.exited)
	// Linux sends the parent-death signal when the thread that forked ends.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()

	cmd, err := p.command(spec, protocolEnv)
	if err == nil {
		cmd.Stdout, cmd.Stderr = output.stdout, output.stderr
		err = cmd.Start()
	}
	if err != nil {
		p.fail(explainExec(err))
		return
	}
	p.pid = cmd.Process.Pid
	close(p.started)
	_ = cmd.Wait() // ProcessState says more
	_ = kill(cmd.Process)
	p.fail(fmt.Errorf("ended (%v)%s", cmd.ProcessState, output.finish()))
}

func (p *process) command(spec Spec, protocolEnv []string) (*exec.Cmd, error) {
	path, err := filepath.Abs(spec.Path)
	if err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(p.life, path, spec.Args...)
	for name, value := range spec.Env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	cmd.Env = append(cmd.Env, protocolEnv...)
	cmd.Dir = filepath.Dir(path)
	cmd.WaitDelay = outputDelay
	cmd.Cancel = func() error { return kill(cmd.Process) }
	tieToParent(cmd)
	// Nothing is written to this pipe. It closes when the host dies, however that happens.
	_, err = cmd.StdinPipe()
	return cmd, err
}

func (p *process) connect(address string, announced <-chan string) error {
	select {
	case <-p.life.Done():
		return context.Cause(p.life)
	case version := <-announced:
		<-p.started
		if version != pluginv1.Version {
			return fmt.Errorf("speaks plugin protocol version %q, and this Shiftwork speaks version %s; build it with a matching SDK", version, pluginv1.Version)
		}
	}
	var err error
	if p.conn, err = dial(address); err != nil {
		return fmt.Errorf("cannot be reached: %w", err)
	}
	p.client = pluginv1.NewTransformerServiceClient(p.conn)
	if p.description, err = p.client.Describe(p.life, &pluginv1.DescribeRequest{}); err != nil {
		p.awaitExit()
		return fmt.Errorf("announced itself but did not answer Describe (%v); check that it serves the plugin protocol", status.Code(err))
	}
	if !p.description.GetConfig() && !p.description.GetManifests() {
		return errors.New("implements neither the config phase nor the manifests phase")
	}
	return nil
}

func dial(address string) (*grpc.ClientConn, error) {
	return grpc.NewClient("passthrough:///localhost",
		grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, "unix", wire.Socket(address).Name)
		}),
		grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithIdleTimeout(0),
		grpc.WithStaticStreamWindowSize(wire.Window),
		grpc.WithStaticConnWindowSize(wire.Window),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(pluginv1.MaxMessageBytes), grpc.MaxCallSendMsgSize(pluginv1.MaxMessageBytes)),
	)
}

// awaitExit gives a process whose connection broke a moment to be reaped, since
// its exit says more than the broken connection does.
func (p *process) awaitExit() {
	select {
	case <-p.life.Done():
	case <-time.After(2 * outputDelay):
	}
}

// wait blocks until the process is gone.
func (p *process) wait() {
	<-p.exited
	if p.conn != nil {
		_ = p.conn.Close()
	}
}
