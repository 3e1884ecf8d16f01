package v1alpha1

import (
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"strings"
)

// Labels on a version's Deployments, Pods, selectors and attached resources.
const (
	LabelDeploymentName = "temporal.io/deployment-name"
	LabelBuildID        = "temporal.io/build-id"
	// LabelWorkerGroup is set only for named worker groups.
	LabelWorkerGroup = "temporal.io/worker-group"
)

// Finalizer guards WorkerDeployments, and the Connections that they use.
const Finalizer = "temporal.io/delete-protection"

// DefaultGroup names the one worker group of a spec that has no workerGroups.
const DefaultGroup = "default"

// The variables that tell a worker which version it is.
const (
	EnvNamespace      = "TEMPORAL_NAMESPACE"
	EnvDeploymentName = "TEMPORAL_DEPLOYMENT_NAME"
	EnvBuildID        = "TEMPORAL_WORKER_BUILD_ID"
)

// MaxNameLength bounds generated names, leaving room for what KEDA and the
// Deployment controller add to them.
const MaxNameLength = 47

// TemporalName is a WorkerDeployment's name in Temporal.
func TemporalName(namespace, name string) string {
	return namespace + "/" + name
}

// SelectorLabels select the Pods of one worker group of one version.
func SelectorLabels(name, buildID, group string) map[string]string {
	labels := map[string]string{LabelDeploymentName: name, LabelBuildID: buildID}
	if group != DefaultGroup && group != "" {
		labels[LabelWorkerGroup] = group
	}
	return labels
}

// GroupOf reads the worker group from an object's labels.
func GroupOf(labels map[string]string) string {
	if group := labels[LabelWorkerGroup]; group != "" {
		return group
	}
	return DefaultGroup
}

var notInName = regexp.MustCompile(`[^a-z0-9]+`)

// ObjectName joins parts into a DNS label of at most MaxNameLength characters.
// A hash of the exact parts keeps it unique when they are shortened or cleaned.
// Running objects carry these names, so the result must never change.
func ObjectName(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	suffix := hex.EncodeToString(sum[:5])

	readable := make([]string, 0, len(parts))
	for _, part := range parts {
		if part != DefaultGroup {
			readable = append(readable, computedSuffix.ReplaceAllString(part, ""))
		}
	}
	prefix := strings.Trim(notInName.ReplaceAllString(strings.ToLower(strings.Join(readable, "-")), "-"), "-")
	if prefix == "" || prefix[0] < 'a' {
		prefix = "w" + prefix // some kinds, such as Service, must start with a letter
	}
	prefix = prefix[:min(len(prefix), MaxNameLength-len(suffix)-1)]
	return strings.TrimRight(prefix, "-") + "-" + suffix
}
