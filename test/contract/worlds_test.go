package contract_test

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/converter"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"
	"k8s.io/apimachinery/pkg/types"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
	"github.com/shiftwork-operator/shiftwork/controller/temporal"
	"github.com/shiftwork-operator/shiftwork/detectors"
	"github.com/shiftwork-operator/shiftwork/detectors/detectortest/fake"
	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
)

// world is one Worker Deployment, and what goes on around the operator.
type world interface {
	As(identity string) loop.Temporal
	SetManager(identity string) error
	UnsetManager() error
	StartWorker(fake.Worker)
	StopWorker(identity string)
	StartWorkflow(fake.WorkflowStart) (string, error)
	// SetGateOutcome comes before the version's first gate.
	SetGateOutcome(buildID string, outcome fake.GateOutcome)
	Finish(id string) bool
	now() time.Time
}

// fakeWorld's clock moves each time that it is read, so that waiting takes no time.
type fakeWorld struct {
	*fake.Temporal
	clock time.Time
}

func newFakeWorld(key types.NamespacedName) world {
	w := &fakeWorld{clock: time.Now()}
	w.Temporal = fake.NewTemporal(w.now, key.String())
	w.MaxVersions, w.PollerTTL, w.DrainageGrace, w.DrainageRefresh, w.StuckAfter = maxVersions, pollerTTL, drainage, drainage, 0
	return w
}

func (w *fakeWorld) now() time.Time {
	w.clock = w.clock.Add(50 * time.Millisecond)
	return w.clock
}

// realWorld runs SDK workers against the server.
type realWorld struct {
	key      types.NamespacedName
	stops    map[string][]func()
	outcomes sync.Map
	started  int
}

func newRealWorld(key types.NamespacedName) world {
	w := &realWorld{key: key, stops: map[string][]func(){}}
	DeferCleanup(func() {
		for identity := range w.stops {
			w.StopWorker(identity)
		}
	})
	return w
}

func (w *realWorld) now() time.Time { return time.Now() }

func (w *realWorld) name() string { return v1alpha1.TemporalName(w.key.Namespace, w.key.Name) }

func (w *realWorld) As(identity string) loop.Temporal {
	return startFleet(temporal.Options{Identity: identity, Budget: temporal.Budget{Visibility: 50}}).join(w.key, direct())
}

func (w *realWorld) SetManager(identity string) error {
	return refusal(cluster.TemporalCLI("worker", "deployment", "manager-identity", "set", "--deployment-name", w.name(), "--self", "--identity", identity, "--yes"))
}

func (w *realWorld) UnsetManager() error {
	return refusal(cluster.TemporalCLI("worker", "deployment", "manager-identity", "unset", "--deployment-name", w.name(), "--yes"))
}

// StartWorker polls for both workflows and activities, as fake.Queues says.
func (w *realWorld) StartWorker(spec fake.Worker) {
	GinkgoHelper()
	onePoller := worker.NewPollerBehaviorSimpleMaximum(worker.PollerBehaviorSimpleMaximumOptions{MaximumNumberOfPollers: 1})
	options := worker.Options{Identity: spec.Identity, DeadlockDetectionTimeout: time.Minute, WorkflowTaskPollerBehavior: onePoller, ActivityTaskPollerBehavior: onePoller}
	pinned, autoUpgrade := workflow.VersioningBehaviorUnspecified, workflow.VersioningBehaviorUnspecified
	if spec.BuildID != "" {
		pinned, autoUpgrade = workflow.VersioningBehaviorPinned, workflow.VersioningBehaviorAutoUpgrade
		options.DeploymentOptions = worker.DeploymentOptions{UseVersioning: true, Version: w.version(spec.BuildID)}
	}
	for _, queue := range spec.Queues {
		if queue.Type != detectors.WorkflowQueue {
			continue
		}
		process := worker.New(sdk, queue.Name, options)
		process.RegisterWorkflowWithOptions(awaitFinish, workflow.RegisterOptions{Name: "Pinned", VersioningBehavior: pinned})
		process.RegisterWorkflowWithOptions(awaitFinish, workflow.RegisterOptions{Name: "AutoUpgrade", VersioningBehavior: autoUpgrade})
		process.RegisterWorkflowWithOptions(w.gate(spec.BuildID), workflow.RegisterOptions{Name: "Gate", VersioningBehavior: pinned})
		Expect(process.Start()).To(Succeed())
		w.stops[spec.Identity] = append(w.stops[spec.Identity], process.Stop)
	}
}

func (w *realWorld) StopWorker(identity string) {
	for _, stop := range w.stops[identity] {
		stop()
	}
	delete(w.stops, identity)
}

func (w *realWorld) version(buildID string) worker.WorkerDeploymentVersion {
	return worker.WorkerDeploymentVersion{DeploymentName: w.name(), BuildID: buildID}
}

func (w *realWorld) StartWorkflow(start fake.WorkflowStart) (string, error) {
	w.started++
	options, kind := client.StartWorkflowOptions{ID: fmt.Sprint(w.name(), "/", w.started), TaskQueue: start.Queue}, "Pinned"
	if start.AutoUpgrade {
		kind = "AutoUpgrade"
	}
	if start.PinTo != "" {
		options.VersioningOverride = &client.PinnedVersioningOverride{Version: w.version(start.PinTo)}
	}
	return options.ID, refusal(sdk.ExecuteWorkflow(context.Background(), options, kind, start.Behaviour))
}

func (w *realWorld) SetGateOutcome(buildID string, outcome fake.GateOutcome) {
	w.outcomes.Store(buildID, outcome.Status)
}

func (w *realWorld) Finish(id string) bool {
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	if sdk.SignalWorkflow(ctx, id, "", localcluster.FinishSignal, nil) != nil {
		return false
	}
	// A failure is an end too.
	_ = sdk.GetWorkflow(ctx, id, "").Get(ctx, nil)
	return ctx.Err() == nil
}

func awaitFinish(ctx workflow.Context, behaviour fake.Behaviour) error {
	if behaviour.Stuck {
		panic("stuck, as asked")
	}
	workflow.GetSignalChannel(ctx, localcluster.FinishSignal).Receive(ctx, nil)
	if behaviour.Fails {
		return errors.New("failed, as asked")
	}
	return nil
}

func (w *realWorld) gate(buildID string) func(workflow.Context, converter.RawValue) error {
	return func(ctx workflow.Context, _ converter.RawValue) error {
		switch status, _ := w.outcomes.Load(buildID); status {
		case fake.Failed:
			return errors.New("failed, as asked")
		case fake.Running:
			return awaitFinish(ctx, fake.Behaviour{})
		}
		return nil
	}
}
