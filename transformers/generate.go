package transformers

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

// generate makes each group's Deployment, and the copies of the templates that were not refused.
func (r *render) generate(groups []v1alpha1.WorkerGroup) ([]Manifest, error) {
	var manifests []Manifest
	for _, group := range groups {
		deployment, err := generateDeployment(r.scopes[group.Name], group)
		if err != nil {
			return nil, fmt.Errorf("worker group %q: %w", group.Name, err)
		}
		manifests = append(manifests, Manifest{Group: group.Name, Object: deployment})
		for _, t := range r.templates {
			if t.appliesTo(group.Name) {
				manifests = append(manifests, t.copyOf(t.body(r.version.Role), r.version, group.Name))
			}
		}
	}
	sortManifests(manifests)
	return manifests, nil
}

func generateDeployment(s scope, group v1alpha1.WorkerGroup) (*unstructured.Unstructured, error) {
	pod := &group.Deployment.Template.Spec
	pod.Containers = slices.Clone(pod.Containers)
	for i := range pod.Containers {
		pod.Containers[i].Env = withIdentity(s.Version, pod.Containers[i].Env)
	}
	spec, err := runtime.DefaultUnstructuredConverter.ToUnstructured(&group.Deployment)
	if err != nil {
		return nil, err
	}
	dropNulls(spec)
	spec["selector"] = tree{"matchLabels": toTree(s.selector)}
	s.label(ensure(spec, "template"))

	deployment := tree{
		"apiVersion": "apps/v1",
		"kind":       "Deployment",
		"metadata":   tree{"name": s.deployment, "namespace": s.Namespace, "labels": toTree(group.DeploymentLabels)},
		"spec":       spec,
	}
	// Tools such as Reloader read a Deployment's annotations, and the spec has no other place for them.
	if annotations := group.Deployment.Template.Annotations; len(annotations) > 0 {
		ensure(deployment, "metadata")["annotations"] = toTree(annotations)
	}
	s.label(deployment)
	return &unstructured.Unstructured{Object: deployment}, nil
}

func identityEnv(v Version) []corev1.EnvVar {
	return []corev1.EnvVar{
		{Name: v1alpha1.EnvNamespace, Value: v.TemporalNamespace},
		{Name: v1alpha1.EnvDeploymentName, Value: v.temporalName()},
		{Name: v1alpha1.EnvBuildID, Value: v.BuildID},
	}
}

// withIdentity puts the identity variables first, so that the user's own can refer to them as $(NAME).
func withIdentity(v Version, written []corev1.EnvVar) []corev1.EnvVar {
	identity := identityEnv(v)
	env := slices.Clone(identity)
	for _, variable := range written {
		if !slices.ContainsFunc(identity, func(ours corev1.EnvVar) bool { return ours.Name == variable.Name }) {
			env = append(env, variable)
		}
	}
	return env
}

func dropNulls(node any) {
	switch node := node.(type) {
	case []any:
		for _, item := range node {
			dropNulls(item)
		}
	case tree:
		for key, value := range node {
			if value == nil {
				delete(node, key)
			}
			dropNulls(value)
		}
	}
}
