package localcluster

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"time"
)

const stopGracePeriod = 15 * time.Second

// Process is a child program that can be stopped and started again.
type Process struct {
	// LogFile collects the output of every run.
	LogFile string

	path      string
	args, env []string

	mu      sync.Mutex
	current *processRun
}

type processRun struct {
	cmd *exec.Cmd
	// err is set before exited closes.
	err    error
	exited chan struct{}
}

func startProcess(path string, args, env []string, logFile string) (*Process, error) {
	p := &Process{LogFile: logFile, path: path, args: args, env: env}
	if err := p.Restart(); err != nil {
		return nil, err
	}
	return p, nil
}

// startServer runs a pinned tool apart from the user's own settings for it.
func (h Handle) startServer(name string, args []string, env ...string) (*Process, error) {
	path, err := Tool(name)
	if err != nil {
		return nil, err
	}
	return startProcess(path, args, append(env, "HOME="+h.Dir), filepath.Join(h.Dir, name+".log"))
}

// Restart kills the program if it is running, and runs it again as before.
func (p *Process) Restart() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.current != nil {
		p.current.kill()
	}
	log, err := os.OpenFile(p.LogFile, os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	cmd := exec.Command(p.path, p.args...)
	cmd.Env, cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = p.env, log, log, childAttributes()

	run := &processRun{cmd: cmd, exited: make(chan struct{})}
	started := make(chan error)
	go func() {
		// Linux sends the parent-death signal when the forking thread ends, so it must outlive the child.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		err := cmd.Start()
		started <- err
		if err == nil {
			run.err = cmd.Wait()
			close(run.exited)
		}
	}()
	if err := <-started; err != nil {
		return errors.Join(err, log.Close())
	}
	p.current = run
	return log.Close()
}

func (p *Process) run() *processRun {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.current
}

// PID is the process ID of the latest run.
func (p *Process) PID() int { return p.run().cmd.Process.Pid }

// Exited closes when the latest run has ended.
func (p *Process) Exited() <-chan struct{} { return p.run().exited }

// Kill sends SIGKILL and waits for the program to end.
func (p *Process) Kill() { p.run().kill() }

func (r *processRun) kill() {
	_ = r.cmd.Process.Kill() // It fails only when the program has ended already.
	<-r.exited
}

// Stop sends SIGTERM and waits. It fails if the program ends with an error or
// has to be killed. Stopping a program that has ended does nothing.
func (p *Process) Stop() error {
	run := p.run()
	if err := run.cmd.Process.Signal(syscall.SIGTERM); errors.Is(err, os.ErrProcessDone) {
		return nil
	}
	select {
	case <-run.exited:
		if run.err != nil {
			return p.failure(run.err)
		}
		return nil
	case <-time.After(stopGracePeriod):
		run.kill()
		return p.failure(fmt.Errorf("still running %s after SIGTERM", stopGracePeriod))
	}
}

// Log returns everything that the program has written.
func (p *Process) Log() string {
	log, err := os.ReadFile(p.LogFile)
	if err != nil {
		return err.Error()
	}
	return string(log)
}

func (p *Process) failure(err error) error {
	lines := strings.Split(strings.TrimSpace(p.Log()), "\n")
	tail := lines[max(0, len(lines)-15):]
	return fmt.Errorf("%s: %w; its log ends:\n%s", filepath.Base(p.path), err, strings.Join(tail, "\n"))
}

// await repeats the check until it passes, and gives up as soon as the program ends.
func (p *Process) await(ctx context.Context, check func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	run := p.run()
	go func() {
		select {
		case <-run.exited:
			abort(fmt.Errorf("ended early (%s)", run.cmd.ProcessState))
		case <-ctx.Done():
		}
	}()
	if err := retry(ctx, 100*time.Millisecond, check); err != nil {
		return p.failure(err)
	}
	return nil
}

// runChild runs a short command that, like a Process, does not outlive its parent.
func runChild(cmd *exec.Cmd) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	cmd.SysProcAttr = childAttributes()
	return cmd.Run()
}
