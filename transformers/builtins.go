package transformers

import (
	"context"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

// Names of the built-in transformers and of the pipeline's own steps, as they
// appear in an Error, a Step or a warning. No other transformer may take one.
const (
	NameDefaults       = "defaults"
	NameGenerate       = "generate"
	NameTokens         = "tokens"
	NameScaleTargetRef = "scaleTargetRef"
	NameLabels         = "labels"
	NameAutoscaler     = "autoscaler"
	NameGuard          = "guard"
	NameFloors         = "floors"
)

// scope is the worker group of one version that an object is rendered for.
type scope struct {
	Version
	deployment string
	selector   map[string]string
	tokens     *strings.Replacer
	// allowZero is the allowScaleToZero of the object's template.
	allowZero bool
	// standIn is set where a template is checked with no WorkerDeployment at hand.
	standIn bool
}

func newScope(version Version, group string) scope {
	return scope{
		Version:    version,
		deployment: v1alpha1.ObjectName(version.Name, version.BuildID, group),
		selector:   v1alpha1.SelectorLabels(version.Name, version.BuildID, group),
		tokens:     newTokenReplacer(version),
	}
}

// rule is a built-in manifest transformer's work on one object. Since it needs
// nothing else, a template can be checked by the code that renders it.
type rule struct {
	name  string
	order int
	apply func(scope, Manifest) field.ErrorList
}

var rules = []rule{
	{NameTokens, OrderTokens, replaceTokens},
	{NameScaleTargetRef, OrderScaleTargetRef, injectScaleTargetRef},
	{NameLabels, OrderLabels, injectLabels},
	{NameAutoscaler, OrderAutoscaler, scopeAutoscaler},
}

// boundRule is a rule within one render.
type boundRule struct {
	rule
	render *render
}

func (b boundRule) TransformManifests(_ context.Context, _ *Call, manifests *Manifests) error {
	for _, m := range manifests.Items {
		if err := objectError(m, b.apply(b.render.scopeOf(m), m)); err != nil {
			return err
		}
	}
	return nil
}

func (r *render) builtIns() []Registration {
	all := []Registration{{Name: NameDefaults, Order: OrderDefaults, Config: defaults{}, Selector: labels.Everything()}}
	for _, rule := range rules {
		all = append(all, Registration{Name: rule.name, Order: rule.order, Manifests: boundRule{rule, r}, Selector: labels.Everything()})
	}
	return all
}

// IsBuiltIn reports whether a built-in transformer or a step of the pipeline has this name.
func IsBuiltIn(name string) bool {
	return slices.Contains([]string{
		NameDefaults, NameGenerate, NameTokens, NameScaleTargetRef, NameLabels, NameAutoscaler, NameGuard, NameFloors,
	}, name)
}
