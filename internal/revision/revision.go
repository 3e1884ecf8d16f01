// Package revision stores a frozen version in a ControllerRevision.
package revision

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

// Format is the version of what Encode writes. Every later release must decode it.
const Format = 1

// Annotations on a revision.
const (
	// MemoryAnnotation holds a detectors.Memory. Unlike the revision's data, it can change.
	MemoryAnnotation = "shiftwork.io/memory"
	// ConnectionAnnotation names the connection that the version keeps in use.
	ConnectionAnnotation = "shiftwork.io/connection"
)

// maxSize leaves room under etcd's limit on an object.
const maxSize = 512 << 10

// Frozen is all that a version was cut from, and what was rendered of it.
type Frozen struct {
	Format  int    `json:"format"`
	BuildID string `json:"buildID"`
	// Fingerprint is the spec's when it was cut; UpstreamHash stands in for it
	// in a version that temporal-worker-controller made.
	Fingerprint  string    `json:"fingerprint,omitempty"`
	UpstreamHash string    `json:"upstreamHash,omitempty"`
	CutAt        time.Time `json:"cutAt"`

	TemporalNamespace string `json:"temporalNamespace"`
	// Connection is nil for an adopted version whose connection could not be told.
	Connection *v1alpha1.ConnectionRef `json:"connection,omitempty"`
	// Wiring is that connection as it was at the time. It holds names of Secrets, never values.
	Wiring v1alpha1.ConnectionSpec `json:"wiring"`
	// Adopted says that Deployments were copied from the cluster, with Wiring already laid over them.
	Adopted bool `json:"adopted,omitempty"`

	Groups       []v1alpha1.WorkerGroup    `json:"groups"`
	Transformers []v1alpha1.TransformerRef `json:"transformers,omitempty"`
	// Deployments is by group.
	Deployments map[string]*appsv1.Deployment `json:"deployments"`
	// Attached restores missing objects while a plugin is down. Generations says which template each copy was made from.
	Attached    []transformers.Manifest `json:"attached,omitempty"`
	Generations map[string]int64        `json:"generations,omitempty"`
}

// Encode makes the revision's object. It has no owner, so that the garbage
// collector never takes it, nor the Deployments that it owns.
func Encode(namespace, name string, number int64, frozen Frozen, memory detectors.Memory) (*appsv1.ControllerRevision, error) {
	frozen.Format = Format
	data, err := json.Marshal(frozen)
	if err != nil {
		return nil, fmt.Errorf("encode the revision of %s: %w", frozen.BuildID, err)
	}
	if len(data) > maxSize && frozen.Attached != nil {
		frozen.Attached = nil
		return Encode(namespace, name, number, frozen, memory)
	}
	object := &appsv1.ControllerRevision{
		Namespace: namespace,
		Name:      v1alpha1.ObjectName(name, frozen.BuildID, frozen.Fingerprint[:min(len(frozen.Fingerprint), 12)]),
		Labels:    v1alpha1.SelectorLabels(name, frozen.BuildID, v1alpha1.DefaultGroup),
		Revision:  number,
		Data:      runtime.RawExtension{Raw: data},
	}
	if frozen.Connection != nil {
		metav1.SetMetaDataAnnotation(&object.ObjectMeta, ConnectionAnnotation, frozen.Connection.String())
	}
	return object, SetMemory(object, memory)
}

// Is reports whether the object is one of the operator's revisions. A
// StatefulSet's carry its Pods' labels, which may look like ours.
func Is(object *appsv1.ControllerRevision) bool {
	_, ok := object.Annotations[MemoryAnnotation]
	return ok && metav1.GetControllerOfNoCopy(object) == nil
}

// Decode reads a revision's data.
func Decode(object *appsv1.ControllerRevision) (*Frozen, error) {
	var frozen Frozen
	err := json.Unmarshal(object.Data.Raw, &frozen)
	switch {
	case frozen.Format > Format:
		return nil, fmt.Errorf("revision %s has format %d, which needs a newer operator", object.Name, frozen.Format)
	case err != nil:
		return nil, fmt.Errorf("decode revision %s: %w", object.Name, err)
	case frozen.BuildID != object.Labels[v1alpha1.LabelBuildID] || len(frozen.Groups) == 0:
		return nil, fmt.Errorf("revision %s does not hold the version that its label names", object.Name)
	}
	for _, group := range frozen.Groups {
		if frozen.Deployments[group.Name] == nil {
			return nil, fmt.Errorf("revision %s has no Deployment for group %s", object.Name, group.Name)
		}
	}
	return &frozen, nil
}

// MemoryOf reads a revision's memory.
func MemoryOf(object *appsv1.ControllerRevision) (detectors.Memory, error) {
	var memory detectors.Memory
	if err := json.Unmarshal([]byte(object.Annotations[MemoryAnnotation]), &memory); err != nil {
		return detectors.Memory{}, fmt.Errorf("decode annotation %s of revision %s: %w", MemoryAnnotation, object.Name, err)
	}
	return memory, nil
}

// SetMemory writes a revision's memory.
func SetMemory(object *appsv1.ControllerRevision, memory detectors.Memory) error {
	text, err := json.Marshal(memory)
	if err != nil {
		return fmt.Errorf("encode the memory of revision %s: %w", object.Name, err)
	}
	metav1.SetMetaDataAnnotation(&object.ObjectMeta, MemoryAnnotation, string(text))
	return nil
}

// UpstreamHashAnnotation is on the Pod templates that temporal-worker-controller made.
const UpstreamHashAnnotation = "temporal.io/pod-template-spec-hash"

// UpstreamHash is what that annotation would be for each of the groups, joined.
func UpstreamHash(groups []v1alpha1.WorkerGroup) (joined string, err error) {
	for _, group := range groups {
		encoded, err := json.Marshal(group.Deployment.Template)
		if err != nil {
			return "", fmt.Errorf("encode the Pod template: %w", err)
		}
		sum := sha256.Sum256(encoded)
		joined += hex.EncodeToString(sum[:])
	}
	return joined, nil
}
