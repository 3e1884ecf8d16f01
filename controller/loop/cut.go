package loop

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/utils/ptr"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	"github.com/shiftwork-operator/shiftwork/internal/revision"
	"github.com/shiftwork-operator/shiftwork/internal/wiring"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

// cut freezes the spec. It fails closed: a version is never cut without a transformer that it needs.
func (p *pass) cut(ctx context.Context, proposal detectors.Proposal) {
	id := p.state.Target
	if proposal.Change.Version() != id || p.connection == nil || p.memo.spec.invalid != nil {
		return
	}
	last, inputs := p.memo.failedCut, renderInputs{shared: p.pipelineInputs()}
	if last == nil || last.inputs != inputs || p.retryDue(last) {
		frozen, err := p.freeze(ctx, id)
		if err == nil {
			p.memo.failedCut = nil
			p.try(proposal, func() error { return p.replace(ctx, frozen) })
			return
		}
		p.memo.failedCut = &rendering{inputs: inputs}
		p.fail(p.memo.failedCut, last, err)
	}
	err := p.memo.failedCut.err
	hold := detectors.Hold{Severity: detectors.Stalled, Reason: v1alpha1.ReasonTransformerFailed, Message: fmt.Sprintf("Version %s is not cut: %v.", id, err)}
	if transformers.IsRetryable(err) {
		hold.Severity = detectors.Failing
	}
	p.trouble.Holds = append(p.trouble.Holds, hold)
}

func (p *pass) freeze(ctx context.Context, id string) (revision.Frozen, error) {
	input := InputOf(p.wd, id, p.templates)
	output, err := p.Pipeline.Render(ctx, input)
	if err != nil {
		return revision.Frozen{}, err
	}
	p.warn(p.memo.version(id), output.Warnings)
	frozen := p.frozenNow(id)
	frozen.Fingerprint, frozen.Groups, frozen.Transformers = p.memo.spec.identity.Fingerprint, input.Groups, input.Requested
	frozen.Generations = map[string]int64{}
	for _, t := range p.templates {
		frozen.Generations[t.Name] = t.Generation
	}
	frozen.Deployments, frozen.Attached, err = split(output)
	return frozen, err
}

func (p *pass) frozenNow(id string) revision.Frozen {
	options := p.wd.Spec.WorkerOptions
	return revision.Frozen{
		BuildID: id, CutAt: p.now, TemporalNamespace: options.TemporalNamespace,
		Connection: new(options.ConnectionRef.Normal()), Wiring: *p.connection,
	}
}

// replace stores a cut. One in place keeps the Deployments that it updates, and begins its rollout afresh.
func (p *pass) replace(ctx context.Context, frozen revision.Frozen) error {
	var memory detectors.Memory
	if v := p.versions[frozen.BuildID]; v != nil {
		memory.Handled = v.memory.Handled
		// The spec may have returned to one of these, whose name is needed.
		for _, object := range v.replaced {
			if err := p.delete(ctx, object); err != nil {
				return err
			}
		}
		for group, d := range frozen.Deployments {
			if old := v.frozen.Deployments[group]; old != nil && old.Name != d.Name {
				d.Name, d.Spec.Selector, frozen.Attached = old.Name, old.Spec.Selector, nil
				d.Spec.Template.Labels = merged(d.Spec.Template.Labels, old.Spec.Selector.MatchLabels)
			}
		}
	}
	return p.store(ctx, p.nextNumber(), frozen, memory)
}

func (p *pass) nextNumber() (number int64) {
	for _, v := range p.versions {
		number = max(number, v.number())
	}
	return number + 1
}

func (p *pass) store(ctx context.Context, number int64, frozen revision.Frozen, memory detectors.Memory) error {
	object, err := revision.Encode(p.wd.Namespace, p.wd.Name, number, frozen, memory)
	if err != nil {
		return err
	}
	if err := p.create(ctx, object); !apierrors.IsAlreadyExists(err) {
		return err
	}
	// The cache is behind, or someone removed the labels that it selects by.
	live := &appsv1.ControllerRevision{Namespace: object.Namespace, Name: object.Name}
	if err := p.Cluster.Get(ctx, live); err != nil {
		return err
	}
	if _, remembers := live.Annotations[revision.MemoryAnnotation]; !remembers || !hasAll(live.Labels, object.Labels) {
		live.Labels, live.Annotations = merged(live.Labels, object.Labels), merged(object.Annotations, live.Annotations)
		if err := p.update(ctx, live); err != nil {
			return err
		}
	}
	p.found(live)
	return errRace
}

// adopt stores a revision for a version that has lost its own, or that
// temporal-worker-controller made. Its Deployments are frozen exactly as they run.
func (p *pass) adopt(ctx context.Context, v *version) error {
	if v.object != nil {
		return p.store(ctx, v.number(), *v.frozen, v.memory)
	}
	if p.connection == nil {
		return errWaiting // which Connection its Pods use cannot be told yet
	}
	frozen := p.frozenNow(v.id)
	frozen.Adopted, frozen.UpstreamHash, frozen.Deployments = true, v.upstreamHash(), map[string]*appsv1.Deployment{}
	for _, name := range v.liveGroups() {
		live := v.deployment(name)
		last, _ := stampOf(live)
		if frozen.Fingerprint = last.Fingerprint; last.Fingerprint != "" {
			frozen.UpstreamHash = ""
		}
		if !wiring.Uses(&live.Spec.Template.Spec, *p.connection) {
			frozen.Connection = nil
		}
		d := asFrozen(live)
		group := p.liveGroup(v1alpha1.WorkerGroup{Name: name, Deployment: v1alpha1.DeploymentSpec{Replicas: live.Spec.Replicas}})
		group.Deployment.Template, d.Spec.Replicas = d.Spec.Template, group.Deployment.Replicas
		frozen.Groups, frozen.Deployments[name] = append(frozen.Groups, group), d
	}
	if frozen.Fingerprint == p.memo.spec.identity.Fingerprint {
		frozen.Transformers = p.wd.Spec.Transformers
	}
	return p.store(ctx, p.adoptedNumber(v), frozen, detectors.Memory{AsleepSince: p.foundAsleep(v)})
}

// foundAsleep is when an unused version that has no Pods was scaled down, or
// zero for any other. Without it the version would get Pods only to lose them
// again, and its deleteDelay would start over.
func (p *pass) foundAsleep(v *version) time.Time {
	routing, state := p.state.Routing.Value, v.version.State
	unused := state == v1alpha1.VersionDrained || state == v1alpha1.VersionInactive || state == v1alpha1.VersionNotRegistered && routing.Exists
	hasPods := slices.ContainsFunc(v.deployments, func(d *appsv1.Deployment) bool { return ptr.Deref(d.Spec.Replicas, 1) > 0 })
	if !unused || hasPods || v.id == p.state.Target {
		return time.Time{}
	}
	if record := routing.Record(v.id); record != nil && !record.DrainedAt.IsZero() {
		if due := record.DrainedAt.Add(p.state.Spec.ScaledownDelay); due.Before(p.now) {
			return due
		}
	}
	return p.now
}

// adoptedNumber ranks versions that are adopted together by age, with the target last.
func (p *pass) adoptedNumber(v *version) int64 {
	number := p.nextNumber()
	for _, other := range p.versions {
		if other.object == nil && other != v && other.id != p.state.Target &&
			(v.id == p.state.Target || other.deployments[0].CreationTimestamp.Before(&v.deployments[0].CreationTimestamp)) {
			number++
		}
	}
	return number
}

// asFrozen keeps of a live Deployment what it would be created again with.
func asFrozen(live *appsv1.Deployment) *appsv1.Deployment {
	d := &appsv1.Deployment{Name: live.Name, Labels: live.Labels, Annotations: map[string]string{}, Spec: *live.Spec.DeepCopy()}
	for key, value := range live.Annotations {
		if key != stampAnnotation && !strings.Contains(key, "kubernetes.io/") {
			d.Annotations[key] = value
		}
	}
	delete(d.Spec.Template.Annotations, restartAnnotation)
	return d
}
