package temporal

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	deploymentpb "go.temporal.io/api/deployment/v1"
	enumspb "go.temporal.io/api/enums/v1"
	taskqueuepb "go.temporal.io/api/taskqueue/v1"
	"go.temporal.io/api/workflowservice/v1"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
	"github.com/shiftwork-operator/shiftwork/detectors"
)

// livePoll is the age past which a poll is a dead worker's. A live one polls again within a minute.
const livePoll = 90 * time.Second

var versionStates = map[enumspb.WorkerDeploymentVersionStatus]v1alpha1.VersionState{
	enumspb.WORKER_DEPLOYMENT_VERSION_STATUS_CREATED:  v1alpha1.VersionNotRegistered,
	enumspb.WORKER_DEPLOYMENT_VERSION_STATUS_INACTIVE: v1alpha1.VersionInactive,
	enumspb.WORKER_DEPLOYMENT_VERSION_STATUS_RAMPING:  v1alpha1.VersionRamping,
	enumspb.WORKER_DEPLOYMENT_VERSION_STATUS_CURRENT:  v1alpha1.VersionCurrent,
	enumspb.WORKER_DEPLOYMENT_VERSION_STATUS_DRAINING: v1alpha1.VersionDraining,
	enumspb.WORKER_DEPLOYMENT_VERSION_STATUS_DRAINED:  v1alpha1.VersionDrained,
}

var queueTypes = map[detectors.QueueType]enumspb.TaskQueueType{
	detectors.WorkflowQueue: enumspb.TASK_QUEUE_TYPE_WORKFLOW,
	detectors.ActivityQueue: enumspb.TASK_QUEUE_TYPE_ACTIVITY,
	detectors.NexusQueue:    enumspb.TASK_QUEUE_TYPE_NEXUS,
}

// Describe implements loop.Temporal.
func (m *Member) Describe(ctx context.Context) (detectors.Routing, error) {
	return operate(ctx, m, func(c caller) (routing detectors.Routing, _ error) {
		var reply workflowservice.DescribeWorkerDeploymentResponse
		err := c.call(ctx, describeDeployment, &workflowservice.DescribeWorkerDeploymentRequest{Namespace: c.namespace, DeploymentName: m.name}, &reply)
		var known mark
		if info := reply.GetWorkerDeploymentInfo(); err == nil {
			routing, known = routingOf(info, reply.GetConflictToken()), markOf(info.GetRoutingConfig(), newestOf(info))
			c.mendDrainage(ctx, routing.Records)
		}
		err = ignore(err, loop.ErrNotFound)

		m.fleet.mu.Lock()
		defer m.fleet.unlock()
		if c.current() {
			c.noteDescribe(err)
			if err == nil {
				m.noteKnown(known)
			}
		}
		return routing, err
	})
}

func routingOf(info *deploymentpb.WorkerDeploymentInfo, token []byte) detectors.Routing {
	config := info.GetRoutingConfig()
	routing := detectors.Routing{
		Exists:       true,
		Current:      config.GetCurrentDeploymentVersion().GetBuildId(),
		CurrentSince: timeOf(config.GetCurrentVersionChangedTime()),
		Manager:      info.GetManagerIdentity(),
		LastModifier: info.GetLastModifierIdentity(),
		Token:        token,
	}
	if buildID, percent := config.GetRampingDeploymentVersion().GetBuildId(), config.GetRampingVersionPercentage(); buildID != "" || percent > 0 {
		routing.Ramp = &detectors.Ramp{
			BuildID:   buildID,
			Percent:   percent,
			Since:     timeOf(config.GetRampingVersionChangedTime()),
			ChangedAt: timeOf(config.GetRampingVersionPercentageChangedTime()),
		}
	}
	for _, v := range info.GetVersionSummaries() {
		routing.Records = append(routing.Records, recordOf(v))
	}
	slices.SortFunc(routing.Records, func(a, b detectors.Record) int { return cmp.Compare(a.BuildID, b.BuildID) })
	return routing
}

func recordOf(v *versionSummary) detectors.Record {
	record := detectors.Record{
		BuildID:       v.GetDeploymentVersion().GetBuildId(),
		State:         cmp.Or(versionStates[v.GetStatus()], v1alpha1.VersionUnknown),
		CreatedAt:     timeOf(v.GetCreateTime()),
		ActivatedAt:   timeOf(v.GetFirstActivationTime()),
		CurrentAt:     timeOf(v.GetLastCurrentTime()),
		DeactivatedAt: timeOf(v.GetLastDeactivationTime()),
		CheckedAt:     timeOf(v.GetDrainageInfo().GetLastCheckedTime()),
	}
	if record.State == v1alpha1.VersionDrained {
		record.DrainedAt = timeOf(v.GetDrainageInfo().GetLastChangedTime())
	}
	return record
}

func newestOf(info *deploymentpb.WorkerDeploymentInfo) *versionSummary {
	if len(info.GetVersionSummaries()) == 0 {
		return nil
	}
	return slices.MaxFunc(info.GetVersionSummaries(), func(a, b *versionSummary) int {
		return cmp.Or(timeOf(a.GetCreateTime()).Compare(timeOf(b.GetCreateTime())),
			cmp.Compare(a.GetDeploymentVersion().GetBuildId(), b.GetDeploymentVersion().GetBuildId()))
	})
}

// Queues implements loop.Temporal.
func (m *Member) Queues(ctx context.Context, buildID string) ([]detectors.Queue, error) {
	return operate(ctx, m, func(c caller) (queues []detectors.Queue, _ error) {
		var reply workflowservice.DescribeWorkerDeploymentVersionResponse
		request := &workflowservice.DescribeWorkerDeploymentVersionRequest{Namespace: c.namespace, DeploymentVersion: m.version(buildID)}
		if err := c.call(ctx, describeVersion, request, &reply); err != nil {
			return nil, ignore(err, loop.ErrNotFound)
		}
		for _, queue := range reply.GetVersionTaskQueues() {
			for name, number := range queueTypes {
				if number == queue.GetType() {
					queues = append(queues, detectors.Queue{Name: queue.GetName(), Type: name})
				}
			}
		}
		slices.SortFunc(queues, compareQueues)
		return queues, nil
	})
}

// Pollers implements loop.Temporal. It takes one call for each queue.
func (m *Member) Pollers(ctx context.Context, queues []detectors.Queue) ([]detectors.Poller, error) {
	return operate(ctx, m, func(c caller) (pollers []detectors.Poller, _ error) {
		for _, queue := range queues {
			var reply workflowservice.DescribeTaskQueueResponse
			request := &workflowservice.DescribeTaskQueueRequest{Namespace: c.namespace, TaskQueue: taskQueue(queue.Name), TaskQueueType: queueTypes[queue.Type]}
			if err := c.call(ctx, describeQueue, request, &reply); err != nil {
				return nil, err
			}
			for _, poller := range reply.GetPollers() {
				if time.Since(poller.GetLastAccessTime().AsTime()) <= livePoll {
					pollers = append(pollers, detectors.Poller{Queue: queue, BuildID: m.buildOf(poller), Identity: poller.GetIdentity()})
				}
			}
		}
		slices.SortFunc(pollers, func(a, b detectors.Poller) int {
			return cmp.Or(compareQueues(a.Queue, b.Queue), cmp.Compare(a.BuildID, b.BuildID), cmp.Compare(a.Identity, b.Identity))
		})
		return slices.Compact(pollers), nil
	})
}

func (m *Member) buildOf(poller *taskqueuepb.PollerInfo) string {
	options := poller.GetDeploymentOptions()
	if options.GetWorkerVersioningMode() != enumspb.WORKER_VERSIONING_MODE_VERSIONED || options.GetDeploymentName() != m.name {
		return ""
	}
	return options.GetBuildId()
}

func (m *Member) version(buildID string) *deploymentpb.WorkerDeploymentVersion {
	return &deploymentpb.WorkerDeploymentVersion{DeploymentName: m.name, BuildId: buildID}
}

func taskQueue(name string) *taskqueuepb.TaskQueue {
	return &taskqueuepb.TaskQueue{Name: name, Kind: enumspb.TASK_QUEUE_KIND_NORMAL}
}

func compareQueues(a, b detectors.Queue) int {
	return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Type, b.Type))
}

func timeOf(t *timestamppb.Timestamp) time.Time {
	if t.GetSeconds() <= 0 {
		return time.Time{}
	}
	return t.AsTime()
}

func ignore(err, kind error) error {
	if errors.Is(err, kind) {
		return nil
	}
	return err
}
