package controller

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"os"

	"github.com/go-logr/logr"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/connections"
	"github.com/shiftwork-operator/shiftwork/controller/kube"
	"github.com/shiftwork-operator/shiftwork/controller/metrics"
)

const component = "shiftwork"

// ownNamespace is where the operator runs. Outside a cluster, "default" stands in.
func ownNamespace() string {
	return cmp.Or(os.Getenv("POD_NAMESPACE"), metav1.NamespaceDefault)
}

// mortalNamespaces are those whose deletion may take away the operator's means to act in them.
func mortalNamespaces(f *flags) []string {
	if len(f.namespaces) > 0 || ownNamespace() == metav1.NamespaceDefault {
		return f.namespaces
	}
	return []string{ownNamespace()}
}

func newManager(f *flags, log logr.Logger) (ctrl.Manager, error) {
	config, err := ctrl.GetConfig()
	if err != nil {
		return nil, fmt.Errorf("find the cluster (set KUBECONFIG or --kubeconfig): %w", err)
	}
	config.UserAgent = component
	caches, err := cacheOptions(f)
	if err != nil {
		return nil, err
	}
	lease := component
	if f.shard != nil {
		sum := sha256.Sum256([]byte(f.shard.String()))
		lease = fmt.Sprintf("%s-%x", component, sum[:5])
	}
	serving := metricsserver.Options{BindAddress: f.metricsAddress}
	if f.metricsSecure {
		serving.SecureServing, serving.CertDir, serving.FilterProvider = true, f.metricsCertDir, metrics.Guard
	}
	mgr, err := ctrl.NewManager(config, ctrl.Options{
		Scheme:                        kube.NewScheme(),
		Logger:                        log,
		Cache:                         caches,
		Metrics:                       serving,
		HealthProbeBindAddress:        f.probeAddress,
		LeaderElection:                f.leaderElect,
		LeaderElectionID:              cmp.Or(f.lease, lease),
		LeaderElectionNamespace:       ownNamespace(),
		LeaderElectionReleaseOnCancel: true,
	})
	if meta.IsNoMatchError(err) {
		return nil, fmt.Errorf("the CRDs are not installed (kubectl apply -f config/crd/bases): %w", err)
	} else if err != nil {
		return nil, fmt.Errorf("connect to the cluster: %w", err)
	}
	// Neither probe depends on Temporal or a plugin: a restart would mend neither.
	if err := mgr.AddHealthzCheck("process", healthz.Ping); err != nil {
		return nil, err
	}
	return mgr, mgr.AddReadyzCheck("process", healthz.Ping)
}

// cacheOptions keep only the operator's own objects, and of Secrets only their names.
func cacheOptions(f *flags) (cache.Options, error) {
	labelled, err := labels.Parse(v1alpha1.LabelDeploymentName)
	options := cache.Options{
		DefaultTransform: cache.TransformStripManagedFields(),
		ByObject: map[client.Object]cache.ByObject{
			&v1alpha1.WorkerDeployment{}: {Label: f.shard},
			&appsv1.Deployment{}:         {Label: labelled},
			&appsv1.ControllerRevision{}: {Label: labelled},
			secretMetadata():             {Transform: connections.TrimSecret},
		},
	}
	if len(f.namespaces) > 0 {
		options.DefaultNamespaces = map[string]cache.Config{}
		for _, namespace := range f.namespaces {
			options.DefaultNamespaces[namespace] = cache.Config{}
		}
	}
	return options, err
}

func secretMetadata() *metav1.PartialObjectMetadata {
	return &metav1.PartialObjectMetadata{APIVersion: "v1", Kind: "Secret"}
}

// identity is the same as temporal-worker-controller's, so that one can take over from the other.
func identity(ctx context.Context, f *flags, reader client.Reader) (string, error) {
	if f.identity != "" {
		return f.identity, nil
	}
	var namespace corev1.Namespace
	if err := reader.Get(ctx, types.NamespacedName{Name: ownNamespace()}, &namespace); err != nil {
		return "", fmt.Errorf("read namespace %s for the operator's identity (or set --identity): %w", ownNamespace(), err)
	}
	return cmp.Or(os.Getenv("CONTROLLER_IDENTITY"), component) + "/" + string(namespace.UID), nil
}

// servesClusterConnections is false where the kind is not installed, or the operator has only Roles.
func servesClusterConnections(ctx context.Context, reader client.Reader) (bool, error) {
	err := reader.List(ctx, &v1alpha1.ClusterConnectionList{}, client.Limit(1))
	if apierrors.IsForbidden(err) || meta.IsNoMatchError(err) {
		return false, nil
	} else if err != nil {
		return false, fmt.Errorf("list ClusterConnections: %w", err)
	}
	return true, nil
}
