package diff

import (
	"context"
	"errors"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/kube"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
	"github.com/shiftwork-operator/shiftwork/internal/cli/manifest"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

var errReadOnly = errors.New("diff writes nothing")

// cluster is a loop.Cluster that shows the live objects with some replaced, and cannot write.
type cluster struct {
	*live
	allowed transformers.Kinds
	// overlay is what applying the files would store. It is nil for the cluster as it is.
	overlay map[manifest.Key]client.Object
	// templates are the overlay's, by their WorkerDeployment.
	templates map[types.NamespacedName][]*v1alpha1.WorkerResourceTemplate
}

var _ loop.Cluster = (*cluster)(nil)

func newCluster(l *live, allowed transformers.Kinds, overlay map[manifest.Key]client.Object) *cluster {
	c := &cluster{live: l, allowed: allowed, overlay: overlay, templates: map[types.NamespacedName][]*v1alpha1.WorkerResourceTemplate{}}
	for _, object := range overlay {
		if t, ok := object.(*v1alpha1.WorkerResourceTemplate); ok {
			c.templates[kube.OwnerOf(t)] = append(c.templates[kube.OwnerOf(t)], t)
		}
	}
	return c
}

func (c *cluster) Snapshot(ctx context.Context, key types.NamespacedName) (*loop.Snapshot, error) {
	wd, wdErr := c.workerDeployment(ctx, key)
	templates, templateErr := find[*v1alpha1.WorkerResourceTemplate](ctx, c.live, &v1alpha1.WorkerResourceTemplateList{}, byRef, key)
	revisions, revisionErr := find[*appsv1.ControllerRevision](ctx, c.live, &appsv1.ControllerRevisionList{}, byLabel, key)
	deployments, deploymentErr := find[*appsv1.Deployment](ctx, c.live, &appsv1.DeploymentList{}, byLabel, key)
	if err := errors.Join(wdErr, templateErr, revisionErr, deploymentErr); err != nil {
		return nil, err
	}
	templates = slices.DeleteFunc(templates, func(t *v1alpha1.WorkerResourceTemplate) bool {
		return c.overlay[manifest.Key{Kind: v1alpha1.KindWorkerResourceTemplate, Namespace: t.Namespace, Name: t.Name}] != nil
	})
	return &loop.Snapshot{WorkerDeployment: wd, Templates: append(templates, c.templates[key]...), Revisions: revisions, Deployments: deployments}, nil
}

// workerDeployment returns nil for one that is in neither the overlay nor the cluster.
func (c *cluster) workerDeployment(ctx context.Context, key types.NamespacedName) (*v1alpha1.WorkerDeployment, error) {
	if wd, ok := c.overlay[manifest.Key{Kind: v1alpha1.KindWorkerDeployment, Namespace: key.Namespace, Name: key.Name}].(*v1alpha1.WorkerDeployment); ok {
		return wd, nil
	}
	wds, err := c.workerDeployments(ctx, key)
	if len(wds) == 0 {
		return nil, err
	}
	return wds[0], nil
}

// Attached lists the wanted kinds, and the other allowed ones for what would be pruned.
func (c *cluster) Attached(ctx context.Context, key types.NamespacedName, wanted []schema.GroupVersionKind) (objects []*unstructured.Unstructured, unusable map[schema.GroupVersionKind]error) {
	kinds, unusable := slices.Clone(wanted), map[schema.GroupVersionKind]error{}
	for _, allowed := range c.allowed {
		if slices.ContainsFunc(wanted, func(kind schema.GroupVersionKind) bool { return kind.GroupKind() == allowed }) {
			continue
		}
		if mapping, err := c.mapper.RESTMapping(allowed); err == nil {
			kinds = append(kinds, mapping.GroupVersionKind)
		}
	}
	for _, kind := range kinds {
		_, err := kube.Resolve(c.mapper, kind)
		var found []*unstructured.Unstructured
		if err == nil {
			found, err = c.findKind(ctx, kind, byLabel, key)
		}
		if objects = append(objects, found...); err != nil && slices.Contains(wanted, kind) {
			unusable[kind] = err
			c.noteUnlisted(kind, err)
		}
	}
	return objects, unusable
}

func (c *cluster) Connection(ctx context.Context, namespace string, ref v1alpha1.ConnectionRef) (*v1alpha1.ConnectionSpec, error) {
	if object := c.overlay[manifest.ConnectionKey(namespace, ref)]; object != nil {
		return manifest.ConnectionSpec(object), nil
	}
	return c.connection(ctx, namespace, ref)
}

func (c *cluster) Get(ctx context.Context, object loop.Object) error {
	return c.Reader.Get(ctx, client.ObjectKeyFromObject(object), object)
}

func (c *cluster) Pods(ctx context.Context, namespace string, labels map[string]string) ([]corev1.Pod, error) {
	var pods corev1.PodList
	err := c.List(ctx, &pods, client.InNamespace(namespace), client.MatchingLabels(labels))
	return pods.Items, err
}

func (*cluster) Create(context.Context, loop.Object) error    { return errReadOnly }
func (*cluster) Update(context.Context, loop.Object) error    { return errReadOnly }
func (*cluster) Delete(context.Context, loop.Object) error    { return errReadOnly }
func (*cluster) SetStatus(context.Context, loop.Object) error { return errReadOnly }
func (*cluster) Event(loop.Object, string, string, string)    {}

func (*cluster) PatchMetadata(_ context.Context, _, _ *v1alpha1.WorkerDeployment) error {
	return errReadOnly
}
