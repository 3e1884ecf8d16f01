package transformers

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

// standIn is a version that no template names by hand, so that only tokens and empty fields match it.
var standIn = func() scope {
	s := newScope(Version{
		Namespace: "stand-in-7c1e", Name: "stand-in-5b9d", BuildID: "stand-in-3f6a", TemporalNamespace: "stand-in-8d2c",
	}, v1alpha1.DefaultGroup)
	s.standIn = true
	return s
}()

// CheckTemplate returns every fault that a template has by itself, in any role.
// One thing has to wait for Render: whether a namespace or deployment name that
// a temporal trigger spells out is the WorkerDeployment's.
func (p *Pipeline) CheckTemplate(t *v1alpha1.WorkerResourceTemplate) field.ErrorList {
	return parseTemplate(t).check(p.Kinds(), standIn)
}

// check renders the template for s in each role. A fault is put down to an override only if the base lacks it.
func (t *template) check(allowed Kinds, s scope) field.ErrorList {
	faults := slices.Clone(t.faults)
	if t.base == nil {
		return faults
	}
	if !t.kind.Empty() {
		faults = append(faults, under(templatePath, allowed.check(t.kind.GroupKind()))...)
	}
	if t.Spec.AllowScaleToZero && !slices.ContainsFunc(roles, t.hasTemporalTrigger) {
		faults = append(faults, forbidden("spec.allowScaleToZero",
			"is only for a ScaledObject with a temporal trigger, which sees a backlog with no pollers; remove it")...)
	}
	inBase := t.rehearse(t.base, s, v1alpha1.RoleCurrent)
	for role, body := range t.overridden {
		for _, fault := range t.rehearse(body, s, role) {
			path := overridePath(role)
			if slices.ContainsFunc(inBase, func(other *field.Error) bool { return sameFault(fault, other) }) {
				path = templatePath
			}
			faults = append(faults, under(path, field.ErrorList{fault})...)
		}
	}
	if len(t.overridden) < len(roles) { // some role uses the base as it is
		faults = append(faults, under(templatePath, inBase)...)
	}
	return tidy(faults)
}

// rehearse takes one copy of a body through the built-in transformers.
func (t *template) rehearse(body tree, s scope, role v1alpha1.Role) field.ErrorList {
	s.Role, s.allowZero = role, t.Spec.AllowScaleToZero
	faults := checkWrittenMetadata(body)
	m := t.copyOf(body, s.Version, v1alpha1.DefaultGroup)
	m.Template = cmp.Or(m.Template, "unnamed") // with none, a template of a Deployment would pass for the group's own
	for _, rule := range rules {
		faults = append(faults, rule.apply(s, m)...)
	}
	if !t.kind.Empty() && m.Object.GroupVersionKind() != t.kind {
		faults = append(faults, invalid("apiVersion", "apiVersion and kind cannot hold tokens")...)
	}
	return append(faults, checkMetadata(m.Object.Object)...)
}

func checkWrittenMetadata(body tree) field.ErrorList {
	metadata := dig(body, "metadata")
	if metadata == nil && body["metadata"] != nil {
		return invalid("metadata", "must be an object")
	}
	var faults field.ErrorList
	for key, value := range metadata {
		if key != "labels" && key != "annotations" && !isBlank(value) {
			faults = append(faults, forbidden("metadata."+key, "each copy gets its own name, namespace and owner; set only labels and annotations")...)
		}
	}
	return faults
}

// CheckTemplateSet returns, by template name, the faults that one
// WorkerDeployment's templates have together: an unknown worker group, a second
// autoscaler for a group, or too many objects. The oldest template wins, then
// the first by name. One that is not created yet counts as the newest.
func CheckTemplateSet(groups []string, templates []*v1alpha1.WorkerResourceTemplate) map[string]error {
	return checkSet(groups, parseTemplates(templates))
}

func parseTemplates(sources []*v1alpha1.WorkerResourceTemplate) []*template {
	templates := make([]*template, len(sources))
	for i, source := range sources {
		templates[i] = parseTemplate(source)
	}
	return templates
}

func byAge(a, b *template) int {
	age := a.CreationTimestamp.Compare(b.CreationTimestamp.Time)
	if a.CreationTimestamp.IsZero() != b.CreationTimestamp.IsZero() {
		age = -age
	}
	return cmp.Or(age, cmp.Compare(a.Name, b.Name))
}

func checkSet(groups []string, templates []*template) map[string]error {
	refused := map[string]error{}
	scaledBy := map[string]string{}
	objects := len(groups)
	for _, t := range slices.SortedFunc(slices.Values(templates), byAge) {
		var faults field.ErrorList
		for i, group := range t.Spec.WorkerGroups {
			if !slices.Contains(groups, group) {
				faults = append(faults, field.NotSupported(field.NewPath("spec", "workerGroups").Index(i), group, groups))
			}
		}
		covered := slices.DeleteFunc(slices.Clone(groups), func(group string) bool { return !t.appliesTo(group) })
		var scaled []string
		if IsScaler(t.kind.GroupKind()) {
			scaled = covered
		}
		for _, group := range scaled {
			if other, taken := scaledBy[group]; taken {
				faults = append(faults, forbidden(templatePath, fmt.Sprintf(
					"worker group %q already has an autoscaler, from template %q; delete one, or give them different workerGroups", group, other))...)
			}
		}
		if objects+len(covered) > MaxObjects {
			faults = append(faults, forbidden(templatePath, fmt.Sprintf("a version would have more than %d objects; delete some templates", MaxObjects))...)
		}
		if len(faults) > 0 {
			refused[t.Name] = faults.ToAggregate()
			continue
		}
		objects += len(covered)
		for _, group := range scaled {
			scaledBy[group] = t.Name
		}
	}
	return refused
}
