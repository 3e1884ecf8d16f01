package webhook

import (
	"context"
	"errors"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

var specPath = field.NewPath("spec")

func (r *review) checkWorkerDeployment(ctx context.Context, wd, old *v1alpha1.WorkerDeployment) {
	r.refuse(wd.Validate()...)
	if len(wd.Spec.Groups()) == 0 {
		return
	}
	identity, err := wd.Spec.Identify()
	if err != nil {
		r.refuse(invalid(specPath, err.Error()))
		return
	}
	samePods := false
	if old != nil {
		before, err := old.Spec.Identify()
		samePods = err == nil && before == identity
	}
	connection := r.connectionOf(wd)
	r.preflight(ctx,
		func(ctx context.Context) { r.rehearseVersion(ctx, wd, identity.BuildID, samePods, connection) },
		func(ctx context.Context) { r.checkTemporal(ctx, wd, connection(ctx)) },
		func(ctx context.Context) { r.checkGateInputs(ctx, wd) },
	)
}

// rehearseVersion renders the version that the spec asks for, and has the API server try its objects.
func (r *review) rehearseVersion(ctx context.Context, wd *v1alpha1.WorkerDeployment, buildID string, samePods bool, connection lazyConnection) {
	templates, err := r.templatesOf(ctx, wd.Namespace, wd.Name)
	if err != nil {
		r.unchecked(ctx, "its WorkerResourceTemplates", err)
	}
	output, ok := r.renderVersion(ctx, wd, loop.InputOf(wd, buildID, templates), samePods)
	if !ok {
		return
	}
	for _, warning := range output.Warnings {
		r.warn("%s", warning)
	}
	// A template's faults never hold its workers up, here as in the controller.
	templateFault := func(name string, err error) { r.warn("WorkerResourceTemplate %s will not be applied: %v", name, err) }
	for _, name := range slices.Sorted(maps.Keys(output.Refused)) {
		templateFault(name, output.Refused[name])
	}
	objects, err := loop.Manifests(output, connection(ctx))
	if err != nil {
		r.refuse(invalid(specPath, err.Error()))
		return
	}
	for i := range objects {
		output.Manifests[i].Object = objects[i]
	}
	r.dryRun(ctx, output.Manifests, func(m transformers.Manifest, err error) {
		switch {
		case m.IsDeployment():
			r.refuse(byField(err, wd.Spec.GroupPath(m.Group), "spec.", "the Deployment")...)
		case m.Template != "":
			templateFault(m.Template, err)
		default:
			r.refuse(invalid(specPath.Child("transformers"), "a transformer added a "+m.Object.GetKind()+" that is refused: "+err.Error()))
		}
	})
}

// renderVersion tries again without each chosen transformer that fails, so that all their faults show at once.
func (r *review) renderVersion(ctx context.Context, wd *v1alpha1.WorkerDeployment, input transformers.Input, samePods bool) (transformers.Output, bool) {
	for {
		output, err := r.pipeline.Render(ctx, input)
		failure, failed := errors.AsType[*transformers.Error](err)
		if !failed {
			return output, true
		}
		// An edit that cuts no version, such as one to replicas, needs no transformer.
		if transformers.IsRetryable(err) || samePods {
			r.unchecked(ctx, "the version's objects", err)
			return output, false
		}
		isIt := func(ref v1alpha1.TransformerRef) bool { return ref.Name == failure.Transformer }
		path := specPath
		if i := slices.IndexFunc(wd.Spec.Transformers, isIt); i >= 0 {
			path = specPath.Child("transformers").Index(i)
		}
		r.refuse(invalid(path, err.Error()))
		if !slices.ContainsFunc(input.Requested, isIt) {
			return output, false
		}
		input.Requested = slices.DeleteFunc(slices.Clone(input.Requested), isIt)
	}
}
