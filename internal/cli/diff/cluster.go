package diff

import (
	"context"
	"errors"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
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

// live reads the cluster, each list once. It holds nothing that can write.
type live struct {
	client.Reader
	mapper meta.RESTMapper
	// unlisted says why a kind's attached objects are unknown.
	unlisted map[schema.GroupVersionKind]error
	lists    map[listKey]client.ObjectList
	specs    map[manifest.Key]*v1alpha1.ConnectionSpec
}

type listKey struct {
	kind, namespace string
}

func newLive(c client.Client) *live {
	return &live{
		Reader: c, mapper: c.RESTMapper(), unlisted: map[schema.GroupVersionKind]error{},
		lists: map[listKey]client.ObjectList{}, specs: map[manifest.Key]*v1alpha1.ConnectionSpec{},
	}
}

// list reads a namespace's objects of one kind, so that many resources cost no more requests than one.
func list[L client.ObjectList](ctx context.Context, l *live, empty L, namespace string, options ...client.ListOption) (L, error) {
	key := listKey{fmt.Sprintf("%T %s", empty, empty.GetObjectKind().GroupVersionKind()), namespace}
	if l.lists[key] == nil {
		if err := l.List(ctx, empty, append(options, client.InNamespace(namespace))...); err != nil {
			return empty, err
		}
		l.lists[key] = empty
	}
	return l.lists[key].(L), nil
}

// listKind is list for a kind with no Go type here, or one whose objects are wanted exactly as stored.
func (l *live) listKind(ctx context.Context, kind schema.GroupVersionKind, namespace string, options ...client.ListOption) ([]*unstructured.Unstructured, error) {
	empty := &unstructured.UnstructuredList{}
	empty.SetGroupVersionKind(kind.GroupVersion().WithKind(kind.Kind + "List"))
	found, err := list(ctx, l, empty, namespace, options...)
	return kube.Pointers(found.Items), err
}

func ownedBy[T client.Object](key types.NamespacedName, objects []T) []T {
	return slices.DeleteFunc(objects, func(object T) bool { return kube.OwnerOf(object) != key })
}

var labelled = client.HasLabels{v1alpha1.LabelDeploymentName}

// cluster is a loop.Cluster that shows the live objects with some replaced, and cannot write.
type cluster struct {
	*live
	allowed transformers.Kinds
	// overlay is what applying the files would store. It is nil for the cluster as it is.
	overlay map[manifest.Key]client.Object
}

var _ loop.Cluster = (*cluster)(nil)

func (c *cluster) Snapshot(ctx context.Context, key types.NamespacedName) (*loop.Snapshot, error) {
	wds, wdErr := list(ctx, c.live, &v1alpha1.WorkerDeploymentList{}, key.Namespace)
	templates, templateErr := list(ctx, c.live, &v1alpha1.WorkerResourceTemplateList{}, key.Namespace)
	revisions, revisionErr := list(ctx, c.live, &appsv1.ControllerRevisionList{}, key.Namespace, labelled)
	deployments, deploymentErr := list(ctx, c.live, &appsv1.DeploymentList{}, key.Namespace, labelled)
	if err := errors.Join(wdErr, templateErr, revisionErr, deploymentErr); err != nil {
		return nil, err
	}
	snapshot := &loop.Snapshot{
		Templates:   ownedBy(key, overlaid(c, v1alpha1.KindWorkerResourceTemplate, kube.Pointers(templates.Items))),
		Revisions:   ownedBy(key, kube.Pointers(revisions.Items)),
		Deployments: ownedBy(key, kube.Pointers(deployments.Items)),
	}
	for _, wd := range overlaid(c, v1alpha1.KindWorkerDeployment, kube.Pointers(wds.Items)) {
		if client.ObjectKeyFromObject(wd) == key {
			snapshot.WorkerDeployment = wd
		}
	}
	return snapshot, nil
}

func overlaid[T client.Object](c *cluster, kind string, objects []T) []T {
	objects = slices.DeleteFunc(objects, func(object T) bool {
		return c.overlay[manifest.Key{Kind: kind, Namespace: object.GetNamespace(), Name: object.GetName()}] != nil
	})
	for _, object := range c.overlay {
		if typed, ok := object.(T); ok {
			objects = append(objects, typed)
		}
	}
	return objects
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
			found, err = c.listKind(ctx, kind, key.Namespace, labelled)
		}
		if objects = append(objects, ownedBy(key, found)...); err != nil && slices.Contains(wanted, kind) {
			unusable[kind], c.unlisted[kind] = err, err
		}
	}
	return objects, unusable
}

func (c *cluster) Connection(ctx context.Context, namespace string, ref v1alpha1.ConnectionRef) (*v1alpha1.ConnectionSpec, error) {
	key := manifest.ConnectionKey(namespace, ref)
	if object := c.overlay[key]; object != nil {
		return manifest.ConnectionSpec(object), nil
	}
	if _, read := c.specs[key]; !read {
		spec, err := kube.ReadConnection(ctx, c.Reader, namespace, ref)
		if err != nil {
			return nil, err
		}
		c.specs[key] = spec
	}
	return c.specs[key], nil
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
