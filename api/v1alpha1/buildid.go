package v1alpha1

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/distribution/reference"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/validate/content"
	kjson "sigs.k8s.io/json"
)

const hashLength = 12 // hex digits: 48 bits

var computedSuffix = regexp.MustCompile(fmt.Sprintf(`-[0-9a-f]{%d}$`, hashLength))

// Identity is what a spec's Pods amount to.
//
// +kubebuilder:object:generate=false
type Identity struct {
	// BuildID is "<image tag>-<start of Fingerprint>", or unsafeCustomBuildID.
	BuildID string
	// Fingerprint is the hex SHA-256 of the Pod templates and spec.transformers.
	Fingerprint string
}

// Identify computes the spec's Build ID. Workflows are pinned to the result, so
// it must never change for the same spec.
func (s *WorkerDeploymentSpec) Identify() (Identity, error) {
	groups := s.Groups()
	shape := struct {
		Pods         map[string]corev1.PodTemplateSpec `json:"pods"`
		Transformers []TransformerRef                  `json:"transformers,omitempty"`
	}{
		Pods: make(map[string]corev1.PodTemplateSpec, len(groups)),
		Transformers: slices.SortedFunc(slices.Values(s.Transformers), func(a, b TransformerRef) int {
			return cmp.Compare(a.Name, b.Name)
		}),
	}
	for _, group := range groups {
		shape.Pods[group.Name] = group.Deployment.Template
	}
	encoded, err := json.Marshal(shape)
	if err != nil {
		return Identity{}, fmt.Errorf("encode the Pod templates: %w", err)
	}
	var tree map[string]any
	if err := kjson.UnmarshalCaseSensitivePreserveInts(encoded, &tree); err != nil {
		return Identity{}, fmt.Errorf("decode the Pod templates: %w", err)
	}
	dropUnwritten(tree["pods"])
	if encoded, err = json.Marshal(tree); err != nil { // a map's keys come out sorted
		return Identity{}, fmt.Errorf("encode the Pod templates: %w", err)
	}
	sum := sha256.Sum256(encoded)
	fingerprint := hex.EncodeToString(sum[:])
	computed := leadingTag(groups) + "-" + fingerprint[:hashLength]
	return Identity{BuildID: cmp.Or(s.WorkerOptions.UnsafeCustomBuildID, computed), Fingerprint: fingerprint}, nil
}

// crdDefaults are what the CRD's schema fills into a Pod template, by parent field.
var crdDefaults = map[string]map[string]any{
	"grpc":       {"service": ""},
	"fileKeyRef": {"optional": false},
	"azureDisk":  {"fsType": "ext4", "readOnly": false},
	"iscsi":      {"iscsiInterface": "default"},
	"rbd":        {"keyring": "/etc/ceph/keyring", "pool": "rbd", "user": "admin"},
	"scaleIO":    {"fsType": "xfs", "storageMode": "ThinProvisioned"},
}

// dropUnwritten removes what Go's types or the CRD's defaults add to a Pod
// template, since that varies between Kubernetes releases and between a file
// and the cluster.
func dropUnwritten(node any) {
	switch node := node.(type) {
	case []any:
		for _, item := range node {
			dropUnwritten(item)
		}
	case map[string]any:
		if _, isPort := node["containerPort"]; isPort && node["protocol"] == "TCP" {
			delete(node, "protocol")
		}
		for key, value := range node {
			dropUnwritten(value)
			object, isObject := value.(map[string]any)
			for field, byDefault := range crdDefaults[key] {
				if object[field] == byDefault {
					delete(object, field)
				}
			}
			isEmptyStruct := isObject && len(object) == 0 && (key == "metadata" || key == "resources")
			if value == nil || isEmptyStruct {
				delete(node, key)
			}
		}
	}
}

// leadingTag is the readable part of a Build ID: the first container's tag, or
// failing that its digest or its image's name.
func leadingTag(groups []WorkerGroup) string {
	const fallback = "build"
	if len(groups) == 0 || len(groups[0].Deployment.Template.Spec.Containers) == 0 {
		return fallback
	}
	// Parse fails on an image that holds a token; the result is then nil.
	image, _ := reference.Parse(groups[0].Deployment.Template.Spec.Containers[0].Image)
	var tag string
	switch image := image.(type) {
	case reference.Tagged:
		tag = image.Tag()
	case reference.Digested:
		tag = image.Digest().Encoded()[:hashLength]
	case reference.Named:
		tag = image.Name()[strings.LastIndex(image.Name(), "/")+1:]
	}
	tag = strings.TrimLeft(tag, "_.-")
	tag = tag[:min(len(tag), content.LabelValueMaxLength-hashLength-1)]
	return cmp.Or(strings.TrimRight(tag, "_.-"), fallback)
}
