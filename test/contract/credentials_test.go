package contract_test

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
	"github.com/shiftwork-operator/shiftwork/controller/temporal"
	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
)

const describeMethod = "DescribeWorkerDeployment"

func apiKeyIn(secret string) v1alpha1.Credentials {
	return v1alpha1.Credentials{APIKeySecretRef: &corev1.SecretKeySelector{Name: secret, Key: "key"}}
}

var _ = Describe("Credentials", func() {
	var (
		ca    *localcluster.CA
		fleet *testFleet
		key   types.NamespacedName
	)
	setKey := func(name, value string) { fleet.setSecret("shop", name, map[string][]byte{"key": []byte(value)}) }
	setCert := func(name string, expires time.Time) {
		pair := must(ca.IssueClient(name, expires))
		fleet.setSecret("shop", "cert", map[string][]byte{"tls.crt": pair.Cert, "tls.key": pair.Key, "ca.crt": ca.Cert})
	}
	privateCA := func() *v1alpha1.TLSOptions {
		return &v1alpha1.TLSOptions{CACertSecretRef: &v1alpha1.CACertSecretRef{Name: "ca", Key: "root.pem"}}
	}
	withKeys := func(keys ...string) (*localcluster.TemporalProxy, v1alpha1.ConnectionSpec) {
		proxy, spec := startProxy(localcluster.TemporalProxyOptions{CA: ca, APIKeys: keys})
		spec.Credentials, spec.TLS = apiKeyIn("api"), privateCA()
		return proxy, spec
	}
	withCert := func() (*localcluster.TemporalProxy, v1alpha1.ConnectionSpec) {
		proxy, spec := startProxy(localcluster.TemporalProxyOptions{CA: ca, MutualTLS: true})
		spec.MutualTLSSecretRef = &v1alpha1.SecretRef{Name: "cert"}
		return proxy, spec
	}
	joinError := func(key types.NamespacedName, spec v1alpha1.ConnectionSpec) error {
		return refusal(fleet.Join(ctx, key, spec, localcluster.DefaultNamespace))
	}

	BeforeEach(func() {
		ca, fleet, key = must(localcluster.NewCA()), startFleet(temporal.Options{}), newKey()
		fleet.setSecret("shop", "ca", map[string][]byte{"root.pem": ca.Cert})
	})

	It("checks the server's certificate, with no credential of its own", func() {
		_, spec := startProxy(localcluster.TemporalProxyOptions{CA: ca, ServerName: "temporal.example.com"})
		describe := func() error { return refusal(fleet.join(key, spec).Describe(ctx)) }
		Expect(describe()).To(And(MatchError(loop.ErrUnreachable), MatchError(ContainSubstring("expects TLS"))))
		spec.TLS = &v1alpha1.TLSOptions{ServerName: "temporal.example.com"}
		Expect(describe()).To(MatchError("the server cannot be reached: x509: certificate signed by unknown authority"))
		spec.TLS = privateCA()
		Expect(describe()).To(MatchError(ContainSubstring("x509: cannot validate certificate for")))
		spec.TLS.ServerName = "temporal.example.com"
		Expect(describe()).To(Succeed())
	})

	It("uses a rotated certificate for the next call, and closes the old client when its call has ended", func() {
		proxy, spec := withCert()
		entered, release := make(chan string, 2), make(chan struct{})
		proxy.Intercept(describeMethod, func(_ context.Context, call localcluster.Call, forward func() ([]byte, error)) ([]byte, error) {
			entered <- call.ClientCert.Subject.CommonName
			if call.ClientCert.Subject.CommonName == "old" {
				<-release
			}
			return forward()
		})
		setCert("old", time.Now().Add(time.Hour))
		member, slow := fleet.join(key, spec), make(chan error, 1)
		go func() { slow <- refusal(member.Describe(ctx)) }()
		Eventually(entered).Should(Receive(Equal("old")))

		setCert("new", time.Now().Add(time.Hour))
		must(member.Describe(ctx))
		Expect(entered).To(Receive(Equal("new")))
		Expect(proxy.OpenConnections()).To(Equal(2))
		close(release)
		Eventually(slow).Should(Receive(Succeed()))
		Eventually(proxy.OpenConnections).Should(Equal(1))
		fleet.Leave(key)
		Eventually(proxy.OpenConnections).Should(BeZero())
	})

	It("names an expired certificate", func() {
		_, spec := withCert()
		setCert("old", time.Now().Add(-time.Minute))
		member := fleet.join(key, spec)
		Expect(member.Warnings()).To(HaveExactElements(ContainSubstring(`certificate in Secret "cert" expired`)))
		Expect(refusal(member.Describe(ctx))).To(MatchError(loop.ErrUnreachable))
	})

	It("works where the namespace header is demanded and health checks are denied, with a key saved with a newline", func() {
		proxy, spec := withKeys("s3cret")
		setKey("api", "s3cret\n")
		member := fleet.join(key, spec)
		must(member.Describe(ctx))
		must(member.Pinned(ctx, []string{"a"}))
		Expect(proxy.Calls()).To(Equal(localcluster.Counts{describeMethod: 1, "CountWorkflowExecutions": 1}))
		Expect(member.Warnings()).To(HaveExactElements(And(ContainSubstring("trailing newline"), Not(ContainSubstring("s3cret")))))
	})

	It("shows a revoked key on all who share it, and recovers when it is rotated", func() {
		proxy, spec := withKeys("one")
		setKey("api", "one")
		other := newKey()
		member := fleet.join(key, spec)
		must(fleet.join(other, spec).Describe(ctx))
		Expect(proxy.OpenConnections()).To(Equal(1))

		proxy.SetAPIKeys("two")
		Expect(refusal(member.Describe(ctx))).To(MatchError(temporal.ErrDenied))
		health, _ := fleet.Health(other, &spec)
		Expect(health.Err).To(MatchError(temporal.ErrDenied))

		setKey("api", "two")
		Expect(fleet.join(key, spec).Stale()).To(BeTrue())
		must(member.Describe(ctx))
		fleet.join(other, spec)
		health, _ = fleet.Health(other, &spec)
		Expect(health).To(Equal(temporal.Health{Known: true}))
		Eventually(proxy.OpenConnections).Should(Equal(1))
	})

	It("calls with the operator's own key, and checks the workers' too", func() {
		_, spec := withKeys("operator-key")
		spec.OperatorCredentials = new(apiKeyIn("admin"))
		setKey("admin", "operator-key\n")
		Expect(joinError(key, spec)).To(And(MatchError(temporal.ErrSecretInvalid), MatchError(ContainSubstring(`"api"`))))
		setKey("api", "worker-key")
		member := fleet.join(key, spec)
		must(member.Describe(ctx))
		Expect(member.Warnings()).To(BeEmpty())
	})

	It("lends no namespace another's Secret or client", func() {
		proxy, spec := withKeys("s3cret")
		setKey("api", "s3cret")
		must(fleet.join(key, spec).Describe(ctx))
		neighbour := types.NamespacedName{Namespace: "bank", Name: key.Name}
		fleet.setSecret("bank", "ca", map[string][]byte{"root.pem": ca.Cert})
		Expect(joinError(neighbour, spec)).To(MatchError(temporal.ErrSecretInvalid))
		Expect(proxy.Calls().Total()).To(Equal(1))

		fleet.setSecret("bank", "api", map[string][]byte{"key": []byte("s3cret")})
		must(fleet.join(neighbour, spec).Describe(ctx))
		Expect(proxy.OpenConnections()).To(Equal(2))
	})

	It("keeps its client while a Secret cannot be read, but not once that is emptied", func() {
		proxy, spec := withKeys("s3cret")
		setKey("api", "s3cret")
		member := fleet.join(key, spec)
		fleet.outage = errors.New("the API server is restarting")
		must(fleet.join(key, spec).Describe(ctx))
		Expect(joinError(newKey(), spec)).To(MatchError(temporal.ErrClientCreation))

		fleet.outage = nil
		setKey("api", "")
		Expect(refusal(member.Describe(ctx))).To(MatchError(temporal.ErrSecretInvalid))
		Eventually(proxy.OpenConnections).Should(BeZero())
	})

	It("repeats neither a key nor a gate's input that the server echoes", func() {
		proxy, spec := withKeys("s3cret")
		setKey("api", "s3cret")
		proxy.Intercept(localcluster.AnyMethod, localcluster.Fail(status.Error(codes.InvalidArgument, "bad Bearer s3cret, bad hunter2")))
		_, err := fleet.join(key, spec).StartGate(ctx, loop.GateStart{Input: []byte("hunter2")})
		Expect(err).To(MatchError("the server answered InvalidArgument: bad Bearer [redacted], bad [redacted]"))
	})

	It("does not take a slow server that denies health checks for a dead one", func() {
		proxy, spec := withKeys("s3cret")
		setKey("api", "s3cret")
		var pinged atomic.Bool
		proxy.Intercept(describeMethod, func(ctx context.Context, _ localcluster.Call, forward func() ([]byte, error)) ([]byte, error) {
			for !pinged.Load() && ctx.Err() == nil {
				time.Sleep(100 * time.Millisecond)
				pinged.Store(proxy.Calls()["Check"] > 0)
			}
			time.Sleep(100 * time.Millisecond)
			return forward()
		})
		must(fleet.join(key, spec).Describe(ctx))
		Expect(pinged.Load()).To(BeTrue())
	})
})
