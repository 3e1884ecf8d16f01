// Package transformers turns one version of a WorkerDeployment into manifests.
//
// A [Pipeline] runs transformers in order, in two phases. Config transformers
// edit the version's configuration before manifests exist. Then the Deployments
// and one copy of each WorkerResourceTemplate are generated, and manifest
// transformers edit, add and drop those. A guard checks the result.
//
// A transformer gets no client, clock or Secret value. It must be
// deterministic, safe to run on its own output, and safe for concurrent calls.
package transformers

import (
	"context"
	"encoding/json"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

// ConfigTransformer edits a version's configuration before its manifests exist.
type ConfigTransformer interface {
	TransformConfig(ctx context.Context, call *Call, config *Config) error
}

// ManifestTransformer edits a version's manifests. It may add and drop attached ones.
type ManifestTransformer interface {
	TransformManifests(ctx context.Context, call *Call, manifests *Manifests) error
}

// Version identifies what is being rendered.
type Version struct {
	// Namespace and Name are the WorkerDeployment's.
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	// Labels are the WorkerDeployment's own labels.
	Labels            map[string]string `json:"labels,omitempty"`
	BuildID           string            `json:"buildID"`
	TemporalNamespace string            `json:"temporalNamespace"`
	// Role changes over the version's life. Only attached resources may depend
	// on it, since Pod templates are frozen when the version is cut.
	Role v1alpha1.Role `json:"role"`
}

// Call is what a transformer is told, beside what it edits.
type Call struct {
	Version Version
	// Parameters is a JSON object: the tenant's parameters merged over the
	// administrator's defaults. It is empty when there are neither.
	Parameters json.RawMessage
	// Warnings are shown to the user, and stop nothing.
	Warnings []string
}

// Config is a version's configuration.
type Config struct {
	// Groups is sorted by name. A transformer may edit groups, but not add, drop or rename them.
	Groups []v1alpha1.WorkerGroup `json:"groups"`
}

// Manifests is every object of one version.
type Manifests struct {
	Items []Manifest `json:"items"`
}

// Manifest is one object, and where it came from.
type Manifest struct {
	// Group is the worker group that the object belongs to. An added object
	// with none belongs to the first group.
	Group string `json:"group,omitempty"`
	// Template names the WorkerResourceTemplate that the object is a copy of.
	// It is empty for Deployments and for objects that a transformer added.
	Template string                     `json:"template,omitempty"`
	Object   *unstructured.Unstructured `json:"object"`
}

// IsDeployment reports whether this is a worker group's own Deployment.
func (m Manifest) IsDeployment() bool {
	return m.Template == "" && m.Object.GetAPIVersion() == "apps/v1" && m.Object.GetKind() == "Deployment"
}

// Orders of the built-in transformers. Lower runs first; ties go by name.
const (
	// OrderDefault is before every built-in, so that what a plugin adds is treated like the rest.
	OrderDefault        = 0
	OrderDefaults       = 1000
	OrderTokens         = 1100
	OrderScaleTargetRef = 1200
	OrderLabels         = 1300
	OrderAutoscaler     = 1400
)

// Registration is a transformer, and when it runs.
type Registration struct {
	Name  string
	Order int
	// Config and Manifests are its phases. At least one is set.
	Config    ConfigTransformer
	Manifests ManifestTransformer
	// Selector makes it run, unasked, for WorkerDeployments whose labels match;
	// labels.Everything() matches all. With none, it runs only where
	// spec.transformers names it.
	Selector labels.Selector
	// Defaults is a JSON object of default parameters, or empty.
	Defaults json.RawMessage
}

// Source supplies transformers that can change while the operator runs.
type Source interface {
	// Registrations returns the transformers of the moment, and a number that
	// changes whenever they, or the programs behind them, do.
	Registrations() (registrations []Registration, generation uint64)
}
