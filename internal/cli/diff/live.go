package diff

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/kube"
	"github.com/shiftwork-operator/shiftwork/internal/cli/manifest"
)

// fewNames are asked for one by one. Past that the whole namespace is listed, so that many cost no more requests.
const fewNames = 4

// live reads the cluster, each thing once, for any number of goroutines. It holds nothing that can write.
type live struct {
	client.Reader
	mapper meta.RESTMapper

	// mu is held across a request, so that whoever needs the same answer waits for it.
	mu sync.Mutex
	// unlisted says why a kind's attached objects are unknown.
	unlisted map[schema.GroupVersionKind]error
	indexes  map[indexKey]*index
	specs    map[manifest.Key]*v1alpha1.ConnectionSpec
}

func newLive(c client.Client) *live {
	return &live{
		Reader: c, mapper: &settledMapper{RESTMapper: c.RESTMapper(), answers: map[string]mapped{}}, unlisted: map[schema.GroupVersionKind]error{},
		indexes: map[indexKey]*index{}, specs: map[manifest.Key]*v1alpha1.ConnectionSpec{},
	}
}

type indexKey struct {
	kind, namespace string
	by              *lookup
}

// index holds a namespace's objects of one kind, under the names that have been asked for or else all.
type index struct {
	objects map[string][]client.Object
	whole   bool
	// err is the first failure, which stands for every later name too.
	err error
}

// lookup is a way to find objects by a name.
type lookup struct {
	nameOf func(client.Object) string
	all    []client.ListOption
	// one is nil where the API server cannot select by that name.
	one func(name string) client.ListOption
}

func ownerName(object client.Object) string { return kube.OwnerOf(object).Name }

var (
	byName = &lookup{nameOf: client.Object.GetName, one: func(name string) client.ListOption {
		return client.MatchingFields{"metadata.name": name}
	}}
	byLabel = &lookup{nameOf: ownerName, all: []client.ListOption{client.HasLabels{v1alpha1.LabelDeploymentName}}, one: func(name string) client.ListOption {
		return client.MatchingLabels{v1alpha1.LabelDeploymentName: name}
	}}
	byRef = &lookup{nameOf: ownerName}
)

// read returns an index that has the key's name. An empty name asks for the whole namespace.
func (l *live) read(ctx context.Context, empty client.ObjectList, by *lookup, key types.NamespacedName) (*index, error) {
	at := indexKey{fmt.Sprintf("%T %s", empty, empty.GetObjectKind().GroupVersionKind()), key.Namespace, by}
	if l.indexes[at] == nil {
		l.indexes[at] = &index{objects: map[string][]client.Object{}}
	}
	known := l.indexes[at]
	if _, asked := known.objects[key.Name]; asked || known.whole || known.err != nil {
		return known, known.err
	}
	whole, options := key.Name == "" || by.one == nil || len(known.objects) >= fewNames, by.all
	if !whole {
		options = []client.ListOption{by.one(key.Name)}
	}
	if known.err = l.List(ctx, empty, append([]client.ListOption{client.InNamespace(key.Namespace)}, options...)...); known.err != nil {
		return nil, known.err
	}
	if known.whole = whole; whole {
		clear(known.objects)
	} else {
		known.objects[key.Name] = nil
	}
	return known, meta.EachListItem(empty, func(item runtime.Object) error {
		object := item.(client.Object)
		known.objects[by.nameOf(object)] = append(known.objects[by.nameOf(object)], object)
		return nil
	})
}

// find returns the objects under one name, or with an empty name the whole namespace's.
func find[T client.Object](ctx context.Context, l *live, empty client.ObjectList, by *lookup, key types.NamespacedName) (found []T, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	known, err := l.read(ctx, empty, by, key)
	if err != nil {
		return nil, err
	}
	objects := known.objects[key.Name]
	if key.Name == "" {
		objects = slices.Concat(slices.Collect(maps.Values(known.objects))...)
	}
	for _, object := range objects {
		found = append(found, object.(T))
	}
	return found, nil
}

// findKind is find for a kind with no Go type here, or one whose objects are wanted exactly as stored.
func (l *live) findKind(ctx context.Context, kind schema.GroupVersionKind, by *lookup, key types.NamespacedName) ([]*unstructured.Unstructured, error) {
	empty := &unstructured.UnstructuredList{}
	empty.SetGroupVersionKind(kind.GroupVersion().WithKind(kind.Kind + "List"))
	return find[*unstructured.Unstructured](ctx, l, empty, by, key)
}

// workerDeployments decodes the objects as stored, which spares listing them a second time.
func (l *live) workerDeployments(ctx context.Context, key types.NamespacedName) (wds []*v1alpha1.WorkerDeployment, err error) {
	stored, err := l.findKind(ctx, v1alpha1.GroupVersion.WithKind(v1alpha1.KindWorkerDeployment), byName, key)
	if err != nil {
		return nil, err
	}
	for _, object := range stored {
		typed, err := manifest.Decode(object)
		if err != nil {
			return nil, fmt.Errorf("WorkerDeployment %s %w", client.ObjectKeyFromObject(object), err)
		}
		wds = append(wds, typed.(*v1alpha1.WorkerDeployment))
	}
	return wds, nil
}

// connection returns nil for one that does not exist.
func (l *live) connection(ctx context.Context, namespace string, ref v1alpha1.ConnectionRef) (*v1alpha1.ConnectionSpec, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	key := manifest.ConnectionKey(namespace, ref)
	if _, read := l.specs[key]; !read {
		spec, err := kube.ReadConnection(ctx, l.Reader, namespace, ref)
		if err != nil {
			return nil, err
		}
		l.specs[key] = spec
	}
	return l.specs[key], nil
}

func (l *live) noteUnlisted(kind schema.GroupVersionKind, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.unlisted[kind] = err
}

// settledMapper asks about each kind once. The usual one asks the API server again whenever a kind is not installed.
type settledMapper struct {
	meta.RESTMapper
	mu      sync.Mutex
	answers map[string]mapped
}

type mapped struct {
	mapping *meta.RESTMapping
	err     error
}

func (m *settledMapper) RESTMapping(kind schema.GroupKind, versions ...string) (*meta.RESTMapping, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	key := fmt.Sprint(kind, versions)
	answer, asked := m.answers[key]
	if !asked {
		answer.mapping, answer.err = m.RESTMapper.RESTMapping(kind, versions...)
		m.answers[key] = answer
	}
	return answer.mapping, answer.err
}
