package transformers

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

// stage is one phase of one transformer, chosen for a render.
type stage struct {
	Registration
	phase      Phase
	parameters json.RawMessage
}

// plan chooses the transformers that run for the input, and orders their phases around generation.
func plan(registered []Registration, in Input) ([]stage, error) {
	slices.SortFunc(registered, func(a, b Registration) int {
		return cmp.Or(cmp.Compare(a.Order, b.Order), cmp.Compare(a.Name, b.Name))
	})
	names := map[string]bool{NameGenerate: true, NameGuard: true, NameFloors: true}
	var config, manifests []stage
	for _, registration := range registered {
		if names[registration.Name] {
			return nil, &Error{registration.Name, errors.New("is registered twice, or has a built-in's name; rename one")}
		}
		names[registration.Name] = true
		parameters, chosen, err := choose(registration, in)
		if err != nil {
			return nil, &Error{registration.Name, err}
		}
		if chosen && registration.Config != nil {
			config = append(config, stage{registration, PhaseConfig, parameters})
		}
		if chosen && registration.Manifests != nil {
			manifests = append(manifests, stage{registration, PhaseManifests, parameters})
		}
	}
	for _, ref := range in.Requested {
		if !names[ref.Name] {
			return nil, &Error{ref.Name, errors.New("it is not registered; ask an administrator to register it, or remove it from spec.transformers")}
		}
	}
	generate := stage{Name: NameGenerate, phase: PhaseGenerate}
	return slices.Concat(config, []stage{generate}, manifests), nil
}

// choose says whether a transformer runs for the input, and with what parameters.
func choose(r Registration, in Input) (parameters json.RawMessage, chosen bool, err error) {
	i := slices.IndexFunc(in.Requested, func(ref v1alpha1.TransformerRef) bool { return ref.Name == r.Name })
	if i < 0 && (r.Selector == nil || !r.Selector.Matches(labels.Set(in.Version.Labels))) {
		return nil, false, nil
	}
	if r.Config == nil && r.Manifests == nil {
		return nil, false, errors.New("is registered with neither a config nor a manifests phase")
	}
	if i < 0 || in.Requested[i].Parameters == nil {
		return r.Defaults, true, nil
	}
	parameters, _, err = decodeRaw(in.Requested[i].Parameters)
	if err == nil && len(r.Defaults) > 0 {
		parameters, err = jsonpatch.MergePatch(r.Defaults, parameters)
	}
	if err != nil {
		return nil, false, fmt.Errorf("parameters: %w", err)
	}
	return parameters, true, nil
}
