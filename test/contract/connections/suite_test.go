// Package connections_test runs the reconcilers of connections on a real API server and a real Temporal.
package connections_test

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/config"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/connections"
	"github.com/shiftwork-operator/shiftwork/controller/temporal"
	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
)

var (
	ctx               = context.Background()
	kinds             = runtime.NewScheme()
	apiServer, server *localcluster.Cluster
	admin             client.Client
	// namespace is the spec's own. Its shards watch no other.
	namespace string
	specs     int
)

func TestConnections(t *testing.T) {
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(20 * time.Second)
	SetDefaultEventuallyPollingInterval(25 * time.Millisecond)
	SetDefaultConsistentlyDuration(500 * time.Millisecond)
	RunSpecs(t, "Connections")
}

var _ = BeforeSuite(func() {
	log.SetLogger(GinkgoLogr)
	Expect(scheme.AddToScheme(kinds)).To(Succeed())
	Expect(v1alpha1.AddToScheme(kinds)).To(Succeed())
	apiServer = must(localcluster.StartAPIServer(ctx, localcluster.Options{CRDs: []string{"../../../config/crd/bases"}}))
	DeferCleanup(apiServer.Stop)
	server = must(localcluster.StartTemporal(ctx, localcluster.Options{}))
	DeferCleanup(server.Stop)
	admin = must(client.New(must(apiServer.RESTConfig()), client.Options{Scheme: kinds}))
})

var _ = BeforeEach(func() {
	specs++
	namespace = fmt.Sprintf("team-%d", specs)
	Expect(admin.Create(ctx, &corev1.Namespace{Name: namespace})).To(Succeed())
})

func must[T any](value T, err error) T {
	GinkgoHelper()
	Expect(err).NotTo(HaveOccurred())
	return value
}

// shard is an operator with the connections' reconcilers alone. Specs stand in for that of WorkerDeployments.
type shard struct {
	fleet   *temporal.Fleet
	secrets *connections.Secrets
	cache   cache.Cache
	api     *localcluster.APIProxy
	woken   sync.Map
}

func startShard(name string) *shard {
	GinkgoHelper()
	s := &shard{api: must(apiServer.StartAPIProxy())}
	DeferCleanup(s.api.Close)
	rest := must(clientcmd.BuildConfigFromFlags("", s.api.Kubeconfig))
	rest.QPS = -1
	mgr := must(manager.New(rest, manager.Options{
		Scheme:     kinds,
		Metrics:    metricsserver.Options{BindAddress: "0"},
		Controller: config.Controller{SkipNameValidation: new(true)},
		Cache: cache.Options{
			DefaultNamespaces: map[string]cache.Config{namespace: {}},
			ByObject: map[client.Object]cache.ByObject{
				&v1alpha1.WorkerDeployment{}: {Label: labels.SelectorFromSet(labels.Set{"shard": name})},
				&corev1.Secret{}:             {Transform: connections.TrimSecret},
			},
		},
	}))
	s.cache, s.secrets = mgr.GetCache(), must(connections.NewSecrets(mgr))
	s.fleet = temporal.NewFleet(temporal.Options{Secrets: s.secrets, Wake: func(key types.NamespacedName) { s.woken.Store(key.Name, true) }})
	Expect(mgr.Add(manager.RunnableFunc(s.fleet.Start))).To(Succeed())
	Expect(connections.Setup(mgr, connections.Options{Fleet: s.fleet, Secrets: s.secrets, ClusterConnections: true})).To(Succeed())

	running, stop := context.WithCancel(ctx)
	ended := make(chan error, 1)
	go func() { ended <- mgr.Start(running) }()
	DeferCleanup(func() error {
		stop()
		return <-ended
	})
	Expect(s.cache.WaitForCacheSync(ctx)).To(BeTrue())
	return s
}

// describe does what a WorkerDeployment's pass does.
func (s *shard) describe(name string, spec v1alpha1.ConnectionSpec) error {
	member, err := s.fleet.Join(ctx, types.NamespacedName{Namespace: namespace, Name: name}, spec, localcluster.DefaultNamespace)
	if err == nil {
		_, err = member.Describe(ctx)
	}
	return err
}
