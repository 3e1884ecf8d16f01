// Package contract_test holds the fake Temporal and the operator's client to one
// contract, and tries the client's credentials, hints and budget on a real server.
package contract_test

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/worker"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/temporal"
	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
)

// The settings that the server and the fake share.
const (
	maxVersions = 3
	drainage    = time.Second
	pollerTTL   = 3 * time.Second
)

const (
	operator = "shiftwork/test"
	person   = "alice"
)

var (
	cluster *localcluster.Cluster
	sdk     client.Client
	names   int
)

func TestContract(t *testing.T) {
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(30 * time.Second)
	SetDefaultEventuallyPollingInterval(40 * time.Millisecond)
	RunSpecs(t, "Temporal contract")
}

var _ = BeforeSuite(func(ctx context.Context) {
	seconds := func(d time.Duration) string { return fmt.Sprintf("%q", d) }
	cluster = must(localcluster.StartTemporal(ctx, localcluster.Options{DynamicConfig: map[string]string{
		"matching.maxVersionsInDeployment":                                  fmt.Sprint(maxVersions),
		"matching.wv.VersionDrainageStatusVisibilityGracePeriod":            seconds(drainage),
		"matching.wv.VersionDrainageStatusRefreshInterval":                  seconds(drainage),
		"matching.PollerHistoryTTL":                                         seconds(pollerTTL),
		"matching.longPollExpirationInterval":                               `"2s"`,
		"system.numConsecutiveWorkflowTaskProblemsToTriggerSearchAttribute": "1",
		// By default each write leaves its deployment unable to answer for up to a second.
		"history.workflowIdReuseMinimalInterval": `"0s"`,
	}}))
	DeferCleanup(cluster.Stop)
	// The SDK's cache belongs to the process, and would let one build resume another's workflow.
	worker.SetStickyWorkflowCacheSize(0)
	sdk = must(cluster.TemporalClient(localcluster.DefaultNamespace))
	DeferCleanup(sdk.Close)
})

func must[T any](value T, err error) T {
	GinkgoHelper()
	Expect(err).NotTo(HaveOccurred())
	return value
}

func refusal[T any](_ T, err error) error { return err }

func newKey() types.NamespacedName {
	names++
	return types.NamespacedName{Namespace: "shop", Name: fmt.Sprintf("worker-%d", names)}
}

func direct() v1alpha1.ConnectionSpec {
	return v1alpha1.ConnectionSpec{HostPort: cluster.TemporalAddress}
}

func startProxy(options localcluster.TemporalProxyOptions) (*localcluster.TemporalProxy, v1alpha1.ConnectionSpec) {
	GinkgoHelper()
	proxy := must(cluster.StartTemporalProxy(options))
	DeferCleanup(proxy.Close)
	return proxy, v1alpha1.ConnectionSpec{HostPort: proxy.Address}
}

// testFleet is a running Fleet, with its Secrets and a record of whom it has woken.
type testFleet struct {
	*temporal.Fleet

	mu      sync.Mutex
	secrets map[string]*corev1.Secret
	// outage, if set, fails every read of a Secret.
	outage error
	woken  []types.NamespacedName
}

func startFleet(options temporal.Options) *testFleet {
	f := &testFleet{secrets: map[string]*corev1.Secret{}}
	options.Secrets, options.Log = f, GinkgoLogr
	options.Wake = func(key types.NamespacedName) {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.woken = append(f.woken, key)
	}
	f.Fleet = temporal.NewFleet(options)
	ctx, stop := context.WithCancel(context.Background())
	ended := make(chan error, 1)
	go func() { ended <- f.Start(ctx) }()
	DeferCleanup(func() error {
		stop()
		return <-ended
	})
	return f
}

func (f *testFleet) join(key types.NamespacedName, spec v1alpha1.ConnectionSpec) *temporal.Member {
	GinkgoHelper()
	return must(f.Join(context.Background(), key, spec, localcluster.DefaultNamespace))
}

func (f *testFleet) Get(_ context.Context, namespace, name string) (*corev1.Secret, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.outage != nil {
		return nil, f.outage
	}
	if secret := f.secrets[namespace+"/"+name]; secret != nil {
		return secret, nil
	}
	return nil, apierrors.NewNotFound(corev1.Resource("secrets"), name)
}

func (f *testFleet) setSecret(namespace, name string, data map[string][]byte) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.secrets[namespace+"/"+name] = &corev1.Secret{Data: data}
}

func (f *testFleet) wakes() []types.NamespacedName {
	f.mu.Lock()
	defer f.mu.Unlock()
	return append([]types.NamespacedName(nil), f.woken...)
}
