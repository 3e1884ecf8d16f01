package connections_test

import (
	"fmt"
	"os"
	"regexp"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	enumspb "go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
	"github.com/shiftwork-operator/shiftwork/controller/temporal"
	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
	"github.com/shiftwork-operator/shiftwork/internal/revision"
)

func named(name string) metav1.ObjectMeta { return metav1.ObjectMeta{Namespace: namespace, Name: name} }

func create[T client.Object](o T) T {
	GinkgoHelper()
	Expect(admin.Create(ctx, o)).To(Succeed())
	return o
}

func createUser(name, shard string, ref v1alpha1.ConnectionRef) client.Object {
	GinkgoHelper()
	wd := &unstructured.Unstructured{}
	Expect(yaml.Unmarshal(fmt.Appendf(nil, `
apiVersion: temporal.io/v1alpha1
kind: WorkerDeployment
metadata: {namespace: %s, name: %s, labels: {shard: %s}}
spec:
  workerOptions: {temporalNamespace: default, connectionRef: {name: %s, kind: %s}}
  rollout: {strategy: AllAtOnce}
  sunset: {}
  template: {spec: {containers: [{name: worker, image: "worker:1"}]}}`, namespace, name, shard, ref.Name, ref.Normal().Kind), wd)).To(Succeed())
	return create(wd)
}

// latest reads the object again at each call. A missing one is an error.
func latest[T client.Object](o T) func() (T, error) {
	return func() (T, error) {
		fresh := must(kinds.New(must(admin.GroupVersionKindFor(o)))).(T)
		return fresh, admin.Get(ctx, client.ObjectKeyFromObject(o), fresh)
	}
}

func gone[T client.Object](o T) func() bool {
	return func() bool {
		_, err := latest(o)()
		return apierrors.IsNotFound(err)
	}
}

func beReady(status metav1.ConditionStatus, reason, words string) types.GomegaMatcher {
	return HaveField("Status.Conditions", HaveExactElements(And(HaveField("Status", status), HaveField("Reason", reason), HaveField("Message", ContainSubstring(words)))))
}

func startProxy(options localcluster.TemporalProxyOptions) *localcluster.TemporalProxy {
	proxy := must(server.StartTemporalProxy(options))
	DeferCleanup(proxy.Close)
	return proxy
}

// withAPIKey returns a server that takes the key "good", and a spec that reads the Secret "api".
func withAPIKey() (*localcluster.TemporalProxy, v1alpha1.ConnectionSpec, *corev1.Secret) {
	ca := must(localcluster.NewCA())
	proxy := startProxy(localcluster.TemporalProxyOptions{CA: ca, APIKeys: []string{"good"}})
	spec := v1alpha1.ConnectionSpec{HostPort: proxy.Address, TLS: &v1alpha1.TLSOptions{CACertSecretRef: &v1alpha1.CACertSecretRef{Name: "api"}},
		APIKeySecretRef: &corev1.SecretKeySelector{Name: "api", Key: "key"}}
	return proxy, spec, &corev1.Secret{ObjectMeta: named("api"), Data: map[string][]byte{"key": []byte("good"), "ca.crt": ca.Cert}}
}

var (
	mainRef   = v1alpha1.ConnectionRef{Name: "main"}
	beGuarded = HaveField("Finalizers", ConsistOf(v1alpha1.Finalizer))
)

var _ = Describe("A Connection", func() {
	direct := func() *v1alpha1.Connection {
		return create(&v1alpha1.Connection{ObjectMeta: named("main"), Spec: v1alpha1.ConnectionSpec{HostPort: server.TemporalAddress}})
	}

	It("outlives its deletion until no spec and no live resource's revision refers to it", func() {
		startShard("a")
		c := direct()
		wd, mover := createUser("orders", "a", mainRef), createUser("mover", "a", v1alpha1.ConnectionRef{Name: "other"})
		for _, owner := range []string{"mover", "long-gone"} {
			meta := named(owner)
			meta.Labels, meta.Annotations = map[string]string{v1alpha1.LabelDeploymentName: owner}, map[string]string{revision.ConnectionAnnotation: mainRef.String()}
			create(&appsv1.ControllerRevision{ObjectMeta: meta, Data: runtime.RawExtension{Raw: []byte("{}")}})
		}
		Eventually(latest(c)).Should(beGuarded)

		Expect(admin.Delete(ctx, c)).To(Succeed())
		Expect(admin.Delete(ctx, wd)).To(Succeed())
		Consistently(latest(c)).Should(beGuarded)
		Expect(admin.Delete(ctx, mover)).To(Succeed())
		Eventually(gone(c)).Should(BeTrue())
	})

	It("is not fought over by shards, even when they disagree", func() {
		proxy := startProxy(localcluster.TemporalProxyOptions{})
		a, b := startShard("a"), startShard("b")
		c := create(&v1alpha1.Connection{ObjectMeta: named("main"), Spec: v1alpha1.ConnectionSpec{HostPort: proxy.Address}})
		writes := func() int { return a.api.Writes().Total() + b.api.Writes().Total() }
		rests := func() {
			GinkgoHelper()
			Eventually(func(g Gomega) { g.Consistently(writes).Should(Equal(writes())) }).Should(Succeed())
			Expect(latest(c)()).To(And(beGuarded, beReady(metav1.ConditionTrue, v1alpha1.ReasonConnected, "answers")))
		}
		first := createUser("first", "a", mainRef)
		Expect(a.describe("first", c.Spec)).To(Succeed())
		Eventually(latest(c)).Should(beGuarded)
		rests()

		second := createUser("second", "b", mainRef)
		proxy.Intercept(localcluster.AnyMethod, localcluster.Fail(serviceerror.NewUnavailable("no healthy upstream")))
		before := writes()
		Expect(b.describe("second", c.Spec)).To(MatchError(loop.ErrUnreachable))
		Eventually(writes).Should(BeNumerically(">=", before+2))
		rests()

		Expect(admin.Delete(ctx, first)).To(Succeed())
		Consistently(latest(c)).Should(beGuarded)
		Expect(admin.Delete(ctx, second)).To(Succeed())
		Eventually(latest(c)).Should(HaveField("Finalizers", BeEmpty()))
	})

	It("follows its users' calls and its Secret, and ignores throttling", func() {
		proxy, spec, secret := withAPIKey()
		s := startShard("a")
		c := create(&v1alpha1.Connection{ObjectMeta: named("main"), Spec: spec})
		createUser("orders", "a", mainRef)
		Expect(s.describe("orders", spec)).To(MatchError(temporal.ErrSecretInvalid))
		Eventually(latest(c)).Should(beReady(metav1.ConditionFalse, v1alpha1.ReasonAuthSecretInvalid, `Secret "api" does not exist`))
		Expect(s.api.Requests()).NotTo(HaveKey("get secrets"))

		secret.Data["key"] = []byte("good\n")
		create(secret)
		Eventually(func() bool { _, woken := s.woken.Load("orders"); return woken }).Should(BeTrue())
		Expect(s.describe("orders", spec)).To(Succeed())
		Eventually(latest(c)).Should(And(beReady(metav1.ConditionTrue, v1alpha1.ReasonConnected, "trailing newline"), HaveField("Status.ObservedGeneration", int64(1))))

		version := must(latest(c)()).ResourceVersion
		end := proxy.Intercept(localcluster.AnyMethod, localcluster.Fail(serviceerror.NewResourceExhausted(enumspb.RESOURCE_EXHAUSTED_CAUSE_RPS_LIMIT, "slow down")))
		Expect(s.describe("orders", spec)).To(MatchError(loop.ErrBusy))
		end()
		Consistently(latest(c)).Should(HaveField("ResourceVersion", version))

		proxy.Cut()
		Eventually(latest(c)).Should(beReady(metav1.ConditionFalse, v1alpha1.ReasonUnreachable, "cannot be reached"))
		proxy.Restore()
		Eventually(latest(c)).Should(beReady(metav1.ConditionTrue, v1alpha1.ReasonConnected, ""))
		proxy.SetAPIKeys("better")
		Expect(s.describe("orders", spec)).To(MatchError(temporal.ErrDenied))
		Eventually(latest(c)).Should(beReady(metav1.ConditionFalse, v1alpha1.ReasonAuthSecretInvalid, "refused the credentials"))

		secret.Data["key"] = []byte("better")
		Expect(admin.Update(ctx, secret)).To(Succeed())
		Eventually(s.describe).WithArguments("orders", spec).Should(Succeed())
		Eventually(latest(c)).Should(beReady(metav1.ConditionTrue, v1alpha1.ReasonConnected, ""))
		Expect(s.api.Requests()).To(HaveKeyWithValue("get secrets", 2))
	})

	It("costs no more requests with 100 users than with one, and caches no Secret", func() {
		_, spec, secret := withAPIKey()
		secret.Annotations = map[string]string{corev1.LastAppliedConfigAnnotation: "good"}
		create(secret)
		s := startShard("a")
		c := create(&v1alpha1.Connection{ObjectMeta: named("main"), Spec: spec})
		createUser("first", "a", mainRef)
		Expect(s.describe("first", spec)).To(Succeed())
		Eventually(latest(c)).Should(And(beGuarded, beReady(metav1.ConditionTrue, v1alpha1.ReasonConnected, "")))

		s.api.ResetCounts()
		for i := range 99 {
			createUser(fmt.Sprint("user-", i), "a", mainRef)
			Expect(s.describe(fmt.Sprint("user-", i), spec)).To(Succeed())
		}
		create(&corev1.Secret{ObjectMeta: named("unrelated")})
		Consistently(s.api.Requests).Should(BeEmpty())

		cached := &metav1.PartialObjectMetadata{APIVersion: "v1", Kind: "Secret"}
		Expect(s.cache.Get(ctx, client.ObjectKeyFromObject(secret), cached)).To(Succeed())
		Expect(cached.ObjectMeta).To(Equal(metav1.ObjectMeta{Namespace: namespace, Name: "api", UID: secret.UID, ResourceVersion: secret.ResourceVersion}))
	})

	It("is probed when it has no user, and shows when its certificate expires", func() {
		ca, expires := must(localcluster.NewCA()), time.Now().Add(time.Hour).Truncate(time.Second)
		proxy, hole := startProxy(localcluster.TemporalProxyOptions{CA: ca, MutualTLS: true}), startProxy(localcluster.TemporalProxyOptions{})
		hole.BlackHole()
		startShard("a")
		dead := create(&v1alpha1.Connection{ObjectMeta: named("dead"), Spec: v1alpha1.ConnectionSpec{HostPort: hole.Address}})
		secret := create(&corev1.Secret{ObjectMeta: named("cert"), StringData: map[string]string{"tls.crt": "junk", "tls.key": "junk"}})
		c := create(&v1alpha1.Connection{ObjectMeta: named("main"), Spec: v1alpha1.ConnectionSpec{
			HostPort: proxy.Address, Credentials: v1alpha1.Credentials{MutualTLSSecretRef: &v1alpha1.SecretRef{Name: "cert"}},
		}})
		Eventually(latest(c)).Should(beReady(metav1.ConditionFalse, v1alpha1.ReasonAuthSecretInvalid, "must be a certificate in PEM"))

		pair := must(ca.IssueClient("worker", expires))
		secret.Data = map[string][]byte{"tls.crt": pair.Cert, "tls.key": pair.Key, "ca.crt": ca.Cert}
		Expect(admin.Update(ctx, secret)).To(Succeed())
		Eventually(latest(c)).Should(beReady(metav1.ConditionTrue, v1alpha1.ReasonNotInUse, "accepts connections"))
		Expect(latest(c)()).To(And(HaveField("Status.CertificateExpiresAt.Time", BeTemporally("==", expires)), HaveField("Finalizers", BeEmpty())))
		Eventually(latest(dead)).Should(beReady(metav1.ConditionFalse, v1alpha1.ReasonUnreachable, "does not answer"))
		Eventually(proxy.OpenConnections).Should(BeZero())
		Expect(proxy.Calls()).To(BeEmpty())
	})

	It("is written in the manual as the API server takes it", func() {
		examples := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllStringSubmatch(string(must(os.ReadFile("../../../docs/connections.md"))), -1)
		Expect(examples).NotTo(BeEmpty())
		for _, example := range examples {
			object := &unstructured.Unstructured{}
			Expect(yaml.Unmarshal([]byte(example[1]), object)).To(Succeed())
			object.SetNamespace(namespace)
			Expect(admin.Create(ctx, object, client.DryRunAll, client.FieldValidation(metav1.FieldValidationStrict))).To(Succeed())
		}
	})
})

var _ = Describe("A ClusterConnection", func() {
	It("reads its Secrets in its user's namespace, and is guarded while it has one", func() {
		_, spec, secret := withAPIKey()
		create(secret)
		s := startShard("a")
		c := create(&v1alpha1.ClusterConnection{Name: "main", Spec: spec})
		Eventually(latest(c)).Should(beReady(metav1.ConditionUnknown, v1alpha1.ReasonNotInUse, "namespace of each"))

		createUser("namesake", "a", mainRef)
		wd := createUser("orders", "a", v1alpha1.ConnectionRef{Name: "main", Kind: v1alpha1.KindClusterConnection})
		Expect(s.describe("orders", spec)).To(Succeed())
		Eventually(latest(c)).Should(And(beGuarded, beReady(metav1.ConditionTrue, v1alpha1.ReasonConnected, "")))
		Expect(admin.Delete(ctx, c)).To(Succeed())
		Expect(admin.Delete(ctx, wd)).To(Succeed())
		Eventually(gone(c)).Should(BeTrue())
	})
})
