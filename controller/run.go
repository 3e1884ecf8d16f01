package controller

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/record"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	crmetrics "sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/connections"
	"github.com/shiftwork-operator/shiftwork/controller/kube"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
	"github.com/shiftwork-operator/shiftwork/controller/metrics"
	"github.com/shiftwork-operator/shiftwork/controller/temporal"
	"github.com/shiftwork-operator/shiftwork/detectors"
	"github.com/shiftwork-operator/shiftwork/internal/operatorconfig"
	"github.com/shiftwork-operator/shiftwork/internal/version"
)

// run wires the operator together, and returns when ctx ends.
func run(ctx context.Context, f *flags, options Options, log logr.Logger) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	config, err := operatorconfig.Load(f.config)
	if err != nil {
		return err
	}
	mgr, err := newManager(f, log)
	if err != nil {
		return err
	}
	self, err := identity(ctx, f, mgr.GetAPIReader())
	if err != nil {
		return err
	}
	r := &reconciler{cache: mgr.GetCache(), log: log, lifetime: ctx}
	measure := metrics.New(crmetrics.Registry, mgr.GetCache())
	r.observers = append(r.observers, measure.ObservePass)
	r.observers = append(r.observers, frugal())
	cluster, err := newCluster(ctx, mgr, f, r.wakeKnown)
	if err != nil {
		return err
	}
	defer cluster.Kinds.Allow(nil)
	secrets, err := connections.NewSecrets(mgr)
	if err != nil {
		return err
	}
	r.fleet = temporal.NewFleet(temporal.Options{Identity: self, Budget: f.budget, Secrets: secrets, Wake: r.wake, Metrics: crmetrics.Registry, Log: log})
	r.pipelines = newPipelines(options.Transformers, cluster.Kinds, r.wakeAll, measure, log)
	defer r.pipelines.close()
	r.pipelines.configure(config)
	if f.config != "" {
		go r.pipelines.follow(ctx, f.config)
	}
	r.loop = loop.Loop{
		Cluster: cluster, Connect: connectThrough(r.fleet), Identity: self, Now: time.Now, Rush: &loop.Rush{},
		Detectors: measure.Timed(append(detectors.Builtin(), options.Detectors...)),
	}

	if err := errors.Join(
		mgr.Add(manager.RunnableFunc(r.fleet.Start)),
		mgr.Add(cluster.Endings),
		r.watch(mgr, cluster.ClusterConnections),
		connections.Setup(mgr, connections.Options{Fleet: r.fleet, Secrets: secrets, Ending: cluster.Endings.Has, ClusterConnections: cluster.ClusterConnections}),
		serveWebhook(mgr, f, r.pipelines, cluster.ClusterConnections, measure),
	); err != nil {
		return fmt.Errorf("set up the controllers: %w", err)
	}
	log.Info("Starting", "version", version.String(), "identity", self)
	return mgr.Start(ctx)
}

func newCluster(ctx context.Context, mgr ctrl.Manager, f *flags, changed func(types.NamespacedName)) (*kube.Cluster, error) {
	clusterConnections, err := servesClusterConnections(ctx, mgr.GetAPIReader())
	if err != nil {
		return nil, err
	}
	dynamicClient, err := dynamic.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return nil, err
	}
	core, err := corev1client.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return nil, err
	}
	// The default limits would drop, or merge, the events of one long rollout.
	events := record.NewBroadcaster(record.WithContext(ctx), record.WithCorrelatorOptions(record.CorrelatorOptions{BurstSize: 200, QPS: 0.2, MaxEvents: 50, LRUCacheSize: 512}))
	events.StartRecordingToSink(&corev1client.EventSinkImpl{Interface: core.Events("")})
	return &kube.Cluster{
		Cache: mgr.GetCache(), Live: mgr.GetAPIReader(), Writer: mgr.GetClient(),
		Kinds:    &kube.Kinds{Client: dynamicClient, Mapper: mgr.GetRESTMapper(), Namespaces: f.namespaces, Changed: changed},
		Endings:  &kube.Endings{Namespaces: mortalNamespaces(f), Core: core.RESTClient(), Client: mgr.GetClient(), Log: mgr.GetLogger()},
		Recorder: events.NewRecorder(mgr.GetScheme(), corev1.EventSource{Component: component}),
		Sharded:  f.shard != nil, ClusterConnections: clusterConnections,
	}, kube.Index(ctx, mgr.GetFieldIndexer())
}

func connectThrough(fleet *temporal.Fleet) func(context.Context, types.NamespacedName, v1alpha1.ConnectionSpec, string) (loop.Link, error) {
	return func(ctx context.Context, key types.NamespacedName, spec v1alpha1.ConnectionSpec, temporalNamespace string) (loop.Link, error) {
		member, err := fleet.Join(ctx, key, spec, temporalNamespace)
		switch {
		case errors.Is(err, temporal.ErrSecretInvalid):
			return nil, &loop.ConnectError{Reason: v1alpha1.ReasonAuthSecretInvalid, Err: err}
		case err != nil:
			return nil, &loop.ConnectError{Reason: v1alpha1.ReasonTemporalClientCreationFailed, Err: err}
		}
		return member, nil
	}
}
