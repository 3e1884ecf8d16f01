package transformers

import (
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

func newTokenReplacer(v Version) *strings.Replacer {
	return strings.NewReplacer(
		"__TEMPORAL_WORKER_DEPLOYMENT_NAME__", v.metricName(), "{{temporal_worker_deployment_name}}", v.metricName(),
		"__TEMPORAL_WORKER_BUILD_ID__", v.BuildID, "{{temporal_worker_build_id}}", v.BuildID,
		"__TEMPORAL_NAMESPACE__", v.TemporalNamespace, "{{temporal_namespace}}", v.TemporalNamespace,
	)
}

// replaceTokens fills in the tokens in every string and map key, in one pass.
func replaceTokens(s scope, m Manifest) field.ErrorList {
	_, faults := s.expandNode(m.Object.Object)
	return faults
}

func (s scope) expand(text string) string {
	if !strings.Contains(text, "__TEMPORAL_") && !strings.Contains(text, "{{temporal_") {
		return text
	}
	// An image tag may itself spell a token. The labels and variables that hold it must stay as they are.
	if text == s.BuildID || text == s.TemporalNamespace {
		return text
	}
	return s.tokens.Replace(text)
}

func (s scope) expandNode(node any) (any, field.ErrorList) {
	var faults field.ErrorList
	switch typed := node.(type) {
	case string:
		if expanded := s.expand(typed); expanded != typed {
			return expanded, nil
		}
	case []any:
		for i, item := range typed {
			expanded, found := s.expandNode(item)
			typed[i] = expanded
			faults = append(faults, underIndex("", i, found)...)
		}
	case tree:
		for key, value := range typed {
			expanded, found := s.expandNode(value)
			typed[key] = expanded
			faults = append(faults, under(key, found)...)
		}
		faults = append(faults, s.expandKeys(typed)...)
	}
	return node, faults
}

// expandKeys refuses keys that become the same, since one value would be lost.
func (s scope) expandKeys(object tree) field.ErrorList {
	var moved tree
	for key, value := range object {
		if s.expand(key) != key {
			if moved == nil {
				moved = tree{}
			}
			moved[key] = value
			delete(object, key)
		}
	}
	var faults field.ErrorList
	for key, value := range moved {
		key = s.expand(key)
		if _, taken := object[key]; taken {
			faults = invalid("", "two keys are the same once their tokens are replaced; remove one")
		}
		object[key] = value
	}
	return faults
}
