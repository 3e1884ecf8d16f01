package kubectl

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/utils/ptr"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

// Observed reports whether a resource's status describes its latest spec.
func Observed(wd *v1alpha1.WorkerDeployment) bool {
	return wd.Status.ObservedGeneration == wd.Generation
}

// Headline is the Ready condition, whose reason and message say how the rollout stands. It is zero until there is one.
func Headline(wd *v1alpha1.WorkerDeployment) metav1.Condition {
	return ptr.Deref(meta.FindStatusCondition(wd.Status.Conditions, v1alpha1.ConditionReady), metav1.Condition{})
}

// Versions lists each version in a status once: the target, the current one, then the rest.
func Versions(status *v1alpha1.WorkerDeploymentStatus) []v1alpha1.DeprecatedVersionStatus {
	versions := []v1alpha1.DeprecatedVersionStatus{{VersionStatus: status.TargetVersion.VersionStatus, RampPercentage: status.TargetVersion.RampPercentage}}
	if current := status.CurrentVersion; current != nil && current.BuildID != status.TargetVersion.BuildID {
		versions = append(versions, v1alpha1.DeprecatedVersionStatus{VersionStatus: *current})
	}
	versions = append(versions, status.DeprecatedVersions...)
	return slices.DeleteFunc(versions, func(v v1alpha1.DeprecatedVersionStatus) bool { return v.BuildID == "" })
}

// Current is the Build ID that gets new work, or empty.
func Current(wd *v1alpha1.WorkerDeployment) string {
	return ptr.Deref(wd.Status.CurrentVersion, v1alpha1.VersionStatus{}).BuildID
}

// RestartAnnotation is what the restart verb sets on each Pod template.
const RestartAnnotation = "shiftwork.io/restartedAt"

// PodTemplates returns a WorkerDeployment's Pod templates by group, in whichever shape its spec has. They share its memory.
func PodTemplates(wd *unstructured.Unstructured) map[string]map[string]any {
	templates := map[string]map[string]any{}
	add := func(group string, parent map[string]any, path ...string) {
		value, _, _ := unstructured.NestedFieldNoCopy(parent, path...)
		if template, ok := value.(map[string]any); ok {
			templates[group] = template
		}
	}
	add(v1alpha1.DefaultGroup, wd.Object, "spec", "template")
	add(v1alpha1.DefaultGroup, wd.Object, "spec", "deployment", "template")
	groups, _, _ := unstructured.NestedFieldNoCopy(wd.Object, "spec", "workerGroups")
	items, _ := groups.([]any)
	for _, item := range items {
		group, _ := item.(map[string]any)
		name, _ := group["name"].(string)
		add(name, group, "deployment", "template")
	}
	return templates
}
