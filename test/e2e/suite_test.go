// Package e2e runs the built operator against real etcd, Kubernetes and Temporal.
package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
	. "github.com/shiftwork-operator/shiftwork/test/harness"
)

const scaledObjectCRD = "testdata/scaledobjects.yaml"

// slow specs start first, so that the suite does not end by waiting for one.
var slow = []any{Label("slow"), SpecPriority(1)}

// shared is the cluster of every spec that does not break its servers.
var shared localcluster.Handle

func TestEndToEnd(t *testing.T) {
	RegisterFailHandler(Fail)
	Configure()
	RunSpecs(t, "End to end")
}

var _ = SynchronizedBeforeSuite(func(ctx context.Context) []byte {
	suite, _ := GinkgoConfiguration()
	options := localcluster.Options{CRDs: []string{InRepo("config/crd/bases"), scaledObjectCRD}}
	for process := range suite.ParallelTotal {
		options.TemporalNamespaces = append(options.TemporalNamespaces, temporalNamespace(process+1))
	}
	return Must(json.Marshal(startCluster(ctx, options).Handle))
}, func(handle []byte) {
	Expect(json.Unmarshal(handle, &shared)).To(Succeed())
})

// temporalNamespace gives each process its own rate limits.
func temporalNamespace(process int) string { return fmt.Sprintf("process-%d", process) }

func startCluster(ctx context.Context, options localcluster.Options) *localcluster.Cluster {
	GinkgoHelper()
	cluster := Must(localcluster.Start(ctx, options))
	DeferCleanup(cluster.Stop)
	return cluster
}

// bare is a namespace with nothing in it, and no operator.
func bare() *Env {
	GinkgoHelper()
	return NewEnv(shared, temporalNamespace(GinkgoParallelProcess()))
}

// connected is a namespace with a plain Connection, and no operator.
func connected() *Env {
	GinkgoHelper()
	e := bare()
	e.Connect(ConnectionName, v1alpha1.ConnectionSpec{HostPort: e.TemporalAddress})
	return e
}

// running adds an operator with default settings.
func running() *Env {
	GinkgoHelper()
	e := connected()
	e.RunOperator(localcluster.OperatorOptions{})
	return e
}

// proxied is running, with a proxy between the Connection and Temporal.
func proxied() (*Env, *localcluster.TemporalProxy) {
	GinkgoHelper()
	e := bare()
	proxy := e.Proxy(localcluster.TemporalProxyOptions{})
	e.Connect(ConnectionName, v1alpha1.ConnectionSpec{HostPort: proxy.Address})
	e.RunOperator(localcluster.OperatorOptions{})
	return e, proxy
}

// template is a WorkerResourceTemplate for the WorkerDeployment "orders". The rest of its spec is YAML in flow style.
func template(name, spec string) string {
	return fmt.Sprintf(`{apiVersion: temporal.io/v1alpha1, kind: WorkerResourceTemplate, metadata: {name: %s}, spec: {workerDeploymentRef: {name: orders}, %s}}`, name, spec)
}

func hpa(least, most int) string {
	return fmt.Sprintf(`template: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, spec: {scaleTargetRef: {}, minReplicas: %d, maxReplicas: %d}}`, least, most)
}

func scaledObject(fields string) string {
	return `template: {apiVersion: keda.sh/v1alpha1, kind: ScaledObject, spec: {scaleTargetRef: {}, ` + fields +
		` triggers: [{type: temporal, metadata: {endpoint: "temporal:7233", taskQueue: orders}}]}}`
}
