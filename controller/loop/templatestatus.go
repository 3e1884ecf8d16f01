package loop

import (
	"context"
	"errors"
	"fmt"

	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

// templateVerdict is a template's Ready condition and its copies.
type templateVerdict struct {
	reason, message string
	copies          []v1alpha1.TemplateCopyStatus
}

// reportTemplates writes each template's status, and shows on the WorkerDeployment what is wrong with its attached objects.
func (p *pass) reportTemplates(ctx context.Context) (err error) {
	for _, t := range p.templates {
		verdict := p.judge(t)
		if verdict.reason != v1alpha1.ReasonAllVersionsApplied {
			p.trouble.Notice(v1alpha1.ConditionDegraded, v1alpha1.ReasonApplyFailed, "WorkerResourceTemplate %s is not applied: %s", t.Name, verdict.message)
		}
		err = errors.Join(err, p.setTemplateStatus(ctx, t, verdict))
	}
	for _, v := range p.rendered() {
		if v.rendering.err != nil {
			p.trouble.Notices = append([]detectors.Notice{{
				Type: v1alpha1.ConditionDegraded, Reason: v1alpha1.ReasonTransformerFailed,
				Message: fmt.Sprintf("Attached resources stay as they are, since they cannot be rendered: %v.", v.rendering.err),
			}}, p.trouble.Notices...)
		}
		for _, c := range v.copies {
			if c.template == "" && c.err != nil {
				p.trouble.Notice(v1alpha1.ConditionDegraded, v1alpha1.ReasonApplyFailed, "%s, which a transformer added, is not applied: %v.", c.name, c.err)
			}
		}
	}
	return err
}

// rendered lists, in the State's order, the versions that this pass rendered.
func (p *pass) rendered() (versions []*version) {
	for i := range p.state.Versions {
		if v := p.versions[p.state.Versions[i].BuildID]; v.stored {
			versions = append(versions, v)
		}
	}
	return versions
}

func (p *pass) judge(t *v1alpha1.WorkerResourceTemplate) templateVerdict {
	verdict := templateVerdict{reason: v1alpha1.ReasonAllVersionsApplied, message: "Every running version has its copy."}
	fail := func(reason string, err error) {
		if verdict.reason == v1alpha1.ReasonAllVersionsApplied {
			verdict.reason, verdict.message = reason, err.Error()+"."
		}
	}
	versions := p.rendered()
	if len(versions) == 0 {
		if errs := p.Pipeline.CheckTemplate(t); len(errs) > 0 {
			fail(v1alpha1.ReasonInvalidSpec, errs.ToAggregate())
		}
	}
	for _, v := range versions {
		if err := v.rendering.refused[t.Name]; err != nil {
			fail(v1alpha1.ReasonInvalidSpec, err)
		} else if err, ok := errors.AsType[*transformers.Error](v.rendering.err); ok {
			fail(v1alpha1.ReasonApplyFailed, err)
		}
		for _, c := range v.copies {
			if c.template != t.Name {
				continue
			}
			status := v1alpha1.TemplateCopyStatus{BuildID: v.id, ResourceName: c.name}
			if c.err != nil {
				status.ApplyError = c.err.Error()
				fail(v1alpha1.ReasonApplyFailed, fmt.Errorf("%s: %w", c.name, c.err))
			} else if v.rendering.err == nil {
				status.LastAppliedGeneration = t.Generation
			}
			verdict.copies = append(verdict.copies, status)
		}
	}
	return verdict
}

func (p *pass) reportAbandonedTemplates(ctx context.Context) (err error) {
	for _, t := range p.templates {
		verdict := templateVerdict{
			reason:  v1alpha1.ReasonWorkerDeploymentNotFound,
			message: fmt.Sprintf("WorkerDeployment %s does not exist in this namespace.", p.key.Name),
		}
		if errs := p.Pipeline.CheckTemplate(t); len(errs) > 0 {
			verdict = templateVerdict{reason: v1alpha1.ReasonInvalidSpec, message: errs.ToAggregate().Error() + "."}
		}
		err = errors.Join(err, p.setTemplateStatus(ctx, t, verdict))
	}
	return err
}

func (p *pass) setTemplateStatus(ctx context.Context, t *v1alpha1.WorkerResourceTemplate, verdict templateVerdict) error {
	c := &conditionSet{p: p, generation: t.Generation, last: t.Status.Conditions}
	c.set(v1alpha1.ConditionReady, verdict.reason == v1alpha1.ReasonAllVersionsApplied, verdict.reason, verdict.message)
	if verdict.reason == v1alpha1.ReasonInvalidSpec {
		c.set(v1alpha1.ConditionStalled, true, verdict.reason, verdict.message)
	}
	before := make(map[string]v1alpha1.TemplateCopyStatus, len(t.Status.Versions))
	for _, last := range t.Status.Versions {
		before[last.ResourceName] = last
	}
	for i := range verdict.copies {
		status := &verdict.copies[i]
		status.LastTransitionTime = *statusTime(p.now)
		last, ok := before[status.ResourceName]
		if !ok {
			continue
		}
		status.LastAppliedGeneration = max(status.LastAppliedGeneration, last.LastAppliedGeneration)
		if last.ApplyError == status.ApplyError && last.LastAppliedGeneration == status.LastAppliedGeneration {
			status.LastTransitionTime = last.LastTransitionTime
		}
	}
	status := v1alpha1.WorkerResourceTemplateStatus{ObservedGeneration: t.Generation, WorkerDeployment: p.key.Name, Conditions: c.next, Versions: verdict.copies}
	if equality.Semantic.DeepEqual(status, t.Status) {
		return nil
	}
	next := t.DeepCopy()
	next.Status = status
	return p.setStatus(ctx, next)
}
