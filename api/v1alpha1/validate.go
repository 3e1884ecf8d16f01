package v1alpha1

import (
	"strings"

	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Validate finds the faults that the CRD's rules cannot express, and those of a
// resource stored under a laxer CRD that would make a rollout unsafe.
func (w *WorkerDeployment) Validate() field.ErrorList {
	spec := field.NewPath("spec")
	if w.Spec.Undecodable != "" {
		return field.ErrorList{field.Invalid(spec, field.OmitValueType{}, "cannot be decoded: "+w.Spec.Undecodable)}
	}
	var errs field.ErrorList
	if strings.Contains(w.Name, ".") {
		errs = append(errs, field.Invalid(field.NewPath("metadata", "name"), w.Name, "Temporal forbids '.' in a deployment name; use '-' instead"))
	}
	errs = append(errs, w.Spec.validatePods(spec)...)
	errs = append(errs, w.Spec.Rollout.validate(spec.Child("rollout"))...)
	errs = append(errs, w.Spec.Sunset.ScaledownDelay.validate(spec.Child("sunset", "scaledownDelay"))...)
	return append(errs, w.Spec.Sunset.DeleteDelay.validate(spec.Child("sunset", "deleteDelay"))...)
}

// GroupPath is where the named group's deployment settings are written, in whichever shape the spec has.
func (s *WorkerDeploymentSpec) GroupPath(group string) *field.Path {
	spec := field.NewPath("spec")
	for i := range s.WorkerGroups {
		if s.WorkerGroups[i].Name == group {
			return spec.Child("workerGroups").Index(i).Child("deployment")
		}
	}
	if s.Deployment != nil {
		return spec.Child("deployment")
	}
	return spec
}

func (s *WorkerDeploymentSpec) validatePods(spec *field.Path) field.ErrorList {
	groups := s.Groups()
	if len(groups) == 0 {
		return field.ErrorList{field.Required(spec.Child("template"), "set one of template, deployment and workerGroups")}
	}
	errs := metavalidation.ValidateLabels(s.DeploymentLabels, spec.Child("deploymentLabels"))
	for i, group := range s.WorkerGroups {
		errs = append(errs, metavalidation.ValidateLabels(group.DeploymentLabels, spec.Child("workerGroups").Index(i).Child("deploymentLabels"))...)
	}
	for _, group := range groups {
		containers := s.GroupPath(group.Name).Child("template", "spec", "containers")
		if len(group.Deployment.Template.Spec.Containers) == 0 {
			errs = append(errs, field.Required(containers, "a worker needs a container"))
		}
		for i, container := range group.Deployment.Template.Spec.Containers {
			if container.Image == "" {
				errs = append(errs, field.Required(containers.Index(i).Child("image"), "a container needs an image"))
			}
		}
	}
	return errs
}

func (r *Rollout) validate(path *field.Path) field.ErrorList {
	errs := append(r.RollbackWindow.validate(path.Child("rollbackWindow")), r.Gate.validate(path.Child("gate"))...)
	for i, step := range r.Steps {
		at := path.Child("steps").Index(i)
		if i > 0 && step.RampPercentage <= r.Steps[i-1].RampPercentage {
			errs = append(errs, field.Invalid(at.Child("rampPercentage"), step.RampPercentage, "must be higher than the step before"))
		}
		errs = append(errs, step.PauseDuration.validate(at.Child("pauseDuration"))...)
		errs = append(errs, step.Gate.validate(at.Child("gate"))...)
	}
	return errs
}

func (g *Gate) validate(path *field.Path) field.ErrorList {
	if g == nil {
		return nil
	}
	errs := g.Timeout.validate(path.Child("timeout"))
	if g.Timeout.Or(1) == 0 {
		errs = append(errs, field.Invalid(path.Child("timeout"), g.Timeout, "must be more than 0, or a gate of an unknown workflow type would never end"))
	}
	if g.Input != nil && g.InputFrom != nil {
		errs = append(errs, field.Forbidden(path.Child("input"), "set only one of input and inputFrom"))
	}
	return errs
}

func (d Duration) validate(path *field.Path) field.ErrorList {
	if err := d.Check(); err != nil {
		return field.ErrorList{field.Invalid(path, field.OmitValueType{}, err.Error())}
	}
	return nil
}
