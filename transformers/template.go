package transformers

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

const templatePath = "spec.template"

var roles = []v1alpha1.Role{v1alpha1.RoleRamping, v1alpha1.RoleCurrent, v1alpha1.RoleDraining}

// template is a WorkerResourceTemplate, decoded once.
type template struct {
	*v1alpha1.WorkerResourceTemplate
	kind schema.GroupVersionKind
	// base is nil if the template does not decode.
	base tree
	// overridden has the merged body for each role whose override decodes.
	overridden map[v1alpha1.Role]tree
	// faults are those found in decoding.
	faults field.ErrorList
}

func parseTemplate(source *v1alpha1.WorkerResourceTemplate) *template {
	t := &template{WorkerResourceTemplate: source, overridden: map[v1alpha1.Role]tree{}}
	raw, base, err := decodeRaw(&source.Spec.Template)
	if err != nil {
		t.faults = invalid(templatePath, err.Error())
		return t
	}
	t.base = base
	t.kind, t.faults = readKind(base)
	under(templatePath, t.faults)

	overrides := cmp.Or(source.Spec.Overrides, &v1alpha1.TemplateOverrides{})
	for i, override := range []*runtime.RawExtension{overrides.Ramping, overrides.Current, overrides.Draining} {
		if override == nil {
			continue
		}
		if body, err := t.merge(raw, override); err != nil {
			t.faults = append(t.faults, invalid(overridePath(roles[i]), err.Error())...)
		} else {
			t.overridden[roles[i]] = body
		}
	}
	return t
}

func overridePath(role v1alpha1.Role) string {
	return "spec.overrides." + string(role)
}

func decodeRaw(extension *runtime.RawExtension) ([]byte, tree, error) {
	raw, err := extension.MarshalJSON()
	if err != nil {
		return nil, nil, err
	}
	if len(raw) > MaxTemplateBytes {
		return nil, nil, fmt.Errorf("is %d bytes of JSON, over the limit of %d KiB; shorten it", len(raw), MaxTemplateBytes>>10)
	}
	object, err := decodeTree(raw)
	return raw, object, err
}

func (t *template) merge(raw []byte, override *runtime.RawExtension) (tree, error) {
	patch, _, err := decodeRaw(override)
	if err != nil {
		return nil, err
	}
	merged, err := jsonpatch.MergePatch(raw, patch)
	if err != nil {
		return nil, err
	}
	body, err := decodeTree(merged)
	if err != nil {
		return nil, err
	}
	if kind, _ := readKind(body); kind != t.kind {
		return nil, errors.New("cannot change apiVersion or kind; remove them from the override")
	}
	return body, nil
}

func readKind(object tree) (schema.GroupVersionKind, field.ErrorList) {
	var faults field.ErrorList
	apiVersion, _ := object["apiVersion"].(string)
	version, err := schema.ParseGroupVersion(apiVersion)
	if err != nil || version.Version == "" {
		faults = required("apiVersion", "give the resource's apiVersion, such as autoscaling/v2")
	}
	kind, _ := object["kind"].(string)
	if kind == "" {
		faults = append(faults, required("kind", "give the resource's kind, such as HorizontalPodAutoscaler")...)
	}
	if len(faults) > 0 {
		return schema.GroupVersionKind{}, faults
	}
	return version.WithKind(kind), nil
}

func (t *template) body(role v1alpha1.Role) tree {
	if body, ok := t.overridden[role]; ok {
		return body
	}
	return t.base
}

func (t *template) appliesTo(group string) bool {
	return len(t.Spec.WorkerGroups) == 0 || slices.Contains(t.Spec.WorkerGroups, group)
}

// copyOf makes one version's copy of a body, as the manifest transformers receive it.
func (t *template) copyOf(body tree, version Version, group string) Manifest {
	object := &unstructured.Unstructured{Object: runtime.DeepCopyJSON(body)}
	delete(object.Object, "status")
	written := dig(object.Object, "metadata")
	metadata := tree{"name": version.copyName(t.Name, group), "namespace": version.Namespace}
	for _, key := range []string{"labels", "annotations"} {
		if written[key] != nil {
			metadata[key] = written[key]
		}
	}
	object.Object["metadata"] = metadata
	return Manifest{Group: group, Template: t.Name, Object: object}
}

func (t *template) hasTemporalTrigger(role v1alpha1.Role) bool {
	return t.kind.GroupKind() == kindScaledObject && slices.ContainsFunc(listAt(dig(t.body(role), "spec"), "triggers"), isTemporalTrigger)
}

func (t *template) warnings() []string {
	if !t.Spec.AllowScaleToZero {
		return nil
	}
	return []string{"allowScaleToZero: a running activity shows no backlog, so KEDA may stop its worker; make cooldownPeriod longer than the longest activity"}
}

// TemplateKind returns the kind of a template's copies.
func TemplateKind(t *v1alpha1.WorkerResourceTemplate) (schema.GroupVersionKind, error) {
	parsed := parseTemplate(t)
	if parsed.kind.Empty() {
		return parsed.kind, parsed.faults.ToAggregate()
	}
	return parsed.kind, nil
}

// TemplateWarnings returns what a template's author should know, though it is no fault.
func TemplateWarnings(t *v1alpha1.WorkerResourceTemplate) []string {
	return parseTemplate(t).warnings()
}

// UsesTemporalTrigger reports whether a template is a ScaledObject with a
// temporal trigger, in any role. Such a trigger needs KEDA 2.20 or later.
func UsesTemporalTrigger(t *v1alpha1.WorkerResourceTemplate) bool {
	return slices.ContainsFunc(roles, parseTemplate(t).hasTemporalTrigger)
}
