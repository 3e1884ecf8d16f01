package loop

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	"github.com/shiftwork-operator/shiftwork/internal/wiring"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

// Preview runs a pass as far as its plan, and writes nothing. It does not call
// Connect: Temporal's routing, and the operator's identity, are taken from status.
func (l *Loop) Preview(ctx context.Context, key types.NamespacedName) (*detectors.State, detectors.Plan, error) {
	snapshot, err := l.Cluster.Snapshot(ctx, key)
	if err != nil {
		return nil, detectors.Plan{}, err
	}
	offline := *l
	offline.Connect = nil
	p := offline.begin(ctx, key, &Memo{}, snapshot)
	if p.wd == nil {
		return nil, detectors.Plan{}, fmt.Errorf("WorkerDeployment %s does not exist", key)
	}
	p.memo.routing = detectors.Read(p.memo.routing.Value, p.now)
	if !meta.IsStatusConditionTrue(p.wd.Status.Conditions, v1alpha1.ConditionManagedElsewhere) {
		offline.Identity = p.wd.Status.ManagerIdentity
	}
	if err := p.observe(ctx, snapshot); err != nil {
		return nil, detectors.Plan{}, err
	}
	return p.state, detectors.Detect(p.state, l.Detectors), nil
}

// Manifests returns a render's objects as a new version gets them, but for
// owner references and the operator's stamp. With no connection, Pods lack its variables.
func Manifests(output transformers.Output, connection *v1alpha1.ConnectionSpec) ([]*unstructured.Unstructured, error) {
	deployments, _, err := split(output)
	if err != nil {
		return nil, err
	}
	objects := make([]*unstructured.Unstructured, 0, len(output.Manifests))
	for _, m := range output.Manifests {
		if m.IsDeployment() && connection != nil {
			wiring.Lay(&deployments[m.Group].Spec.Template.Spec, *connection)
			m.Object = asUnstructured(deployments[m.Group])
			delete(m.Object.Object, "status")
		}
		objects = append(objects, m.Object)
	}
	return objects, nil
}
