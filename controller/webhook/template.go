package webhook

import (
	"cmp"
	"context"
	"errors"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apimachinery/pkg/util/version"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/kube"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

var (
	templatePath = specPath.Child("template")
	kindPath     = templatePath.Child("kind")
)

func (r *review) checkTemplate(ctx context.Context, t, _ *v1alpha1.WorkerResourceTemplate) {
	faults := r.pipeline.CheckTemplate(t)
	r.refuse(faults...)
	for _, warning := range transformers.TemplateWarnings(t) {
		r.warn("%s", warning)
	}
	// The operator lends its credentials to a dry run only for someone who could make it.
	rehearse := r.checkKind(ctx, t) && len(faults) == 0
	r.preflight(ctx,
		func(ctx context.Context) { r.checkAmongOthers(ctx, t, rehearse) },
		func(ctx context.Context) { r.checkKEDA(ctx, t) },
	)
}

// checkKind reports whether the kind is installed, namespaced, allowed and permitted.
func (r *review) checkKind(ctx context.Context, t *v1alpha1.WorkerResourceTemplate) bool {
	kind, err := transformers.TemplateKind(t)
	if err != nil {
		return false // CheckTemplate has said why
	}
	resource, err := kube.Resolve(r.options.Mapper, kind)
	if err != nil {
		r.refuse(invalid(kindPath, err.Error()))
		return false
	}
	return r.pipeline.Allowed.Has(kind.GroupKind()) && r.checkAccess(ctx, resource)
}

// checkAmongOthers checks a template beside its WorkerDeployment and that one's other templates.
func (r *review) checkAmongOthers(ctx context.Context, t *v1alpha1.WorkerResourceTemplate, rehearse bool) {
	key := client.ObjectKey{Namespace: t.Namespace, Name: t.Spec.WorkerDeploymentName()}
	stored, err := r.templatesOf(ctx, key.Namespace, key.Name)
	if err != nil {
		r.unchecked(ctx, "the other WorkerResourceTemplates", err)
	}
	wd := &v1alpha1.WorkerDeployment{}
	if err = r.reader.Get(ctx, key, wd); apierrors.IsNotFound(err) {
		r.warn("WorkerDeployment %s does not exist yet; the template waits for it", key.Name)
	} else if err != nil {
		r.unchecked(ctx, "WorkerDeployment "+key.Name, err)
	}
	groups := groupNames(wd)
	fits := err == nil && len(wd.Validate()) == 0
	for _, group := range t.Spec.WorkerGroups {
		if err == nil && !slices.Contains(groups, group) {
			r.warn("spec.workerGroups: WorkerDeployment %s has no worker group %q yet; the template waits for it", key.Name, group)
			fits = false
		}
	}
	r.refuse(checkAsNewest(t, stored, groups)...)
	if !rehearse {
		return
	}
	if !fits {
		wd = standIn(key, t.Spec.WorkerGroups)
	}
	r.rehearseTemplate(ctx, t, wd, fits)
}

// templatesOf lists a WorkerDeployment's templates, but for those that are being deleted.
func (r *review) templatesOf(ctx context.Context, namespace, name string) (templates []*v1alpha1.WorkerResourceTemplate, err error) {
	list := func(options ...client.ListOption) error {
		var found v1alpha1.WorkerResourceTemplateList
		err := r.reader.List(ctx, &found, append(options, client.InNamespace(namespace))...)
		templates = append(templates, kube.Pointers(found.Items)...)
		return err
	}
	switch err = list(client.MatchingFields{"spec.workerDeploymentRef.name": name}); {
	case err == nil:
		err = list(client.MatchingFields{"spec.temporalWorkerDeploymentRef.name": name})
	case apierrors.IsBadRequest(err): // Kubernetes 1.30 cannot select by a custom resource's fields
		err = list()
	}
	slices.SortFunc(templates, func(a, b *v1alpha1.WorkerResourceTemplate) int { return cmp.Compare(a.Name, b.Name) })
	return slices.DeleteFunc(templates, func(t *v1alpha1.WorkerResourceTemplate) bool {
		return t.Spec.WorkerDeploymentName() != name || t.DeletionTimestamp != nil
	}), err
}

func groupNames(wd *v1alpha1.WorkerDeployment) (names []string) {
	for _, group := range wd.Spec.Groups() {
		names = append(names, group.Name)
	}
	return names
}

// checkAsNewest lets the templates that are in force win, so that an edit cannot
// displace one. Any group that a template names is taken to exist, since it may yet.
func checkAsNewest(t *v1alpha1.WorkerResourceTemplate, stored []*v1alpha1.WorkerResourceTemplate, groups []string) field.ErrorList {
	groups = slices.Concat(groups, t.Spec.WorkerGroups)
	for _, other := range stored {
		groups = append(groups, other.Spec.WorkerGroups...)
	}
	if groups = slices.Compact(slices.Sorted(slices.Values(groups))); len(groups) == 0 {
		groups = []string{v1alpha1.DefaultGroup}
	}
	refused := transformers.CheckTemplateSet(groups, stored)
	inForce := slices.DeleteFunc(stored, func(other *v1alpha1.WorkerResourceTemplate) bool {
		return other.Name == t.Name || refused[other.Name] != nil
	})
	newest := *t
	newest.CreationTimestamp = metav1.Time{}
	return fieldErrors(transformers.CheckTemplateSet(groups, append(inForce, &newest))[t.Name])
}

// fieldErrors undoes ErrorList.ToAggregate.
func fieldErrors(err error) (faults field.ErrorList) {
	if all, ok := errors.AsType[utilerrors.Aggregate](err); ok {
		for _, each := range all.Errors() {
			faults = append(faults, fieldErrors(each)...)
		}
	} else if fault, ok := errors.AsType[*field.Error](err); ok {
		faults = append(faults, fault)
	} else if err != nil {
		faults = append(faults, invalid(templatePath, err.Error()))
	}
	return faults
}

// standIn lets a template be tried before its WorkerDeployment is there.
func standIn(key client.ObjectKey, groups []string) *v1alpha1.WorkerDeployment {
	const name = "stand-in"
	wd := &v1alpha1.WorkerDeployment{Namespace: key.Namespace, Name: key.Name}
	wd.Spec.WorkerOptions.TemporalNamespace = name
	pod := corev1.PodTemplateSpec{Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: name, Image: name}}}}
	if len(groups) == 0 {
		wd.Spec.Template = &pod
	}
	for _, group := range groups {
		wd.Spec.WorkerGroups = append(wd.Spec.WorkerGroups, v1alpha1.WorkerGroup{Name: group, Deployment: v1alpha1.DeploymentSpec{Template: pod}})
	}
	return wd
}

// form is a template as one role gets it, and the field that its faults belong to.
type form struct {
	role v1alpha1.Role
	path *field.Path
}

// formsOf lists the template itself, if any role uses it as it is, and each override.
func formsOf(t *v1alpha1.WorkerResourceTemplate) (forms []form) {
	var overrides v1alpha1.TemplateOverrides
	if t.Spec.Overrides != nil {
		overrides = *t.Spec.Overrides
	}
	roles, plain := []v1alpha1.Role{v1alpha1.RoleCurrent, v1alpha1.RoleDraining, v1alpha1.RoleRamping}, false
	for i, override := range []*runtime.RawExtension{overrides.Current, overrides.Draining, overrides.Ramping} {
		if override != nil {
			forms = append(forms, form{roles[i], specPath.Child("overrides", string(roles[i]))})
		} else if !plain {
			forms, plain = slices.Insert(forms, 0, form{roles[i], templatePath}), true
		}
	}
	return forms
}

// rehearseTemplate renders each form of the template, and has the API server try the copies.
func (r *review) rehearseTemplate(ctx context.Context, t *v1alpha1.WorkerResourceTemplate, wd *v1alpha1.WorkerDeployment, isReal bool) {
	identity, err := wd.Spec.Identify()
	if err != nil {
		r.unchecked(ctx, "its copies", err)
		return
	}
	// A fault that the overrides inherit is reported once, on the template itself.
	reported := map[string]bool{}
	for _, form := range formsOf(t) {
		input := loop.InputOf(wd, identity.BuildID, []*v1alpha1.WorkerResourceTemplate{t})
		input.Version.Role = form.role
		output, err := r.pipeline.Render(ctx, input)
		if err != nil {
			r.blameRender(ctx, input, form.path, err, isReal)
			return
		}
		// What is left to Render is about names that a stand-in does not know.
		if isReal {
			r.refuse(fieldErrors(output.Refused[t.Name])...)
		}
		copies := slices.DeleteFunc(output.Manifests, func(m transformers.Manifest) bool { return m.Template != t.Name })
		r.dryRun(ctx, copies, func(m transformers.Manifest, err error) {
			if !reported[err.Error()] {
				reported[err.Error()] = true
				r.refuse(byField(err, form.path, "", "the "+m.Object.GetKind())...)
			}
		})
	}
}

// blameRender refuses a template for a failed render only if the render works without it.
func (r *review) blameRender(ctx context.Context, input transformers.Input, path *field.Path, err error, isReal bool) {
	if isReal && !transformers.IsRetryable(err) {
		input.Templates = nil
		if _, without := r.pipeline.Render(ctx, input); without == nil {
			r.refuse(invalid(path, err.Error()))
			return
		}
	}
	r.unchecked(ctx, "its copies", err)
}

// checkKEDA reads KEDA's version from the label on its CRD. With no label, or no access, it says nothing.
func (r *review) checkKEDA(ctx context.Context, t *v1alpha1.WorkerResourceTemplate) {
	if !transformers.UsesTemporalTrigger(t) {
		return
	}
	crd := &metav1.PartialObjectMetadata{APIVersion: "apiextensions.k8s.io/v1", Kind: "CustomResourceDefinition"}
	if r.reader.Get(ctx, client.ObjectKey{Name: "scaledobjects.keda.sh"}, crd) != nil {
		return
	}
	if installed, err := version.ParseGeneric(crd.Labels["app.kubernetes.io/version"]); err == nil && installed.LessThan(version.MajorMinor(2, 20)) {
		r.warn("KEDA %s ignores the version in a temporal trigger, so it will not see this version's backlog; upgrade to KEDA 2.20 or later", installed)
	}
}
