package connections

import (
	"context"
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/revision"
)

// refOf is the connection that a WorkerDeployment or one of its revisions refers to. It is empty for other revisions.
func refOf(o client.Object) string {
	if wd, ok := o.(*v1alpha1.WorkerDeployment); ok {
		return wd.Spec.WorkerOptions.ConnectionRef.String()
	}
	if ownerOf(o).Name == "" {
		return ""
	}
	return o.GetAnnotations()[revision.ConnectionAnnotation]
}

func ownerOf(o client.Object) types.NamespacedName {
	return types.NamespacedName{Namespace: o.GetNamespace(), Name: o.GetLabels()[v1alpha1.LabelDeploymentName]}
}

// cachedUsers lists, in order, the WorkerDeployments of this shard that use the connection.
func (r *reconciler) cachedUsers(ctx context.Context, c connection) (users []types.NamespacedName, err error) {
	var wds v1alpha1.WorkerDeploymentList
	var revisions appsv1.ControllerRevisionList
	for _, list := range []client.ObjectList{&wds, &revisions} {
		if err := r.client.List(ctx, list, matching(c.GetNamespace(), indexRef, c.ref)...); err != nil {
			return nil, fmt.Errorf("list the users of %s: %w", c.ref, err)
		}
	}
	seen := make(map[types.NamespacedName]bool, len(wds.Items))
	for i := range wds.Items {
		key := client.ObjectKeyFromObject(&wds.Items[i])
		seen[key], users = true, append(users, key)
	}
	for i := range revisions.Items {
		owner := ownerOf(&revisions.Items[i])
		if seen[owner] {
			continue
		}
		seen[owner] = true
		if err := r.client.Get(ctx, owner, &v1alpha1.WorkerDeployment{}, client.UnsafeDisableDeepCopy); err == nil {
			users = append(users, owner)
		} else if !apierrors.IsNotFound(err) {
			return nil, fmt.Errorf("read WorkerDeployment %s: %w", owner, err)
		}
	}
	slices.SortFunc(users, func(a, b types.NamespacedName) int { return strings.Compare(a.String(), b.String()) })
	return users, nil
}

// usedAnywhere asks the API server, since the cache may lag, or hold one shard alone.
func (r *reconciler) usedAnywhere(ctx context.Context, c connection) (bool, error) {
	var wds v1alpha1.WorkerDeploymentList
	if err := r.live.List(ctx, &wds, client.InNamespace(c.GetNamespace())); err != nil {
		return false, fmt.Errorf("list the users of %s: %w", c.ref, err)
	}
	exists := make(map[types.NamespacedName]bool, len(wds.Items))
	for i := range wds.Items {
		if refOf(&wds.Items[i]) == c.ref {
			return true, nil
		}
		exists[client.ObjectKeyFromObject(&wds.Items[i])] = true
	}
	if len(exists) == 0 {
		return false, nil
	}

	revisions := metav1.PartialObjectMetadataList{APIVersion: "apps/v1", Kind: "ControllerRevisionList"}
	if err := r.live.List(ctx, &revisions, client.InNamespace(c.GetNamespace()), client.HasLabels{v1alpha1.LabelDeploymentName}); err != nil {
		return false, fmt.Errorf("list the revisions that use %s: %w", c.ref, err)
	}
	return slices.ContainsFunc(revisions.Items, func(item metav1.PartialObjectMetadata) bool {
		return refOf(&item) == c.ref && exists[ownerOf(&item)]
	}), nil
}
