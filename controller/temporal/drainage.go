package temporal

import (
	"context"
	"time"

	enumspb "go.temporal.io/api/enums/v1"
	"go.temporal.io/api/workflowservice/v1"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
)

// checkSlack is how late Temporal's check on a draining version may be before the version itself is asked.
const checkSlack = 10 * time.Second

// opinion is what a version has said of itself since its deployment last heard from it, at checkedAt.
type opinion struct {
	checkedAt, askedAt, drainedAt time.Time
}

// mendDrainage corrects the records that are Draining only because the news was lost. A version
// tells its deployment once that it has drained, and a busy deployment can miss that.
func (c caller) mendDrainage(ctx context.Context, records []detectors.Record) {
	m := c.member
	m.drainage.Lock()
	defer m.drainage.Unlock()
	opinions := map[string]opinion{}
	for i := range records {
		record := &records[i]
		if record.State != v1alpha1.VersionDraining || record.CheckedAt.IsZero() {
			continue
		}
		o := m.opinions[record.BuildID]
		if !o.checkedAt.Equal(record.CheckedAt) {
			o = opinion{checkedAt: record.CheckedAt}
		}
		if o.due(record.DeactivatedAt, time.Now()) {
			o.askedAt, o.drainedAt = time.Now(), c.drainedAt(ctx, record.BuildID)
		}
		if opinions[record.BuildID] = o; !o.drainedAt.IsZero() {
			record.State, record.DrainedAt = v1alpha1.VersionDrained, o.drainedAt
		}
	}
	m.opinions = opinions
}

// due reports whether the next check is late, and has doubled its lateness since the last question.
// The server's interval is unknown, but is no more than the time from deactivation to the last check.
func (o opinion) due(deactivatedAt, now time.Time) bool {
	waited := now.Sub(o.checkedAt)
	return o.drainedAt.IsZero() && waited > o.checkedAt.Sub(deactivatedAt)+checkSlack && (o.askedAt.IsZero() || waited > 2*o.askedAt.Sub(o.checkedAt))
}

// drainedAt is zero unless the version says that it has drained.
func (c caller) drainedAt(ctx context.Context, buildID string) time.Time {
	var reply workflowservice.DescribeWorkerDeploymentVersionResponse
	request := &workflowservice.DescribeWorkerDeploymentVersionRequest{Namespace: c.namespace, DeploymentVersion: c.member.version(buildID)}
	if c.call(ctx, describeVersion, request, &reply) != nil || reply.GetWorkerDeploymentVersionInfo().GetStatus() != enumspb.WORKER_DEPLOYMENT_VERSION_STATUS_DRAINED {
		return time.Time{}
	}
	return timeOf(reply.GetWorkerDeploymentVersionInfo().GetDrainageInfo().GetLastChangedTime())
}
