package contract_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	deploymentpb "go.temporal.io/api/deployment/v1"
	enumspb "go.temporal.io/api/enums/v1"
	"go.temporal.io/api/workflowservice/v1"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/temporal"
	"github.com/shiftwork-operator/shiftwork/detectors/detectortest/fake"
	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
)

var _ = It("A version is Drained when it says so itself, though its deployment has missed that", func() {
	proxy, spec := startProxy(localcluster.TemporalProxyOptions{})
	s := newScene(newRealWorld)
	s.register("drained", "held", "current")
	s.promote("held")
	s.start(fake.WorkflowStart{PinTo: "held"})
	s.awaitPinned(map[string]int64{"held": 1})
	s.promote("drained")
	s.promote("current")
	s.awaitState("drained", v1alpha1.VersionDrained)

	lastHeard := timestamppb.New(time.Now().Add(-time.Minute))
	proxy.Intercept(describeMethod, localcluster.Rewrite(func(reply *workflowservice.DescribeWorkerDeploymentResponse) {
		for _, v := range reply.GetWorkerDeploymentInfo().GetVersionSummaries() {
			if v.GetDeploymentVersion().GetBuildId() != "current" {
				v.Status, v.LastDeactivationTime = enumspb.WORKER_DEPLOYMENT_VERSION_STATUS_DRAINING, lastHeard
				v.DrainageInfo = &deploymentpb.VersionDrainageInfo{LastCheckedTime: lastHeard}
			}
		}
	}))
	member := startFleet(temporal.Options{Identity: operator}).join(s.key, spec)
	for range 2 {
		routing := must(member.Describe(ctx))
		Expect(routing.Record("drained")).To(And(HaveField("State", v1alpha1.VersionDrained), HaveField("DrainedAt", Not(BeZero()))))
		Expect(routing.Record("held")).To(HaveField("State", v1alpha1.VersionDraining))
	}
	Expect(proxy.Calls()).To(HaveKeyWithValue("DescribeWorkerDeploymentVersion", 2), "each is asked once")
})
