package host

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin/runner"
)

// exitDelay is how long a plugin has to exit before it is killed, and how long
// a dead plugin's children may hold its output open.
const exitDelay = 500 * time.Millisecond

// child runs a program for go-plugin, whose own runner would share the host's
// standard input, hide the exit status, and wait for as long as a grandchild
// holds a pipe.
type child struct {
	cmd       *exec.Cmd
	output    *output
	socketDir string
	// exited is closed once exit says why the program ended.
	exited chan struct{}
	exit   error
}

// newChild prepares a program that is killed exitDelay after life ends.
func newChild(life context.Context, spec Spec, output *output) (*child, error) {
	path, err := filepath.Abs(spec.Path)
	if err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(life, path, spec.Args...)
	for name, value := range spec.Env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	cmd.Dir = filepath.Dir(path)
	cmd.Stdout, cmd.Stderr = output.stdout, output.stderr
	cmd.Cancel, cmd.WaitDelay = nil, exitDelay
	tieToParent(cmd)
	return &child{cmd: cmd, output: output, exited: make(chan struct{})}, nil
}

// runner is a go-plugin RunnerFunc.
func (c *child) runner(_ hclog.Logger, protocol *exec.Cmd, socketDir string) (runner.Runner, error) {
	c.cmd.Env, c.socketDir = append(c.cmd.Env, protocol.Env...), socketDir
	// Nothing is written to this pipe. It closes when the host dies, however that happens.
	_, err := c.cmd.StdinPipe()
	return c, err
}

func (c *child) Start(context.Context) error {
	started := make(chan error)
	go func() {
		defer close(c.exited)
		// Linux sends the parent-death signal when the thread that forked ends.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		err := c.cmd.Start()
		if started <- err; err != nil {
			return
		}
		_ = c.cmd.Wait() // ProcessState says more
		killChildren(c.cmd.Process)
		c.exit = fmt.Errorf("ended (%v)%s", c.cmd.ProcessState, c.output.finish())
	}()
	return <-started
}

func (c *child) Wait(context.Context) error {
	<-c.exited
	return c.exit
}

func (c *child) Kill(context.Context) error { return c.cmd.Process.Kill() }

func (c *child) ID() string {
	if c.cmd.Process == nil {
		return ""
	}
	return strconv.Itoa(c.cmd.Process.Pid)
}

// PluginToHost refuses an address that others could reach, such as a TCP port.
func (c *child) PluginToHost(network, address string) (hostNetwork, hostAddress string, err error) {
	if network != "unix" || filepath.Dir(address) != c.socketDir {
		return "", "", errors.New("it must listen on a Unix socket in $PLUGIN_UNIX_SOCKET_DIR")
	}
	return network, address, nil
}

// unlinkSocket leaves an open connection as the only way to the plugin, and nothing to clean up.
func (c *child) unlinkSocket() { _ = os.RemoveAll(c.socketDir) }

func (*child) HostToPlugin(network, address string) (pluginNetwork, pluginAddress string, err error) {
	return network, address, nil
}

// Stdout carries only the handshake, and Stderr nothing, since output logs the rest within bounds.
func (c *child) Stdout() io.ReadCloser { return c.output.handshake }
func (*child) Stderr() io.ReadCloser   { return io.NopCloser(strings.NewReader("")) }

func (c *child) Name() string                  { return c.cmd.Path }
func (*child) Diagnose(context.Context) string { return "" }
