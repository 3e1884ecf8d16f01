package manifest

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/cli/kubectl"
)

// Namespace is for objects that name none. If it is Explicit, they may name no other.
type Namespace struct {
	Name     string
	Explicit bool
}

// Key names an object.
type Key struct {
	Kind, Namespace, Name string
}

// Key returns the object's key.
func (o *Object) Key() Key {
	return Key{o.GetKind(), o.GetNamespace(), o.GetName()}
}

// ConnectionKey names the connection that a reference leads to from a namespace.
func ConnectionKey(namespace string, ref v1alpha1.ConnectionRef) Key {
	if ref.Kind == v1alpha1.KindClusterConnection {
		namespace = ""
	}
	return Key{ref.Normal().Kind, namespace, ref.Name}
}

// Compare orders keys by namespace, name and kind.
func (k Key) Compare(other Key) int {
	return cmp.Or(cmp.Compare(k.Namespace, other.Namespace), cmp.Compare(k.Name, other.Name), cmp.Compare(k.Kind, other.Kind))
}

// Set is Shiftwork's objects among the input.
type Set struct {
	// Objects is sorted by key, so that no result depends on the order of the files.
	Objects  []*Object
	Findings Findings
	// Others counts the objects of unrelated kinds.
	Others int
	byKey  map[Key]*Object
}

// Find returns an object, or nil.
func (s *Set) Find(key Key) *Object {
	return s.byKey[key]
}

// Read reads the input. Faults in it are Findings; the error is for input that cannot be had at all.
func (f *Files) Read(ctx context.Context, env *kubectl.Env) (*Set, error) {
	var namespace Namespace
	var err error
	if namespace.Name, namespace.Explicit, err = env.Namespace(); err != nil {
		return nil, err
	}
	sources, err := f.Sources(ctx, env.In)
	if err != nil {
		return nil, err
	}
	s := &Set{byKey: map[Key]*Object{}}
	objects := s.decode(ctx, sources)
	if len(objects)+s.Others+len(s.Findings) == 0 {
		return nil, errors.New("the input holds no objects")
	}
	findings := Map(ctx, objects, func(o *Object) Findings { return o.admit(ctx, namespace) })
	for i, o := range objects {
		s.Findings = append(s.Findings, findings[i]...)
		s.add(o)
	}
	slices.SortFunc(s.Objects, func(a, b *Object) int { return a.Key().Compare(b.Key()) })
	return s, ctx.Err()
}

func (s *Set) decode(ctx context.Context, sources []Source) (ours []*Object) {
	var documents []document
	for _, source := range sources {
		parts, err := split(source)
		if documents = append(documents, parts...); err != nil {
			s.Findings = append(s.Findings, Finding{File: source.Name, Severity: Error, Message: err.Error()})
		}
	}
	type decoded struct {
		objects []*Object
		fault   *Finding
	}
	for _, result := range Map(ctx, documents, func(d document) (result decoded) {
		result.objects, result.fault = d.objects()
		return result
	}) {
		if result.fault != nil {
			s.Findings = append(s.Findings, *result.fault)
		}
		for _, o := range result.objects {
			if o.concernsUs() {
				ours = append(ours, o)
			} else {
				s.Others++
			}
		}
	}
	return ours
}

// add takes an exact repeat as one object. Of two that differ, kubectl would apply both in turn, and cut two versions.
func (s *Set) add(o *Object) {
	switch first := s.byKey[o.Key()]; {
	case first == nil:
		s.byKey[o.Key()], s.Objects = o, append(s.Objects, o)
	case o.GetName() != "" && !reflect.DeepEqual(first.Object, o.Object):
		place := first.Finding(Error, "", "")
		s.Findings = append(s.Findings, o.Finding(Error, "metadata.name", "is also defined, differently, at %s:%d; keep one", place.File, place.Line))
	}
}

// Connection returns the connection that a reference leads to, or nil if the input has no such valid one.
func (s *Set) Connection(namespace string, ref v1alpha1.ConnectionRef) *v1alpha1.ConnectionSpec {
	if o := s.Find(ConnectionKey(namespace, ref)); o != nil {
		return ConnectionSpec(o.Typed)
	}
	return nil
}

// ConnectionSpec returns the spec of a connection of either kind, or nil for anything else.
func ConnectionSpec(object client.Object) *v1alpha1.ConnectionSpec {
	switch connection := object.(type) {
	case *v1alpha1.Connection:
		return &connection.Spec
	case *v1alpha1.ClusterConnection:
		return &connection.Spec
	}
	return nil
}
