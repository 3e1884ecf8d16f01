package transformers

import "k8s.io/apimachinery/pkg/util/validation/field"

const keyScaleTargetRef = "scaleTargetRef"

func (s scope) scaleTargetRef() map[string]string {
	return map[string]string{"apiVersion": "apps/v1", "kind": "Deployment", "name": s.deployment}
}

// injectScaleTargetRef points each empty scaleTargetRef in an attached object's
// spec at the version's Deployment. An autoscaler, which cannot do without one, may leave it out.
func injectScaleTargetRef(s scope, m Manifest) field.ErrorList {
	if m.IsDeployment() {
		return nil
	}
	if IsScaler(kindOf(m)) {
		ensure(ensure(m.Object.Object, "spec"), keyScaleTargetRef)
	}
	return under("spec", fillScaleTargetRefs(m.Object.Object["spec"], s.scaleTargetRef()))
}

func fillScaleTargetRefs(node any, ref map[string]string) field.ErrorList {
	var faults field.ErrorList
	switch node := node.(type) {
	case []any:
		for i, item := range node {
			faults = append(faults, underIndex("", i, fillScaleTargetRefs(item, ref))...)
		}
	case tree:
		for key, value := range node {
			if key != keyScaleTargetRef {
				faults = append(faults, under(key, fillScaleTargetRefs(value, ref))...)
			} else if !fill(node, key, ref) {
				faults = append(faults, forbidden(key, "is filled in with each version's own Deployment; write scaleTargetRef: {}")...)
			}
		}
	}
	return faults
}
