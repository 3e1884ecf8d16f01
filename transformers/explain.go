package transformers

import (
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

// Phase is a part of a render.
type Phase string

// The phases, in order.
const (
	PhaseConfig    Phase = "config"
	PhaseGenerate  Phase = "generate"
	PhaseManifests Phase = "manifests"
)

// Step is what one transformer did in one phase.
type Step struct {
	Transformer   string
	Phase         Phase
	Before, After Snapshot
}

// Snapshot is a version in mid-render. In a Step of the config phase only Groups
// is set, and in the later phases only Manifests, so generation starts from nothing.
type Snapshot struct {
	Groups    []v1alpha1.WorkerGroup
	Manifests []Manifest
}

// YAML prints each group and each object as a document, with sorted keys, ready for a text diff.
func (s Snapshot) YAML() (string, error) {
	var values []any
	for _, group := range s.Groups {
		values = append(values, group)
	}
	for _, m := range s.Manifests {
		values = append(values, m.Object.Object)
	}
	documents := make([]string, len(values))
	for i, value := range values {
		document, err := yaml.Marshal(value)
		if err != nil {
			return "", fmt.Errorf("print a snapshot: %w", err)
		}
		documents[i] = string(document)
	}
	return strings.Join(documents, "---\n"), nil
}

func (s Snapshot) clone() Snapshot {
	manifests := slices.Clone(s.Manifests)
	for i := range manifests {
		manifests[i].Object = manifests[i].Object.DeepCopy()
	}
	return Snapshot{Groups: sortedCopy(s.Groups), Manifests: manifests}
}

// view is a copy of the part that a phase works on.
func (s Snapshot) view(phase Phase) Snapshot {
	if phase == PhaseConfig {
		return Snapshot{Groups: s.clone().Groups}
	}
	return Snapshot{Manifests: s.clone().Manifests}
}
