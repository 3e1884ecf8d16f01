// Package wire converts between the transformer contract and the plugin
// protocol, for the host and the SDK alike.
package wire

import (
	"encoding/json"
	"errors"
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kjson "sigs.k8s.io/json"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	pluginv1 "github.com/shiftwork-operator/shiftwork/plugins/proto/v1"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

// Window is the flow control window of both ends. Fixing it turns off gRPC's
// bandwidth probes, which would add a round trip to most calls.
const Window = pluginv1.MaxMessageBytes

// ErrTooLarge reports a message past the protocol's limit.
var ErrTooLarge = fmt.Errorf("larger than the limit of %d MiB", pluginv1.MaxMessageBytes>>20)

// EncodeCall leaves out the call's warnings, which only travel back.
func EncodeCall(call *transformers.Call) *pluginv1.Call {
	version := call.Version
	return &pluginv1.Call{
		Namespace: version.Namespace, Name: version.Name, Labels: version.Labels, BuildId: version.BuildID,
		TemporalNamespace: version.TemporalNamespace, Role: string(version.Role), Parameters: call.Parameters,
	}
}

// DecodeCall reverses EncodeCall.
func DecodeCall(call *pluginv1.Call) *transformers.Call {
	return &transformers.Call{
		Version: transformers.Version{
			Namespace: call.GetNamespace(), Name: call.GetName(), Labels: call.GetLabels(), BuildID: call.GetBuildId(),
			TemporalNamespace: call.GetTemporalNamespace(), Role: v1alpha1.Role(call.GetRole()),
		},
		Parameters: call.GetParameters(),
	}
}

// EncodeManifests writes each object as JSON.
func EncodeManifests(items []transformers.Manifest) ([]*pluginv1.Manifest, error) {
	encoded := make([]*pluginv1.Manifest, len(items))
	for i, item := range items {
		if item.Object == nil {
			return nil, fmt.Errorf("manifest %d has no object", i)
		}
		object, err := json.Marshal(item.Object.Object)
		if err != nil {
			return nil, fmt.Errorf("encode manifest %d: %w", i, err)
		}
		encoded[i] = &pluginv1.Manifest{Group: item.Group, Template: item.Template, Object: object}
	}
	return encoded, nil
}

// DecodeManifest reads one manifest.
func DecodeManifest(manifest *pluginv1.Manifest) (transformers.Manifest, error) {
	object, err := DecodeObject(manifest.GetObject())
	return transformers.Manifest{
		Group: manifest.GetGroup(), Template: manifest.GetTemplate(), Object: &unstructured.Unstructured{Object: object},
	}, err
}

// DecodeObject reads a JSON object, with its integers as int64.
func DecodeObject(data []byte) (map[string]any, error) {
	// Decoding into an empty interface takes the decoder's path without reflection.
	var value any
	if err := kjson.UnmarshalCaseSensitivePreserveInts(data, &value); err != nil {
		return nil, fmt.Errorf("malformed JSON: %w", err)
	}
	object, ok := value.(map[string]any)
	if !ok {
		return nil, errors.New("not a JSON object")
	}
	return object, nil
}
