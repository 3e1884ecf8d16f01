package e2e

import (
	"bytes"
	"context"
	"fmt"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	corev1 "k8s.io/api/core/v1"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
	. "github.com/shiftwork-operator/shiftwork/test/harness"
)

func secret(e *Env, name string, data map[string][]byte) {
	GinkgoHelper()
	e.Create(&corev1.Secret{Name: name, Data: data})
}

func apiKey(name string) v1alpha1.Credentials {
	return v1alpha1.Credentials{APIKeySecretRef: &corev1.SecretKeySelector{Name: name, Key: "key"}}
}

// secured runs a TLS proxy, and returns a connection to it that trusts its CA.
func secured(e *Env, options localcluster.TemporalProxyOptions) (*localcluster.TemporalProxy, *localcluster.CA, v1alpha1.ConnectionSpec) {
	GinkgoHelper()
	options.CA = Must(localcluster.NewCA())
	proxy := e.Proxy(options)
	secret(e, "ca", map[string][]byte{"ca.crt": options.CA.Cert})
	return proxy, options.CA, v1alpha1.ConnectionSpec{HostPort: proxy.Address, TLS: &v1alpha1.TLSOptions{
		ServerName: options.ServerName, CACertSecretRef: &v1alpha1.CACertSecretRef{Name: "ca"},
	}}
}

func connectionStatus(e *Env, name string) func() (v1alpha1.ConnectionStatus, error) {
	return func() (v1alpha1.ConnectionStatus, error) {
		var connection v1alpha1.Connection
		err := e.Get(name, &connection)
		return connection.Status, err
	}
}

// lastKey follows the API key of the operator's calls.
func lastKey(proxy *localcluster.TemporalProxy) func() any {
	var key atomic.Value
	proxy.Intercept(localcluster.AnyMethod, func(_ context.Context, call localcluster.Call, forward func() ([]byte, error)) ([]byte, error) {
		key.Store(call.APIKey())
		return forward()
	})
	return key.Load
}

var _ = Describe("A Connection", func() {
	It("with mutual TLS serves the operator and the workers, and says when its certificate expires", func() {
		e := bare()
		_, ca, spec := secured(e, localcluster.TemporalProxyOptions{MutualTLS: true, ServerName: "temporal.test"})
		expires := time.Now().Add(48 * time.Hour).Truncate(time.Second)
		pair := Must(ca.IssueClient("orders", expires))
		secret(e, "client", map[string][]byte{"tls.crt": pair.Cert, "tls.key": pair.Key})
		spec.MutualTLSSecretRef = &v1alpha1.SecretRef{Name: "client"}
		e.Connect(ConnectionName, spec)
		e.RunOperator(localcluster.OperatorOptions{})
		w := e.NewWorker("orders")
		w.Pin(w.AwaitCurrent())
		Eventually(connectionStatus(e, ConnectionName)).Should(And(
			HaveField("Conditions", ConsistOf(Say(v1alpha1.ReasonConnected))), HaveField("CertificateExpiresAt.Time", BeTemporally("==", expires))))
	})

	It("with API keys keeps the operator's from the workers, rotates it, and shows neither", func() {
		e := bare()
		proxy, _, spec := secured(e, localcluster.TemporalProxyOptions{APIKeys: []string{"s3cr3t-worker", "s3cr3t-old", "s3cr3t-new"}})
		secret(e, "worker", map[string][]byte{"key": []byte("s3cr3t-worker")})
		secret(e, "operator", map[string][]byte{"key": []byte("s3cr3t-old\n")})
		spec.Credentials, spec.OperatorCredentials = apiKey("worker"), new(apiKey("operator"))
		e.Connect(ConnectionName, spec)
		key := lastKey(proxy)
		operator := e.RunOperator(localcluster.OperatorOptions{})
		w := e.NewWorker("orders")
		a := w.AwaitCurrent()
		Expect(key()).To(Equal("s3cr3t-old"))
		Expect(w.Deployment(a).Spec.Template.Spec.Containers[0].Env).To(ContainElement(HaveField("ValueFrom", Equal(&corev1.EnvVarSource{SecretKeyRef: spec.APIKeySecretRef}))))

		pods, open := w.Pods(a)(), proxy.OpenConnections()
		Edit(e, "operator", &corev1.Secret{}, func(s *corev1.Secret) { s.Data["key"] = []byte("s3cr3t-new") })
		Eventually(key).Should(Equal("s3cr3t-new"))
		Eventually(proxy.OpenConnections).Should(BeNumerically("<=", open))
		Expect(w.Pods(a)()).To(Equal(pods))

		Edit(e, "worker", &corev1.Secret{}, func(s *corev1.Secret) { s.Data["key"] = []byte("s3cr3t-worker\n") })
		Eventually(w.Condition(v1alpha1.ConditionDegraded)).Should(Say(v1alpha1.ReasonAuthSecretInvalid, "newline"))
		Expect(operator.Log() + e.Run("get", "wd,connections,events,controllerrevisions,deployments", "-o", "yaml")).NotTo(ContainSubstring("s3cr3t"))
	})

	It("leaves the Pod template's own TEMPORAL_API_KEY standing, once", func() {
		e := bare()
		_, _, spec := secured(e, localcluster.TemporalProxyOptions{APIKeys: []string{"shared", "own"}})
		secret(e, "key", map[string][]byte{"key": []byte("shared")})
		spec.Credentials = apiKey("key")
		e.Connect(ConnectionName, spec)
		e.RunOperator(localcluster.OperatorOptions{})
		w := e.NewWorker("orders", Build("v1", "TEMPORAL_API_KEY", "own"))
		var keys []corev1.EnvVar
		Expect(w.Deployment(w.AwaitCurrent()).Spec.Template.Spec.Containers[0].Env).To(ContainElement(HaveField("Name", "TEMPORAL_API_KEY"), &keys))
		Expect(keys).To(Equal([]corev1.EnvVar{{Name: "TEMPORAL_API_KEY", Value: "own"}}))
	})

	It("of cluster scope reads each namespace's own Secret, and makes no call for one that lacks it", func() {
		has, lacks := bare(), bare()
		proxy, ca, spec := secured(has, localcluster.TemporalProxyOptions{APIKeys: []string{"key"}})
		secret(has, "key", map[string][]byte{"key": []byte("key")})
		secret(lacks, "ca", map[string][]byte{"ca.crt": ca.Cert})
		spec.Credentials = apiKey("key")
		Expect(has.Client.Create(has.Ctx, &v1alpha1.ClusterConnection{Name: has.Namespace, Spec: spec})).To(Succeed())
		var leaked atomic.Bool
		proxy.Intercept(localcluster.AnyMethod, func(_ context.Context, call localcluster.Call, forward func() ([]byte, error)) ([]byte, error) {
			if bytes.Contains(call.Request, []byte(lacks.Namespace)) {
				leaked.Store(true)
			}
			return forward()
		})
		has.RunOperator(localcluster.OperatorOptions{Args: []string{"--watch-namespaces=" + lacks.Namespace}})
		shared := func(spec *v1alpha1.WorkerDeploymentSpec) {
			spec.WorkerOptions.ConnectionRef = v1alpha1.ConnectionRef{Kind: v1alpha1.KindClusterConnection, Name: has.Namespace}
		}
		has.NewWorker("orders", shared).AwaitCurrent()
		w := lacks.NewWorker("orders", shared)
		w.Await(v1alpha1.ReasonAuthSecretInvalid, "key")
		Consistently(leaked.Load).Should(BeFalse())
		secret(lacks, "key", map[string][]byte{"key": []byte("key")})
		w.AwaitCurrent()
	})

	It("stays with the versions that were cut with it, and an edit to it reaches them", func() {
		e := running()
		w, a, run := draining(e)
		pods := w.Pods(a)()
		_, _, spec := secured(e, localcluster.TemporalProxyOptions{APIKeys: []string{"key"}})
		secret(e, "key", map[string][]byte{"key": []byte("key")})
		spec.Credentials = apiKey("key")
		e.Connect("cloud", spec)
		w.Roll(Build("v3"), func(spec *v1alpha1.WorkerDeploymentSpec) { spec.WorkerOptions.ConnectionRef.Name = "cloud" })
		e.Run("delete", "connection", ConnectionName, "--wait=false")
		Consistently(w.Pods(a)).Should(Equal(pods))

		Edit(e, ConnectionName, &v1alpha1.Connection{}, func(c *v1alpha1.Connection) { c.Spec = spec })
		Eventually(w.Pods(a)).Should(And(HaveLen(1), Not(Equal(pods))))
		Expect(w.Deployment(a).Spec.Template.Spec.Containers[0].Env).To(ContainElements(HaveField("Value", spec.HostPort), HaveField("Name", "TEMPORAL_API_KEY")))
		Expect(w.Queue.Finish(e.Ctx, run)).To(Equal(a))
		awaitGone(e, ConnectionName, &v1alpha1.Connection{})
	})

	It("that Temporal throttles does not make Ready flap", func() {
		e, proxy := proxied()
		w := e.NewWorker("orders")
		w.AwaitCurrent()
		proxy.Intercept(describe, localcluster.Fail(&serviceerror.ResourceExhausted{Cause: enums.RESOURCE_EXHAUSTED_CAUSE_RPS_LIMIT, Message: "Read API rate limit exceeded"}))
		proxy.ResetCounts()
		Consistently(w.Condition(v1alpha1.ConditionReady), "30s").Should(Say(v1alpha1.ReasonRolloutComplete))
		Expect(proxy.Calls()[describe]).To(BeNumerically(">", 1))
	})

	It("that never answers holds up no other, and says so", func() {
		e := running()
		hole := e.Proxy(localcluster.TemporalProxyOptions{})
		hole.BlackHole()
		e.Connect("hole", v1alpha1.ConnectionSpec{HostPort: hole.Address})
		var stuck *Worker
		for i := range 40 { // more than the operator has workers
			stuck = e.NewWorker(fmt.Sprint("stuck-", i), func(spec *v1alpha1.WorkerDeploymentSpec) { spec.WorkerOptions.ConnectionRef.Name = "hole" })
		}
		e.NewWorker("orders").AwaitCurrent()
		stuck.Await(v1alpha1.ReasonTemporalStateFetchFailed)
		Eventually(connectionStatus(e, "hole")).Should(HaveField("Conditions", ConsistOf(Say(v1alpha1.ReasonUnreachable))))
	})
})
