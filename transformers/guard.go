package transformers

import (
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

// guard checks a finished render. It changes nothing.
func (r *render) guard(state Snapshot) error {
	type objectKey struct {
		kind schema.GroupKind
		name string
	}
	seen := map[objectKey]bool{}
	deployed, scaled := map[string]bool{}, map[string]bool{}
	for _, m := range state.Manifests {
		s, key := r.scopeOf(m), objectKey{kindOf(m), m.Object.GetName()}
		faults := checkIdentity(s, m)
		if seen[key] {
			faults = append(faults, invalid("metadata.name", "another object of this kind has the same name")...)
		}
		seen[key] = true
		if m.IsDeployment() {
			deployed[m.Group] = true
			faults = append(faults, checkDeployment(s, m, state.Groups[slices.Index(r.groups, m.Group)])...)
		} else {
			faults = slices.Concat(faults, r.allowed.check(key.kind), r.checkOrigin(m))
		}
		if IsScaler(key.kind) {
			faults = slices.Concat(faults, checkTarget(s, m), checkScaler(s, m))
			if scaled[m.Group] {
				faults = append(faults, forbidden("kind", fmt.Sprintf("worker group %q already has an autoscaler", m.Group))...)
			}
			scaled[m.Group] = true
		}
		if err := objectError(m, faults); err != nil {
			return err
		}
	}
	for _, group := range r.groups {
		if !deployed[group] {
			return fmt.Errorf("the Deployment of worker group %q is missing", group)
		}
	}
	return nil
}

func checkIdentity(s scope, m Manifest) field.ErrorList {
	faults := checkMetadata(m.Object.Object)
	if m.Object.GetNamespace() != s.Namespace {
		faults = append(faults, forbidden("metadata.namespace", fmt.Sprintf("must be the WorkerDeployment's namespace, %q", s.Namespace))...)
	}
	if !s.isLabelled(m.Object.Object) {
		faults = append(faults, forbidden("metadata.labels", fmt.Sprintf("must keep the version's labels, %v", s.selector))...)
	}
	return faults
}

func checkMetadata(object tree) field.ErrorList {
	var faults field.ErrorList
	metadata := dig(object, "metadata")
	for _, key := range []string{"ownerReferences", "finalizers"} {
		if list, isList := metadata[key].([]any); len(list) > 0 || !isList && metadata[key] != nil {
			faults = append(faults, forbidden("metadata."+key, "is for the operator alone to set")...)
		}
	}
	for _, key := range []string{"labels", "annotations"} {
		values := dig(metadata, key)
		if values == nil && metadata[key] != nil {
			faults = append(faults, invalid("metadata."+key, "must be a map of strings")...)
		}
		for name, value := range values {
			if _, isText := value.(string); !isText {
				faults = append(faults, invalid("metadata."+key+"."+name, "must be a string; put it in quotes")...)
			}
		}
	}
	return faults
}

func checkTarget(s scope, m Manifest) field.ErrorList {
	if !holds(dig(m.Object.Object, "spec", keyScaleTargetRef), s.scaleTargetRef()) {
		return forbidden("spec."+keyScaleTargetRef, fmt.Sprintf("must be its own group's apps/v1 Deployment, %q", s.deployment))
	}
	return nil
}

// checkOrigin ties an attached object's name to its Template and Group, which decide its owner and whether it may scale to zero.
func (r *render) checkOrigin(m Manifest) field.ErrorList {
	name := m.Object.GetName()
	isCopyOf := func(t *template, group string) bool {
		return t.appliesTo(group) && t.kind.GroupKind() == kindOf(m) && name == r.version.copyName(t.Name, group)
	}
	if m.Template != "" {
		if t := r.templates[m.Template]; t == nil || !isCopyOf(t, m.Group) {
			return forbidden("metadata.name", fmt.Sprintf(
				"this is not template %q's copy for worker group %q; a copy keeps its name, kind, group and template, and an added object has no template", m.Template, m.Group))
		}
		return nil
	}
	if !r.version.hasNamed(name) || len(validation.IsDNS1035Label(name)) > 0 {
		return invalid("metadata.name", "must be a short name, or the result of Version.ObjectName")
	}
	for _, t := range r.templates {
		if slices.ContainsFunc(r.groups, func(group string) bool { return isCopyOf(t, group) }) {
			return forbidden("metadata.name", fmt.Sprintf("belongs to a copy of template %q; a copy keeps its template, and an added object needs another name", t.Name))
		}
	}
	return nil
}

func checkDeployment(s scope, m Manifest, config v1alpha1.WorkerGroup) field.ErrorList {
	var deployment appsv1.Deployment
	if err := recode(m.Object.Object, &deployment); err != nil {
		return invalid("spec", "does not decode as a Deployment: "+err.Error())
	}
	var faults field.ErrorList
	if deployment.Name != s.deployment {
		faults = forbidden("metadata.name", fmt.Sprintf("worker group %q has one Deployment, named %q", m.Group, s.deployment))
	}
	spec := dig(m.Object.Object, "spec")
	if !equals(dig(spec, "selector", "matchLabels"), s.selector) || len(deployment.Spec.Selector.MatchExpressions) > 0 {
		faults = append(faults, forbidden("spec.selector", fmt.Sprintf("must select exactly the version's labels, %v", s.selector))...)
	}
	if !s.isLabelled(dig(spec, "template")) {
		faults = append(faults, forbidden("spec.template.metadata.labels", fmt.Sprintf("must keep the version's labels, %v", s.selector))...)
	}
	return append(faults, under("spec.template.spec.containers",
		checkContainers(s, deployment.Spec.Template.Spec.Containers, config.Deployment.Template.Spec.Containers))...)
}

func checkContainers(s scope, rendered, configured []corev1.Container) field.ErrorList {
	if len(configured) == 0 {
		return required("", "a worker needs a container")
	}
	var faults field.ErrorList
	for _, container := range configured {
		i := slices.IndexFunc(rendered, func(c corev1.Container) bool { return c.Name == s.expand(container.Name) })
		if i < 0 {
			faults = append(faults, required("", fmt.Sprintf("the container %q is missing", container.Name))...)
			continue
		}
		for _, want := range identityEnv(s.Version) {
			// Of two variables with one name the last wins, so none may differ.
			differs := func(v corev1.EnvVar) bool { return v.Name == want.Name && v != want }
			if env := rendered[i].Env; !slices.Contains(env, want) || slices.ContainsFunc(env, differs) {
				faults = append(faults, underIndex("", i, forbidden("env", fmt.Sprintf("%s must be %q", want.Name, want.Value)))...)
			}
		}
	}
	return faults
}
