package contract_test

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"go.temporal.io/api/workflowservice/v1"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"k8s.io/apimachinery/pkg/types"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
	"github.com/shiftwork-operator/shiftwork/controller/temporal"
	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
)

const (
	listMethod = "ListWorkerDeployments"
	eager      = 100 * time.Millisecond
)

var _ = Describe("Hints", func() {
	var (
		proxy  *localcluster.TemporalProxy
		spec   v1alpha1.ConnectionSpec
		fleet  *testFleet
		s      *scene
		member *temporal.Member
		others []*temporal.Member
	)
	crowd := func() {
		for _, other := range others {
			other.Expect(eager)
		}
		Expect(member.Expect(eager)).To(BeNumerically(">", 10*time.Second))
	}
	// The second List to begin shows that the first has been compared.
	awaitList := func() {
		GinkgoHelper()
		lists := func() int { return proxy.Calls()[listMethod] }
		Eventually(lists).Should(BeNumerically(">=", lists()+2))
	}

	BeforeEach(func() {
		proxy, spec = startProxy(localcluster.TemporalProxyOptions{})
		fleet, s, others = startFleet(temporal.Options{Identity: operator, Budget: temporal.Budget{Visibility: 100}}), newScene(newRealWorld), nil
		member = fleet.join(s.key, spec)
		for range 5 {
			others = append(others, fleet.join(newKey(), spec))
			must(others[len(others)-1].Describe(ctx))
		}
	})

	It("tell of a manual change at rest with one List, across pages", func() {
		s.register("a")
		newScene(newRealWorld).register("a")
		must(member.Describe(ctx))
		service := sdk.WorkflowService()
		proxy.Intercept(listMethod, func(ctx context.Context, call localcluster.Call, _ func() ([]byte, error)) ([]byte, error) {
			var request workflowservice.ListWorkerDeploymentsRequest
			if err := call.Decode(&request); err != nil {
				return nil, err
			}
			request.PageSize = 1
			reply, err := service.ListWorkerDeployments(ctx, &request)
			if err != nil {
				return nil, err
			}
			return proto.Marshal(reply)
		})
		proxy.ResetCounts()

		must(s.As(person).SetRamp(ctx, s.route("a"), 5))
		Eventually(fleet.wakes).Should(HaveExactElements(s.key))
		Expect(member.Stale()).To(BeTrue())
		Expect(member.Stale()).To(BeFalse())
		Expect(proxy.Calls()).To(HaveKeyWithValue(listMethod, BeNumerically(">", 1)))
		Expect(proxy.Calls()).NotTo(HaveKey(describeMethod))
	})

	It("tell a crowd of registrations, and never of their own writes", func() {
		Expect(member.Expect(eager)).To(Equal(eager))
		must(member.Describe(ctx))
		crowd()
		s.register("a")
		Eventually(member.Stale).Should(BeTrue())

		token := must(member.Claim(ctx, must(member.Describe(ctx)).Token))
		woken := fleet.wakes()
		token = must(member.SetRamp(ctx, loop.Route{BuildID: "a", Token: token}, 5))
		must(member.SetCurrent(ctx, loop.Route{BuildID: "a", Token: token}))
		Expect(member.CreateVersion(ctx, "b")).To(Succeed())
		awaitList()
		Expect(fleet.wakes()).To(And(Equal(woken), HaveEach(s.key)))

		By("naming a version that joins a known deployment, which then needs no Describe")
		s.register("b")
		Eventually(func() string { buildID, _ := member.Newcomer(); return buildID }).Should(Equal("b"))
		Expect(member.Stale()).To(BeFalse())
		Expect(member.Newcomer()).To(BeEmpty())
	})

	It("come to a crowd from the head of the List, whose end says nothing of the rest", func() {
		quiet := newScene(newRealWorld)
		s.register("a")
		quiet.register("a")
		bystander := fleet.join(quiet.key, spec)
		must(member.Describe(ctx))
		must(bystander.Describe(ctx))
		service, name := sdk.WorkflowService(), v1alpha1.TemporalName(s.key.Namespace, s.key.Name)
		// The head ends with the member's deployment, so it holds the other's only if that changed later.
		var cutShort atomic.Bool
		proxy.Intercept(listMethod, func(ctx context.Context, call localcluster.Call, forward func() ([]byte, error)) ([]byte, error) {
			var request workflowservice.ListWorkerDeploymentsRequest
			if err := call.Decode(&request); err != nil || request.PageSize > 100 {
				return forward()
			}
			request.PageSize = 0
			reply, err := service.ListWorkerDeployments(ctx, &request)
			if err != nil {
				return nil, err
			}
			var names []string
			for _, d := range reply.WorkerDeployments {
				names = append(names, d.Name)
			}
			end := slices.Index(names, name) + 1
			cutShort.Store(slices.Contains(names[end:], v1alpha1.TemporalName(quiet.key.Namespace, quiet.key.Name)))
			reply.WorkerDeployments, reply.NextPageToken = reply.WorkerDeployments[:end], []byte("more")
			return proto.Marshal(reply)
		})
		crowd()
		s.register("b")
		Eventually(func() string { buildID, _ := member.Newcomer(); return buildID }).Should(Equal("b"))
		Eventually(cutShort.Load).Should(BeTrue(), "Temporal lists what changed last first")
		Consistently(fleet.wakes, "4s").ShouldNot(ContainElement(quiet.key))
	})

	It("stand for the first Describe of a member whose status is right", func() {
		wrong := newScene(newRealWorld)
		for _, each := range []*scene{s, wrong} {
			each.register("a", "b")
			each.promote("a")
		}
		Expect(others[0].Resume("")).To(BeFalse(), "someone must try the credentials")
		mistaken := fleet.join(wrong.key, spec)
		Eventually(func() bool {
			Expect(member.Resume("a")).To(BeTrue())
			Expect(mistaken.Resume("b")).To(BeTrue())
			Eventually(mistaken.Stale).Should(BeTrue())
			return member.Stale()
		}).Should(BeFalse(), "once the listing has caught up")

		s.promote("b")
		Eventually(member.Stale).Should(BeTrue())
	})

	It("send a resumed member to look for itself when no List answers", func() {
		proxy.Intercept(listMethod, func(context.Context, localcluster.Call, func() ([]byte, error)) ([]byte, error) {
			return nil, status.Error(codes.Internal, "visibility is down")
		})
		s.register("a")
		s.promote("a")
		others[0].Resume("")
		Expect(member.Resume("a")).To(BeTrue())
		Eventually(member.Stale).Should(BeTrue())
	})

	It("come through whoever may list, and reach no one whose own calls are denied", func() {
		ca := must(localcluster.NewCA())
		proxy, spec = startProxy(localcluster.TemporalProxyOptions{CA: ca, APIKeys: []string{"full", "no-list"}})
		spec.Credentials, spec.TLS = apiKeyIn("api"), &v1alpha1.TLSOptions{CACertSecretRef: &v1alpha1.CACertSecretRef{Name: "api"}}
		proxy.Intercept(listMethod, func(_ context.Context, call localcluster.Call, forward func() ([]byte, error)) ([]byte, error) {
			if call.APIKey() != "full" {
				return nil, status.Error(codes.PermissionDenied, "Request unauthorized.")
			}
			return forward()
		})
		join := func(key types.NamespacedName, apiKey string) *temporal.Member {
			fleet.setSecret(key.Namespace, "api", map[string][]byte{"key": []byte(apiKey), "ca.crt": ca.Cert})
			return fleet.join(key, spec)
		}
		member, others = join(s.key, "no-list"), []*temporal.Member{join(newKey(), "no-list"), join(newKey(), "no-list")}
		must(member.Describe(ctx))
		crowd()

		By("sending a crowd back to its own Describes while no one may list")
		Eventually(others[1].Expect).WithArguments(eager).Should(BeNumerically("<", time.Second))
		Expect(member.Stale()).To(BeTrue())

		revoked := join(types.NamespacedName{Namespace: "bank", Name: "revoked"}, "revoked")
		Expect(refusal(revoked.Describe(ctx))).To(MatchError(temporal.ErrDenied))
		must(join(types.NamespacedName{Namespace: "mail", Name: "lister"}, "full").Describe(ctx))
		s.register("a")
		sceneOf(newRealWorld, types.NamespacedName{Namespace: "bank", Name: "revoked"}).register("a")
		Eventually(member.Stale).Should(BeTrue())
		crowd()
		awaitList()
		Expect(revoked.Stale()).To(BeFalse())
	})
})
