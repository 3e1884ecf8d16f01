package transformers

import (
	"fmt"

	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// scopeMetrics narrows each external metric that has matchLabels to the version's own series.
func scopeMetrics(s scope, spec tree) field.ErrorList {
	var faults field.ErrorList
	for i, metric := range listAt(spec, "metrics") {
		selector := dig(metric, "external", "metric", "selector")
		if _, present := selector["matchLabels"]; present {
			found := under("external.metric.selector.matchLabels", scopeMetricLabels(s, ensure(selector, "matchLabels")))
			faults = append(faults, underIndex("spec.metrics", i, found)...)
		}
	}
	return faults
}

func scopeMetricLabels(s scope, labels tree) field.ErrorList {
	if labels == nil {
		return invalid("", "must be a map of labels")
	}
	var faults field.ErrorList
	for key, value := range map[string]string{
		"temporal_worker_deployment_name": s.metricName(),
		"temporal_worker_build_id":        s.BuildID,
		"temporal_namespace":              s.TemporalNamespace,
	} {
		if written, present := labels[key]; present && written != value {
			faults = append(faults, forbidden(key, "is added for each version, and cannot be set by hand; remove it")...)
		}
		// The API server stores any value, and the HPA then fails to make a selector of it.
		if problems := content.IsLabelValue(value); len(problems) > 0 {
			faults = append(faults, forbidden(key, fmt.Sprintf("would be %q, which an HPA cannot select by (%s); change that name, or use a ScaledObject", value, problems[0]))...)
		}
		labels[key] = value
	}
	return faults
}
