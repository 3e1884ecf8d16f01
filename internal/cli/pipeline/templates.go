package pipeline

import (
	"errors"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/utils/ptr"
	kjson "sigs.k8s.io/json"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/cli/manifest"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

func (p *Pipeline) checkTemplate(o *manifest.Object) manifest.Findings {
	t := o.Typed.(*v1alpha1.WorkerResourceTemplate)
	findings := o.Faults(p.CheckTemplate(t).ToAggregate())
	for _, warning := range transformers.TemplateWarnings(t) {
		findings = append(findings, o.Finding(manifest.Warning, "", "%s", warning))
	}
	kind, err := transformers.TemplateKind(t)
	if err != nil {
		return findings // CheckTemplate has said so
	}
	if !p.Configured && !p.Allowed.Has(kind.GroupKind()) {
		findings = append(findings, o.Finding(manifest.Warning, "spec.template.kind", "if the operator's config allows %s, give that file with --config", kind.Kind))
	}
	overrides := ptr.Deref(t.Spec.Overrides, v1alpha1.TemplateOverrides{})
	for path, body := range map[string]*runtime.RawExtension{
		"spec.template": &t.Spec.Template, "spec.overrides.ramping": overrides.Ramping,
		"spec.overrides.current": overrides.Current, "spec.overrides.draining": overrides.Draining,
	} {
		if body != nil {
			findings = append(findings, checkFields(o, path, kind, body.Raw)...)
		}
	}
	return findings
}

// checkFields finds what the API server would refuse only later, when the operator
// creates a copy. Kubernetes' own kinds are the only ones whose fields are known here.
func checkFields(o *manifest.Object, path string, kind schema.GroupVersionKind, body []byte) (findings manifest.Findings) {
	typed, err := clientgoscheme.Scheme.New(kind)
	if err != nil {
		return nil
	}
	unknown, err := kjson.UnmarshalStrict(body, typed, kjson.DisallowUnknownFields)
	if err != nil {
		return manifest.Findings{o.Finding(manifest.Error, path, "is not a valid %s: %v", kind.Kind, err)}
	}
	for _, fault := range unknown {
		if field, ok := errors.AsType[kjson.FieldError](fault); ok {
			findings = append(findings, o.Finding(manifest.Error, path+"."+field.FieldPath(), "unknown field of a %s; check its spelling and its indentation", kind.Kind))
		}
	}
	return findings
}
