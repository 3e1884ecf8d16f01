package sdk

import (
	"errors"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
)

// Edit lets edit change an object as the Go type T. Only what edit changes is
// written back, so fields that T lacks are kept. T may be a struct of just the
// fields that matter.
//
// A list item keeps its unknown fields when it is edited, reordered or renamed.
// One that moves to another list, or gets a new name and mostly new content at
// once, counts as a new item.
func Edit[T any](object *unstructured.Unstructured, edit func(*T) error) error {
	view, err := open[T](object.Object)
	if err != nil {
		return fmt.Errorf("read %s %s: %w", object.GetKind(), object.GetName(), err)
	}
	if err := edit(&view.value); err != nil {
		return err
	}
	edited, err := view.save(&view.value)
	if err != nil {
		return fmt.Errorf("write %s %s: %w", object.GetKind(), object.GetName(), err)
	}
	object.Object = edited
	return nil
}

// EditDeployments calls [Edit] on each worker group's Deployment.
func EditDeployments(manifests *Manifests, edit func(group string, deployment *appsv1.Deployment) error) error {
	for _, item := range manifests.Items {
		if !item.IsDeployment() {
			continue
		}
		if err := Edit(item.Object, func(deployment *appsv1.Deployment) error { return edit(item.Group, deployment) }); err != nil {
			return err
		}
	}
	return nil
}

// EditPods calls [Edit] on each worker group's Pod template.
func EditPods(manifests *Manifests, edit func(group string, pod *corev1.PodTemplateSpec) error) error {
	return EditDeployments(manifests, func(group string, deployment *appsv1.Deployment) error {
		return edit(group, &deployment.Spec.Template)
	})
}

// SetContainer replaces the container of the same name, or appends it. Unlike
// append, it is safe to run on its own output.
func SetContainer(containers *[]corev1.Container, container corev1.Container) {
	put(containers, container, func(other corev1.Container) bool { return other.Name == container.Name })
}

// SetEnv replaces the container's variable of that name, or appends it.
func SetEnv(container *corev1.Container, name, value string) {
	put(&container.Env, corev1.EnvVar{Name: name, Value: value}, func(other corev1.EnvVar) bool { return other.Name == name })
}

func put[T any](list *[]T, item T, same func(T) bool) {
	if i := slices.IndexFunc(*list, same); i >= 0 {
		(*list)[i] = item
		return
	}
	*list = append(*list, item)
}

// Add attaches a copy of object to a worker group of the version, and returns
// the name that it got. The name is made from short, and is the version's own.
// Adding the same kind and short name to a group again replaces the object.
//
// The object sets its apiVersion and kind, which the administrator must allow.
func Add(call *Call, manifests *Manifests, group, short string, object runtime.Object) (name string, err error) {
	kind := object.GetObjectKind().GroupVersionKind()
	if kind.Kind == "" || kind.Version == "" {
		return "", errors.New("the object to add has no apiVersion or kind; set its TypeMeta")
	}
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(object.DeepCopyObject())
	if err != nil {
		return "", fmt.Errorf("encode the %s to add: %w", kind.Kind, err)
	}
	delete(content, "status")
	added := &unstructured.Unstructured{Object: content}
	name = call.Version.ObjectName(short, group)
	added.SetName(name)
	added.SetNamespace(call.Version.Namespace)
	put(&manifests.Items, Manifest{Group: group, Object: added}, func(other Manifest) bool {
		return other.Template == "" && other.Object.GetName() == name && other.Object.GroupVersionKind().GroupKind() == kind.GroupKind()
	})
	return name, nil
}
