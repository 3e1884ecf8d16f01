package transformers

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

// injectLabels gives an attached object the version's labels, and fills an empty spec.selector.matchLabels.
func injectLabels(s scope, m Manifest) field.ErrorList {
	if m.IsDeployment() {
		return nil
	}
	s.label(m.Object.Object)
	selector := dig(m.Object.Object, "spec", "selector")
	if _, present := selector["matchLabels"]; present && !fill(selector, "matchLabels", s.selector) {
		return forbidden("spec.selector.matchLabels", "is filled in with each version's own labels; write matchLabels: {}")
	}
	return nil
}

// label puts the selector's labels on an object or a Pod template, over any that are there.
func (s scope) label(object tree) {
	labels := ensure(ensure(object, "metadata"), "labels")
	if labels == nil {
		return // they are not a map, which the guard reports
	}
	delete(labels, v1alpha1.LabelWorkerGroup) // the default group is known by having none
	for key, value := range s.selector {
		labels[key] = value
	}
}

func (s scope) isLabelled(object tree) bool {
	labels := dig(object, "metadata", "labels")
	return holds(labels, s.selector) && (labels[v1alpha1.LabelWorkerGroup] == nil) == (s.selector[v1alpha1.LabelWorkerGroup] == "")
}
