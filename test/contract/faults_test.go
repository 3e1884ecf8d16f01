package contract_test

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/prometheus/client_golang/prometheus"
	enumspb "go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/shiftwork-operator/shiftwork/controller/loop"
	"github.com/shiftwork-operator/shiftwork/controller/temporal"
	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
)

var _ = Describe("An outage", func() {
	DescribeTable("ends the calls in line, spends no budget, and wakes only those who missed an answer",
		func(begin func(*localcluster.TemporalProxy)) {
			proxy, spec := startProxy(localcluster.TemporalProxyOptions{})
			// With this budget, 100 calls that waited for it would outlast the spec's patience.
			fleet := startFleet(temporal.Options{Budget: temporal.Budget{Reads: 2}})
			key := newKey()
			member, idle := fleet.join(key, spec), fleet.join(newKey(), spec)
			must(member.Describe(ctx))

			begin(proxy)
			failures := make(chan error, 100)
			for range cap(failures) {
				go func() { failures <- refusal(member.Describe(ctx)) }()
			}
			must(fleet.join(newKey(), direct()).Describe(ctx))
			Eventually(failures).Should(HaveLen(cap(failures)))
			for range cap(failures) {
				Expect(<-failures).To(MatchError(loop.ErrUnreachable))
			}
			health, _ := fleet.Health(key, &spec)
			Expect(health.Err).To(MatchError(loop.ErrUnreachable))
			Expect(fleet.wakes()).To(BeEmpty())

			proxy.ResetCounts()
			proxy.Restore()
			Eventually(fleet.wakes).Should(HaveExactElements(key))
			Expect(member.Stale()).To(BeTrue())
			Expect(idle.Stale()).To(BeFalse())
			must(member.Describe(ctx))
			Expect(proxy.Calls()[describeMethod]).To(Equal(1))
		},
		Entry("that closes connections", (*localcluster.TemporalProxy).Cut),
		Entry("that drops packets", (*localcluster.TemporalProxy).BlackHole),
	)

	It("behind a load balancer ends for all at the first answer", func() {
		proxy, spec := startProxy(localcluster.TemporalProxyOptions{})
		fleet := startFleet(temporal.Options{})
		first, second := fleet.join(newKey(), spec), fleet.join(newKey(), spec)
		end := proxy.Intercept(localcluster.AnyMethod, localcluster.Fail(status.Error(codes.Unavailable, "no healthy upstream")))
		Expect(refusal(second.Describe(ctx))).To(MatchError("the server cannot be reached: no healthy upstream"))
		end()
		must(first.Describe(ctx))
		Expect(second.Stale()).To(BeTrue())
	})
})

var _ = DescribeTable("A write that runs out of time is not repeated, and the server counts as", func(othersServed bool, kind error) {
	proxy, spec := startProxy(localcluster.TemporalProxyOptions{})
	fleet := startFleet(temporal.Options{})
	slow, other := fleet.join(newKey(), spec), fleet.join(newKey(), spec)
	const method = "SetWorkerDeploymentCurrentVersion"
	route, giveUp := loop.Route{BuildID: "v1", Token: []byte("token")}, make(chan struct{})
	var calls atomic.Int32
	proxy.Intercept(method, func(context.Context, localcluster.Call, func() ([]byte, error)) ([]byte, error) {
		if calls.Add(1) > 1 {
			return []byte{}, nil
		}
		<-giveUp
		return nil, status.Error(codes.DeadlineExceeded, "context deadline exceeded")
	})

	failure := make(chan error, 1)
	go func() { failure <- refusal(slow.SetCurrent(ctx, route)) }()
	Eventually(calls.Load).Should(BeEquivalentTo(1))
	if othersServed {
		must(other.SetCurrent(ctx, route))
	}
	made := calls.Load()
	close(giveUp)
	Expect(<-failure).To(MatchError(kind))
	Expect(calls.Load()).To(Equal(made))
},
	Entry("busy if it has served another meanwhile", true, loop.ErrBusy),
	Entry("unreachable if not", false, loop.ErrUnreachable),
)

var _ = Describe("The budget", func() {
	It("rides out throttling, gives up after four attempts, and counts them", func() {
		proxy, spec := startProxy(localcluster.TemporalProxyOptions{})
		registry, key := prometheus.NewRegistry(), newKey()
		fleet := startFleet(temporal.Options{Metrics: registry})
		member := fleet.join(key, spec)
		var refusals atomic.Int32
		proxy.Intercept(describeMethod, func(_ context.Context, _ localcluster.Call, forward func() ([]byte, error)) ([]byte, error) {
			if refusals.Add(-1) >= 0 {
				return nil, serviceerror.NewResourceExhausted(enumspb.RESOURCE_EXHAUSTED_CAUSE_RPS_LIMIT, "Read API rate limit exceeded")
			}
			return forward()
		})

		refusals.Store(5)
		Expect(refusal(member.Describe(ctx))).To(And(MatchError(loop.ErrBusy), MatchError("the server is busy: Read API rate limit exceeded")))
		health, _ := fleet.Health(key, &spec)
		Expect(health).To(Equal(temporal.Health{Known: true}))
		must(member.Describe(ctx))

		calls := map[string]float64{}
		for _, family := range must(registry.Gather()) {
			for _, metric := range family.GetMetric() {
				if family.GetName() == "shiftwork_temporal_calls_total" {
					calls[metric.GetLabel()[0].GetValue()+" "+metric.GetLabel()[1].GetValue()] = metric.GetCounter().GetValue()
				}
			}
		}
		Expect(calls).To(Equal(map[string]float64{describeMethod + " busy": 5, describeMethod + " not_found": 1}))
	})

	It("holds routine calls in line, and lets an urgent one pass", func() {
		proxy, spec := startProxy(localcluster.TemporalProxyOptions{})
		fleet := startFleet(temporal.Options{Budget: temporal.Budget{Reads: 4}})
		routine, rollout := fleet.join(newKey(), spec), fleet.join(newKey(), spec)
		const inLine = 200
		waiting, cancel := context.WithCancel(ctx)
		var calls sync.WaitGroup
		defer calls.Wait()
		defer cancel()
		began := time.Now()
		for range inLine {
			calls.Go(func() { _, _ = routine.Describe(waiting) })
		}
		Eventually(func() int { return proxy.Calls().Total() }).Should(BeNumerically(">", 3))

		must(rollout.Describe(loop.Urgent(ctx)))
		made := proxy.Calls()[describeMethod]
		Expect(made).To(BeNumerically("<", inLine/2))
		Expect(made).To(BeNumerically("<=", 4+4*time.Since(began).Seconds()+1))
	})
})
