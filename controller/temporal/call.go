package temporal

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"go.temporal.io/api/workflowservice/v1"
	"google.golang.org/protobuf/proto"

	"github.com/shiftwork-operator/shiftwork/controller/loop"
)

// method is a call of Temporal's WorkflowService.
type method struct {
	name  string
	class class
	// writes says that it changes something, so it is not repeated when its reply is lost.
	writes bool
}

var (
	describeDeployment = method{"DescribeWorkerDeployment", reads, false}
	describeVersion    = method{"DescribeWorkerDeploymentVersion", reads, false}
	describeQueue      = method{"DescribeTaskQueue", general, false}
	describeWorkflow   = method{"DescribeWorkflowExecution", general, false}
	listDeployments    = method{"ListWorkerDeployments", visibility, false}
	countWorkflows     = method{"CountWorkflowExecutions", visibility, false}
	startWorkflow      = method{"StartWorkflowExecution", general, true}
	setManager         = method{"SetWorkerDeploymentManager", general, true}
	setCurrent         = method{"SetWorkerDeploymentCurrentVersion", writes, true}
	setRamp            = method{"SetWorkerDeploymentRampingVersion", writes, true}
	createVersion      = method{"CreateWorkerDeploymentVersion", general, true}
	deleteVersion      = method{"DeleteWorkerDeploymentVersion", writes, true}
	deleteDeployment   = method{"DeleteWorkerDeployment", general, true}
)

const (
	// callTimeout is for a slow server. A dead connection is found out sooner.
	callTimeout = 30 * time.Second
	maxAttempts = 4
	maxPause    = 5 * time.Second
)

// caller is a member's client and namespace, held for the length of one operation.
type caller struct {
	member    *Member
	client    *client
	space     *space
	namespace string
	// confidential is a part of the request that no error may repeat.
	confidential string
}

// operate runs an operation with the credentials that the member's Secrets hold now.
func operate[T any](ctx context.Context, m *Member, operation func(caller) (T, error)) (none T, err error) {
	if err := m.bind(ctx); err != nil {
		return none, err
	}
	f := m.fleet
	f.mu.Lock()
	c, unbound := m.client, m.unbound
	if c == nil {
		f.unlock()
		return none, unbound
	}
	c.users++
	held := caller{member: m, client: c, space: m.space, namespace: m.space.key.namespace}
	f.unlock()

	defer func() {
		f.mu.Lock()
		defer f.unlock()
		f.release(c)
	}()
	return operation(held)
}

// call makes a call within the budget, and repeats it while the server is busy.
func (c caller) call(ctx context.Context, method method, request, reply proto.Message) error {
	err := c.callWhileConnected(ctx, method, request, reply)
	switch {
	case err == nil:
		return nil
	case errors.Is(ctx.Err(), context.Canceled):
		return ctx.Err()
	case errors.Is(err, loop.ErrUnreachable):
		c.noteMissed()
	}
	return err
}

func (c caller) callWhileConnected(ctx context.Context, method method, request, reply proto.Message) error {
	connected, err := c.client.await(ctx)
	if connected == nil {
		return errSilence
	} else if err != nil {
		return err
	}
	// An outage ends the call wherever it is: in line, in flight or between attempts.
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(connected, cancel)()
	c.space.calls.Add(1)
	defer c.space.calls.Add(-1)

	for attempt := 1; ; attempt++ {
		err := c.attempt(ctx, connected, method, request, reply)
		turnedAway := errors.Is(err, loop.ErrBusy) && !errors.Is(err, errBudgetSpent) && !errors.Is(err, errOvertaken)
		again := (turnedAway && attempt < maxAttempts) || (isHangUp(err) && !method.writes && attempt == 1)
		if again && sleep(ctx, c.pause(attempt)) == nil {
			continue
		}
		if err != nil && connected.Err() != nil {
			return context.Cause(connected)
		}
		return err
	}
}

func (c caller) attempt(ctx context.Context, connected *period, method method, request, reply proto.Message) error {
	lane, metrics := c.space.lanes[method.class], c.member.fleet.metrics
	asked := time.Now()
	done, err := lane.admit(ctx)
	if err != nil {
		return err
	}
	defer done()

	sent, served := time.Now(), lane.served.Load()
	ctx, cancel := context.WithTimeout(c.client.withHeaders(ctx, c.namespace), callTimeout)
	defer cancel()
	ended := c.client.track(c.namespace)
	path := fmt.Sprintf("/%s/%s", workflowservice.WorkflowService_ServiceDesc.ServiceName, method.name)
	err = translate(connected.conn.Invoke(ctx, path, request, reply), c.client.access.apiKey, c.confidential)
	ended(ctx.Err() == nil)

	switch {
	case err == nil:
		lane.served.Add(1)
	case connected.Err() != nil:
		err = context.Cause(connected)
	case errors.Is(err, errSilence) && lane.served.Load() > served:
		err = errOvertaken
	case errors.Is(err, errRateLimited):
		lane.drain()
	}
	metrics.observe(method, err, sent.Sub(asked), time.Since(sent))
	return err
}

// pause is short for a lone caller. In a crowd the server stays busy for seconds, and an early call is a wasted one.
func (c caller) pause(attempt int) time.Duration {
	first := 100*time.Millisecond + time.Duration(c.space.calls.Load())*50*time.Millisecond
	pause := min(first<<(2*(attempt-1)), maxPause)
	return pause/2 + rand.N(pause)
}
