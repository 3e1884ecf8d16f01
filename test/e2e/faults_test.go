package e2e

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
	. "github.com/shiftwork-operator/shiftwork/test/harness"
)

// raced runs the operator that was built with the race detector.
func raced(e *Env, args ...string) *localcluster.Process {
	GinkgoHelper()
	return e.RunOperator(localcluster.OperatorOptions{Binary: InRepo("bin/race/shiftwork"), Args: args, Env: []string{"POD_NAMESPACE=" + e.Namespace}})
}

// underLoad runs the faults under a stream of pinned workflows, with no sunset delays.
// Every workflow must then complete, and only the last version remain.
func underLoad(e *Env, faults func(w *Worker)) {
	GinkgoHelper()
	e.Apply(template("scaler", hpa(1, 3)))
	w := e.NewWorker("orders", Autoscaled, Sunset("0s", "0s"), gated(v1alpha1.Gate{}), Progressive(Step(20, "2s"), Step(60, "2s")))
	w.AwaitCurrent()
	workflows := w.Queue.Stream(localcluster.StreamOptions{Workflow: localcluster.PinnedWorkflow, Interval: 500 * time.Millisecond, Hold: 6 * time.Second})
	faults(w)
	last := w.AwaitCurrent()
	w.Pin(last)

	ctx, cancel := context.WithTimeout(e.Ctx, Patience)
	defer cancel()
	report := workflows.Stop(ctx)
	Expect(report).To(And(HaveField("Lost", BeEmpty()), HaveField("Failed", 0), HaveField("Completed", HaveKey(last))))
	Expect(len(report.Completed)).To(BeNumerically(">", 1))
	Eventually(w.Revisions).Should(ConsistOf(last))
	Eventually(w.Routing).Should(HaveField("States", HaveLen(1)))
	Eventually(hpas(w, "")).Should(HaveLen(1))
}

// These need much CPU, so they are not all started first.
var _ = Describe("No workflow is lost", Label("slow"), func() {
	It("when the operator is killed throughout rollouts", func() {
		e := connected()
		operator := raced(e)
		random := rand.New(rand.NewPCG(uint64(GinkgoRandomSeed()), 0)) //nolint:gosec // a seeded schedule
		underLoad(e, func(w *Worker) {
			for build := 2; build <= 4; build++ {
				w.Edit(Build(fmt.Sprint("v", build)))
				for range 4 {
					// Kill it just after it has done something, which is when a step is half made.
					logged := strings.Count(operator.Log(), `"change"`)
					deadline := time.Now().Add(5 * time.Second)
					for strings.Count(operator.Log(), `"change"`) == logged && time.Now().Before(deadline) {
						time.Sleep(10 * time.Millisecond)
					}
					time.Sleep(time.Duration(random.IntN(50)) * time.Millisecond)
					Expect(operator.Restart()).To(Succeed())
				}
				w.AwaitCurrent()
			}
		})
	})

	It("when the leader dies, or steps down, in mid-ramp", func() {
		e := connected()
		first := raced(e, "--leader-elect")
		underLoad(e, func(w *Worker) {
			second := raced(e, "--leader-elect")
			Eventually(w.Routing).Should(HaveField("Ramping", w.Edit(Build("v2"))))
			Expect(second.Log()).NotTo(ContainSubstring(`"change"`))
			first.Kill()
			w.AwaitCurrent()

			Expect(first.Restart()).To(Succeed())
			Eventually(w.Routing).Should(HaveField("Ramping", w.Edit(Build("v3"))))
			Expect(second.Stop()).To(Succeed())
		})
	})

	It("when Temporal, and then the API server, go down in mid-ramp", func(ctx context.Context) {
		cluster := startCluster(ctx, localcluster.Options{CRDs: []string{InRepo("config/crd/bases")}})
		e := NewEnv(cluster.Handle, localcluster.DefaultNamespace)
		e.Connect(ConnectionName, v1alpha1.ConnectionSpec{HostPort: e.TemporalAddress})
		operator := raced(e)
		underLoad(e, func(w *Worker) {
			Eventually(w.Routing).Should(HaveField("Ramping", w.Edit(Build("v2"))))
			cluster.StopTemporal()
			w.Await(v1alpha1.ReasonTemporalStateFetchFailed)
			Expect(cluster.RestartTemporal(ctx)).To(Succeed())
			w.AwaitCurrent()

			Eventually(w.Routing).Should(HaveField("Ramping", w.Edit(Build("v3"))))
			cluster.StopAPIServer()
			Consistently(operator.Exited(), "5s").ShouldNot(BeClosed())
			Expect(cluster.RestartAPIServer(ctx)).To(Succeed())
		})
	})
})
