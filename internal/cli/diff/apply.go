package diff

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"

	jsonpatch "github.com/evanphx/json-patch/v5"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/jsonmergepatch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/cli/changes"
	"github.com/shiftwork-operator/shiftwork/internal/cli/kubectl"
	"github.com/shiftwork-operator/shiftwork/internal/cli/manifest"
)

// edit is what applying one object of the files would do.
type edit struct {
	// next is what would be stored.
	next   client.Object
	isNew  bool
	fields []changes.Field
	// refused are the rules that the change breaks.
	refused manifest.Findings
}

func (e *edit) changed() bool {
	return e.isNew || len(e.fields) > 0
}

// stored returns the live object exactly as it is, or nil.
func (l *live) stored(ctx context.Context, o *manifest.Object) (*unstructured.Unstructured, error) {
	if o.GetKind() == v1alpha1.KindClusterConnection { // a tenant may be allowed to read only its own
		object := &unstructured.Unstructured{}
		object.SetGroupVersionKind(o.GroupVersionKind())
		if err := l.Get(ctx, client.ObjectKeyFromObject(o), object); !apierrors.IsNotFound(err) {
			return object, err
		}
		return nil, nil
	}
	objects, err := l.findKind(ctx, o.GroupVersionKind(), byName, client.ObjectKeyFromObject(o))
	if len(objects) == 0 {
		return nil, err
	}
	return objects[0], nil
}

func (l *live) editOf(ctx context.Context, o *manifest.Object) (*edit, error) {
	stored, err := l.stored(ctx, o)
	if err != nil {
		return nil, err
	}
	if stored == nil {
		next := o.Typed.DeepCopyObject().(client.Object)
		next.SetGeneration(1)
		return &edit{next: next, isNew: true}, nil
	}
	next, err := applied(stored, o)
	if err != nil {
		return nil, fmt.Errorf("merge %s: %w", o, err)
	}
	e := &edit{}
	if e.fields, err = changes.Between("", written(stored), written(next)); err != nil {
		return nil, err
	}
	for i := range e.fields {
		e.fields[i].Path = e.fields[i].Path[len("."):]
	}
	if !reflect.DeepEqual(stored.Object["spec"], next.Object["spec"]) {
		next.SetGeneration(stored.GetGeneration() + 1)
	}
	e.refused = o.CheckUpdate(ctx, stored, next)
	e.next, err = manifest.Decode(next)
	return e, err
}

// written is the part of an object that files set.
func written(object *unstructured.Unstructured) map[string]any {
	annotations := labels.Merge(object.GetAnnotations(), nil)
	delete(annotations, corev1.LastAppliedConfigAnnotation)
	return map[string]any{
		"metadata": map[string]labels.Set{"labels": labels.Merge(object.GetLabels(), nil), "annotations": annotations},
		"spec":     object.Object["spec"],
	}
}

// applied is the live object after an apply of the file's. It keeps its UID, status and finalizers.
func applied(stored *unstructured.Unstructured, file *manifest.Object) (*unstructured.Unstructured, error) {
	next := stored.DeepCopy()
	if last, ok := stored.GetAnnotations()[corev1.LastAppliedConfigAnnotation]; ok {
		return next, mergeThreeWays(next, []byte(last), file)
	}
	// With no record of the last apply, the file is taken for the whole spec, but for a restart, which is another writer's.
	next.Object["spec"] = file.DeepCopy().Object["spec"]
	next.SetLabels(labels.Merge(stored.GetLabels(), file.GetLabels()))
	next.SetAnnotations(labels.Merge(stored.GetAnnotations(), file.GetAnnotations()))
	before, path := kubectl.PodTemplates(stored), []string{"metadata", "annotations", kubectl.RestartAnnotation}
	for group, template := range kubectl.PodTemplates(next) {
		at, restarted, _ := unstructured.NestedString(before[group], path...)
		if _, inFile, _ := unstructured.NestedString(template, path...); restarted && !inFile {
			if err := unstructured.SetNestedField(template, at, path...); err != nil {
				return nil, err
			}
		}
	}
	return next, nil
}

// mergeThreeWays is "kubectl apply": fields that others have set stay, unless a list that holds them is replaced.
func mergeThreeWays(object *unstructured.Unstructured, lastApplied []byte, file *manifest.Object) error {
	var last unstructured.Unstructured
	if err := last.UnmarshalJSON(lastApplied); err != nil {
		return fmt.Errorf("annotation %s: %w", corev1.LastAppliedConfigAnnotation, err)
	}
	var sides [3][]byte
	for i, side := range []*unstructured.Unstructured{&last, file.Unstructured, object} {
		var err error
		if sides[i], err = json.Marshal(written(side)); err != nil {
			return err
		}
	}
	patch, err := jsonmergepatch.CreateThreeWayJSONMergePatch(sides[0], sides[1], sides[2])
	if err != nil {
		return err
	}
	whole, err := object.MarshalJSON()
	if err == nil {
		whole, err = jsonpatch.MergePatch(whole, patch)
	}
	if err != nil {
		return err
	}
	return object.UnmarshalJSON(whole)
}
