package webhook

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/kube"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
)

// What a WorkerDeployment refers to may be applied after it, so the checks in this file only warn.

const (
	// temporalReads is the budget a second of the requests that are checked together, for each Temporal namespace.
	temporalReads = 5
	// temporalTimeout ends before the preflight does, so that the warning can name the server.
	temporalTimeout = 1500 * time.Millisecond
)

// lazyConnection returns a WorkerDeployment's connection, or nil, and reads it only once.
type lazyConnection func(context.Context) *v1alpha1.ConnectionSpec

func (r *review) connectionOf(wd *v1alpha1.WorkerDeployment) lazyConnection {
	var once sync.Once
	var spec *v1alpha1.ConnectionSpec
	return func(ctx context.Context) *v1alpha1.ConnectionSpec {
		once.Do(func() { spec = r.readConnection(ctx, wd.Namespace, wd.Spec.WorkerOptions.ConnectionRef) })
		return spec
	}
}

func (r *review) readConnection(ctx context.Context, namespace string, ref v1alpha1.ConnectionRef) *v1alpha1.ConnectionSpec {
	if ref.Kind == v1alpha1.KindClusterConnection && !r.options.ClusterConnections {
		r.warn("spec.workerOptions.connectionRef: this installation cannot read ClusterConnections; use a Connection")
		return nil
	}
	spec, err := kube.ReadConnection(ctx, r.reader, namespace, ref)
	if err != nil {
		r.unchecked(ctx, ref.String(), err)
	} else if spec == nil {
		r.warn("spec.workerOptions.connectionRef: %s does not exist yet; the rollout waits for it", ref)
	}
	return spec
}

// checkTemporal describes a deployment that does not exist, which tries the
// Secrets, the address, the credentials and the Temporal namespace in one call.
func (r *review) checkTemporal(ctx context.Context, wd *v1alpha1.WorkerDeployment, connection *v1alpha1.ConnectionSpec) {
	if connection == nil {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, temporalTimeout)
	defer cancel()
	options := wd.Spec.WorkerOptions
	key := client.ObjectKey{Namespace: wd.Namespace, Name: "preflight-" + strings.ToLower(rand.Text())}
	defer r.fleet.Leave(key)
	member, err := r.fleet.Join(ctx, key, *connection, options.TemporalNamespace)
	if err == nil {
		_, err = member.Describe(ctx)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		err = errors.New("Temporal did not answer in time") //nolint:staticcheck // a name
	}
	if err != nil && !errors.Is(err, loop.ErrNotFound) && !errors.Is(err, loop.ErrBusy) {
		r.warn("spec.workerOptions: Temporal namespace %q cannot be used through %s yet: %v", options.TemporalNamespace, options.ConnectionRef, err)
	}
}

func (r *review) checkGateInputs(ctx context.Context, wd *v1alpha1.WorkerDeployment) {
	gates := []*v1alpha1.Gate{wd.Spec.Rollout.Gate}
	for _, step := range wd.Spec.Rollout.Steps {
		gates = append(gates, step.Gate)
	}
	for _, gate := range gates {
		if gate == nil || gate.InputFrom == nil {
			continue
		}
		if ref := gate.InputFrom.SecretKeyRef; ref != nil && !ptr.Deref(ref.Optional, false) {
			r.checkGateInput(ctx, "Secret", ref.Name)
		}
		if ref := gate.InputFrom.ConfigMapKeyRef; ref != nil && !ptr.Deref(ref.Optional, false) {
			r.checkGateInput(ctx, "ConfigMap", ref.Name)
		}
	}
}

func (r *review) checkGateInput(ctx context.Context, kind, name string) {
	object := &metav1.PartialObjectMetadata{APIVersion: "v1", Kind: kind}
	if err := r.reader.Get(ctx, client.ObjectKey{Namespace: r.request.Namespace, Name: name}, object); apierrors.IsNotFound(err) {
		r.warn("spec.rollout: %s %s does not exist yet; the gate that takes its input from there waits for it", kind, name)
	} else if err != nil {
		r.unchecked(ctx, kind+" "+name, err)
	}
}

type liveSecrets struct{ reader client.Reader }

func (s liveSecrets) Get(ctx context.Context, namespace, name string) (*corev1.Secret, error) {
	secret := &corev1.Secret{}
	return secret, s.reader.Get(ctx, client.ObjectKey{Namespace: namespace, Name: name}, secret)
}
