package diff

import (
	"context"
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/kube"
	"github.com/shiftwork-operator/shiftwork/internal/cli/manifest"
	"github.com/shiftwork-operator/shiftwork/internal/revision"
)

// affected names the WorkerDeployments that change, or whose templates or connections do.
func (l *live) affected(ctx context.Context, overlay map[manifest.Key]client.Object) ([]types.NamespacedName, error) {
	names := map[types.NamespacedName]bool{}
	connections := map[string][]v1alpha1.ConnectionRef{} // by namespace, which is empty for a ClusterConnection
	for key, object := range overlay {
		switch object.(type) {
		case *v1alpha1.WorkerDeployment:
			names[client.ObjectKeyFromObject(object)] = true
		case *v1alpha1.WorkerResourceTemplate:
			names[kube.OwnerOf(object)] = true
		default:
			connections[key.Namespace] = append(connections[key.Namespace], v1alpha1.ConnectionRef{Kind: key.Kind, Name: key.Name})
		}
	}
	for namespace, refs := range connections {
		users, err := l.usersByConnection(ctx, namespace)
		if err != nil {
			return nil, err
		}
		for _, ref := range refs {
			for _, name := range users[ref.String()] {
				names[name] = true
			}
		}
	}
	return slices.Collect(maps.Keys(names)), nil
}

// usersByConnection includes a resource that has moved to another connection, while an older version of it stays with this one.
func (l *live) usersByConnection(ctx context.Context, namespace string) (map[string][]types.NamespacedName, error) {
	everyone, users := types.NamespacedName{Namespace: namespace}, map[string][]types.NamespacedName{}
	wds, err := l.workerDeployments(ctx, everyone)
	if err != nil {
		return nil, err
	}
	for _, wd := range wds {
		ref := wd.Spec.WorkerOptions.ConnectionRef.String()
		users[ref] = append(users[ref], client.ObjectKeyFromObject(wd))
	}
	revisions, err := find[*appsv1.ControllerRevision](ctx, l, &appsv1.ControllerRevisionList{}, byLabel, everyone)
	for _, object := range revisions {
		ref := object.Annotations[revision.ConnectionAnnotation]
		users[ref] = append(users[ref], kube.OwnerOf(object))
	}
	return users, err
}
