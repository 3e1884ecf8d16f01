package status

import (
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	"github.com/shiftwork-operator/shiftwork/internal/cli/kubectl"
	"github.com/shiftwork-operator/shiftwork/internal/cli/screen"
)

func TestStatus(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Status")
}

var now = time.Date(2027, 1, 2, 12, 0, 0, 0, time.UTC)

// ramping has target at its second step, beside current.
func ramping(target, current string) *objects {
	wd := &v1alpha1.WorkerDeployment{Namespace: "shop", Name: "orders"}
	wd.Spec.Rollout = v1alpha1.Rollout{Strategy: v1alpha1.Progressive, Gate: &v1alpha1.Gate{WorkflowType: "Smoke"}, Steps: []v1alpha1.Step{
		{RampPercentage: 1, PauseDuration: "1m"}, {RampPercentage: 25, PauseDuration: "5m"}, {RampPercentage: 50, RequireApproval: true},
	}}
	wd.Status = v1alpha1.WorkerDeploymentStatus{
		ManagerIdentity: "shiftwork/a",
		CurrentVersion:  &v1alpha1.VersionStatus{BuildID: current, Status: v1alpha1.VersionCurrent},
		TargetVersion: v1alpha1.TargetVersionStatus{
			VersionStatus:  v1alpha1.VersionStatus{BuildID: target, Status: v1alpha1.VersionRamping},
			RampPercentage: new(float32(25)), Step: 2, StepEndsAt: &metav1.Time{Time: now.Add(90 * time.Second)},
			TestWorkflows: []v1alpha1.WorkflowRun{{TaskQueue: "orders", Status: "Completed"}},
			Analysis:      &v1alpha1.AnalysisStatus{Verdict: v1alpha1.VerdictHealthy, Target: v1alpha1.Outcomes{Started: 40}, Current: v1alpha1.Outcomes{Started: 120, Failed: 3}},
		},
	}
	template := &v1alpha1.WorkerResourceTemplate{
		Spec:   v1alpha1.WorkerResourceTemplateSpec{Template: runtime.RawExtension{Raw: []byte(`{"apiVersion": "keda.sh/v1alpha1", "kind": "ScaledObject"}`)}},
		Status: v1alpha1.WorkerResourceTemplateStatus{Versions: []v1alpha1.TemplateCopyStatus{{BuildID: target, ResourceName: "orders-scaler"}}},
	}
	o := &objects{wd: wd, templates: []*v1alpha1.WorkerResourceTemplate{template}, deployments: []*appsv1.Deployment{
		deployment(target, "fast", 1, 2), deployment(target, "slow", 1, 1), deployment(current, "", 4, 4),
	}}
	return saying(o, v1alpha1.ConditionProgressing, v1alpha1.ReasonRamping, "It ramps.")
}

func deployment(buildID, group string, ready, desired int32) *appsv1.Deployment {
	return &appsv1.Deployment{
		Labels: v1alpha1.SelectorLabels("orders", buildID, group),
		Spec:   appsv1.DeploymentSpec{Replicas: &desired}, Status: appsv1.DeploymentStatus{AvailableReplicas: ready},
	}
}

// saying makes one condition true, and gives Ready the same words.
func saying(o *objects, condition, reason, message string) *objects {
	o.wd.Status.Conditions = []metav1.Condition{{Type: condition, Status: metav1.ConditionTrue, Reason: reason, Message: message}}
	if condition != v1alpha1.ConditionReady {
		o.wd.Status.Conditions = append(o.wd.Status.Conditions, metav1.Condition{Type: v1alpha1.ConditionReady, Status: metav1.ConditionFalse, Reason: reason, Message: message})
	}
	return o
}

func drawn(o *objects) *screen.Page {
	page, report := &screen.Page{Width: 79}, newOverview(o)
	report.draw(page, now)
	return page
}

var _ = Describe("The screen", func() {
	It("shows a ramp", func() {
		Expect("\n" + drawn(ramping("v2", "v1")).String()).To(Equal(`
shop/orders  ▸ Ramping
  It ramps.

  VERSION       STATE    NEW WORK                   PODS  AGE
  v2            Ramping  █████░░░░░░░░░░░░░░░  25%  2/3
  ├ group fast                                      1/2
  ├ group slow                                      1/1
  └ ScaledObject orders-scaler
  v1            Current  ███████████████░░░░░  75%  4/4

  Steps     ✔   0%  gate Smoke
            ✔   1%  for 1m
            ▸  25%  for 5m  90s left
            ·  50%  needs approval
            · 100%  current
  Gate      ✔ Completed on orders
  Analysis  ✔ Healthy
              0 of 40 failed, against 3 of 120 (2.5%) on current
  Manager   shiftwork/a
`))
	})

	It("fits 80 columns, whatever is long, and keeps what tells versions apart", func() {
		long := strings.Repeat("release-", 6)
		o := saying(ramping(long+"aaaaaaaaaaaa", long+"bbbbbbbbbbbb"), v1alpha1.ConditionStalled, v1alpha1.ReasonDeadlineExceeded, strings.Repeat("It has made no progress. ", 20))
		o.wd.Name, o.wd.Status.ManagerIdentity = "payments-reconciliation-worker", long+long
		o.wd.Status.TargetVersion.BuildID = "v2"
		o.wd.Status.DeprecatedVersions = []v1alpha1.DeprecatedVersionStatus{{BuildID: long + "aaaaaaaaaaaa", Status: v1alpha1.VersionNotRegistered}}
		o.templates[0].Status.Versions[0].ApplyError = strings.Repeat("it was refused ", 20)
		page := drawn(o)
		drawFleet(page, []Overview{newOverview(o)}, true)
		for _, line := range page.Lines {
			if !strings.Contains(line.String(), " -l ") { // a selector is one word
				Expect(line.Width()).To(BeNumerically("<=", 79), line.String())
			}
		}
		Expect(page.String()).To(And(ContainSubstring("…-aaaaaaaaaaaa"), ContainSubstring("…-bbbbbbbbbbbb"), ContainSubstring("it was refused")))
	})

	It("shows a fleet, with the current version where there is room", func() {
		stalled := saying(ramping("v4", "v3"), v1alpha1.ConditionStalled, "ChangeFreeze", "It is Friday.")
		stalled.wd.Name, stalled.wd.Status.TargetVersion.RampPercentage = "payments", nil
		fleet := []Overview{newOverview(ramping("v2", "v1")), newOverview(stalled)}
		narrow, piped := &screen.Page{Width: 79}, &screen.Page{}
		drawFleet(narrow, fleet, false)
		drawFleet(piped, fleet, true)
		Expect("\n" + narrow.String()).To(Equal(`
NAME      STATUS     TARGET  SHARE  PODS
orders    ▸ Ramping  v2      25%    6/7
payments  ✖ Stalled  v4      0%     6/7

shop/payments  ✖ Stalled: ChangeFreeze
  It is Friday.
`))
		Expect(piped.String()).To(ContainSubstring("shop/orders    ▸ Ramping  v2      25%    6/7   v1\n"))
	})

	It("folds a long tail of drained versions", func() {
		o := ramping("v9", "v8")
		for _, id := range []string{"v7", "v6", "v5", "v4", "v3"} {
			o.wd.Status.DeprecatedVersions = append(o.wd.Status.DeprecatedVersions, v1alpha1.DeprecatedVersionStatus{BuildID: id, Status: v1alpha1.VersionDrained})
		}
		Expect(drawn(o).String()).To(And(ContainSubstring("v5"), Not(ContainSubstring("v4")), ContainSubstring("and 2 more drained")))
	})

	DescribeTable("never rounds a share to none or all",
		func(share float32, bar string) { Expect(Version{Percent: share}.bar(5).String()).To(Equal(bar)) },
		Entry(nil, float32(0.001), "█░░░░ 0.001%"), Entry(nil, float32(99), "████░  99%"), Entry(nil, float32(100), "█████ 100%"),
	)

	It("turns the operator's own words for a request into the plugin's verb", func() {
		state := &detectors.State{Namespace: "shop", Name: "orders", Target: "v2", Versions: []detectors.Version{
			{BuildID: "v2", Revision: "1", Memory: detectors.Memory{Halt: &detectors.HaltMemory{Reason: v1alpha1.ReasonGateFailed, Message: "It failed: see why."}}},
		}}
		hold := detectors.Halts.Detect(state).Holds[0]
		report := newOverview(saying(ramping("v2", "v1"), v1alpha1.ConditionStalled, hold.Reason, hold.Message))
		Expect(report.Commands).To(Equal([]string{"kubectl shiftwork retry orders -n shop", "kubectl shiftwork undo orders -n shop"}))
		Expect(report.Message).To(And(HavePrefix("It failed: see why."), Not(ContainSubstring("kubectl"))))
	})
})

var _ = Describe("A watch", func() {
	const goesOn = -1
	DescribeTable("ends",
		func(condition string, change func(*v1alpha1.WorkerDeployment), code int) {
			o := saying(ramping("v2", "v1"), condition, "Because", "")
			change(o.wd)
			ended, outcome := verdict([]Overview{newOverview(o)})
			Expect(ended).To(Equal(code != goesOn))
			if code > 0 {
				Expect(outcome).To(HaveField("Code", code))
			} else {
				Expect(outcome).NotTo(HaveOccurred())
			}
		},
		Entry("well when Ready", v1alpha1.ConditionReady, func(*v1alpha1.WorkerDeployment) {}, 0),
		Entry("badly when Stalled", v1alpha1.ConditionStalled, func(*v1alpha1.WorkerDeployment) {}, kubectl.ExitFailed),
		Entry("badly when deleted", v1alpha1.ConditionReady, func(wd *v1alpha1.WorkerDeployment) { wd.DeletionTimestamp = &metav1.Time{Time: now} }, kubectl.ExitFailed),
		Entry("not on a failure that may pass", v1alpha1.ConditionReconciling, func(*v1alpha1.WorkerDeployment) {}, goesOn),
		Entry("not on an earlier spec's success", v1alpha1.ConditionReady, func(wd *v1alpha1.WorkerDeployment) { wd.Generation++ }, goesOn),
		Entry("not on an earlier spec's failure", v1alpha1.ConditionStalled, func(wd *v1alpha1.WorkerDeployment) { wd.Generation++ }, goesOn),
		Entry("not while a retry waits", v1alpha1.ConditionStalled, func(wd *v1alpha1.WorkerDeployment) {
			wd.Annotations = map[string]string{v1alpha1.VerbRetry.Annotation(): "v2"}
		}, goesOn),
	)

	It("prints to a pipe only what has changed", func() {
		var out strings.Builder
		d, o := &display{name: "orders", screen: screen.New(&out)}, ramping("v2", "v1")
		update := func() string {
			out.Reset()
			Expect(d.update([]Overview{newOverview(o)})).To(Succeed())
			return out.String()
		}
		Expect(update()).To(ContainSubstring("NEW WORK"))
		Expect(update()).To(BeEmpty())
		o.deployments[0].Status.AvailableReplicas = 2
		Expect(update()).To(MatchRegexp(`^\d\d:\d\d:\d\d  version v2: Ramping, 25% of new work, Pods 3/3\n$`))
		o.templates = nil
		Expect(update()).To(HaveSuffix("  ScaledObject orders-scaler: gone\n"))
	})
})
