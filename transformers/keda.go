package transformers

import (
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// The metadata that ties a temporal trigger to one version.
const (
	triggerName      = "workerDeploymentName"
	triggerBuildID   = "workerDeploymentBuildId"
	triggerNamespace = "namespace"
)

func (s scope) triggerScope() map[string]string {
	return map[string]string{triggerName: s.temporalName(), triggerBuildID: s.BuildID, triggerNamespace: s.TemporalNamespace}
}

func isTemporalTrigger(trigger any) bool {
	return dig(trigger)["type"] == "temporal"
}

// seesOwnBacklog reports whether a trigger would wake this version with no pollers.
func seesOwnBacklog(s scope, spec tree) bool {
	return slices.ContainsFunc(listAt(spec, "triggers"), func(trigger any) bool {
		return isTemporalTrigger(trigger) && holds(dig(trigger, "metadata"), s.triggerScope())
	})
}

func scopeScaledObject(s scope, spec tree) field.ErrorList {
	var faults field.ErrorList
	triggers := listAt(spec, "triggers")
	if len(triggers) == 0 {
		faults = required("spec.triggers", "a ScaledObject needs a list of triggers")
	}
	for i, trigger := range triggers {
		faults = append(faults, underIndex("spec.triggers", i, scopeTrigger(s, dig(trigger)))...)
	}
	if name, _ := dig(spec, "advanced", "horizontalPodAutoscalerConfig")["name"].(string); name != "" && !strings.Contains(name, s.BuildID) {
		faults = append(faults, forbidden("spec.advanced.horizontalPodAutoscalerConfig.name",
			"every version would claim this one HPA; remove the name, or put __TEMPORAL_WORKER_BUILD_ID__ in it")...)
	}
	return faults
}

func scopeTrigger(s scope, trigger tree) field.ErrorList {
	metadata := ensure(trigger, "metadata")
	if metadata == nil {
		return invalid("", "must be an object with a type and a map of metadata")
	}
	faults := quoteValues(metadata)
	if isTemporalTrigger(trigger) {
		faults = slices.Concat(faults, dropLegacyVersioning(s, metadata), scopeTemporalTrigger(s, metadata))
	}
	return under("metadata", faults)
}

// quoteValues turns YAML's numbers and booleans into the strings that KEDA's schema demands.
func quoteValues(metadata tree) field.ErrorList {
	var faults field.ErrorList
	for key, value := range metadata {
		switch value := value.(type) {
		case string:
		case nil:
			delete(metadata, key)
		case bool:
			metadata[key] = strconv.FormatBool(value)
		case int64:
			metadata[key] = strconv.FormatInt(value, 10)
		case float64:
			metadata[key] = strconv.FormatFloat(value, 'f', -1, 64)
		default:
			faults = append(faults, invalid(key, "must be a string; write a list as a,b,c")...)
		}
	}
	return faults
}

// dropLegacyVersioning removes the keys that KEDA refuses beside the per-version pair.
func dropLegacyVersioning(s scope, metadata tree) field.ErrorList {
	var faults field.ErrorList
	if id := metadata["buildId"]; !isBlank(id) && id != s.BuildID {
		faults = forbidden("buildId", "would scale every version on one build's backlog; remove it")
	}
	delete(metadata, "buildId")
	for _, key := range []string{"selectAllActive", "selectUnversioned"} {
		text, _ := metadata[key].(string)
		if on, err := strconv.ParseBool(text); text != "" && (on || err != nil) {
			faults = append(faults, forbidden(key, "would scale this version on the backlog of other workers; remove it")...)
		}
		delete(metadata, key)
	}
	return faults
}

func scopeTemporalTrigger(s scope, metadata tree) field.ErrorList {
	if metadata[triggerName] == s.metricName() { // the token's spelling, which lacks the slash
		delete(metadata, triggerName)
	}
	var faults field.ErrorList
	for key, value := range s.triggerScope() {
		// The name and the namespace are the same for all versions, so one written out may be right.
		unknown := s.standIn && key != triggerBuildID
		if written := metadata[key]; !isBlank(written) && written != value && !unknown {
			faults = append(faults, forbidden(key, `is filled in for each version, and was set by hand to something else; remove it, or write ""`)...)
		}
		metadata[key] = value
	}
	return faults
}

// checkKEDAZeroes finds KEDA's other ways to zero Pods. No backlog ends these, so allowScaleToZero does not cover them.
func checkKEDAZeroes(m Manifest) field.ErrorList {
	const pausedReplicas = "autoscaling.keda.sh/paused-replicas"
	var faults field.ErrorList
	spec := dig(m.Object.Object, "spec")
	if spec["minReplicaCount"] == nil {
		faults = required("spec.minReplicaCount", "KEDA reads an omitted minimum as 0: "+whyNotZero)
	}
	if isZero(dig(spec, "fallback")["replicas"]) {
		faults = append(faults, forbidden("spec.fallback.replicas", "must not be 0, or a failing trigger would stop every worker; use 1 or more")...)
	}
	if isZero(dig(m.Object.Object, "metadata", "annotations")[pausedReplicas]) {
		faults = append(faults, forbidden("metadata.annotations."+pausedReplicas, "must not be 0, which would stop the workers of every version")...)
	}
	return faults
}
