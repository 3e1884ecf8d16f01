package loop

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	"github.com/shiftwork-operator/shiftwork/internal/revision"
)

const (
	// longestInquiry bounds how old a reading can be and still count as fresh.
	longestInquiry = time.Minute
	// unlinkedPace is the Pace of a WorkerDeployment that has no link.
	unlinkedPace = time.Minute
)

// observe builds the State.
func (p *pass) observe(ctx context.Context, snapshot *Snapshot) error {
	// What was read for the last spec is not fresh for this one, however slow the errand that is under way.
	if p.memo.inquiry.IsZero() || p.memo.spec.generation != p.wd.Generation {
		p.memo.inquiry = p.now
	}
	p.readSpec()
	p.state = &detectors.State{
		Now:          p.now,
		Inquiry:      slices.MaxFunc([]time.Time{p.memo.inquiry, p.now.Add(-longestInquiry)}, time.Time.Compare),
		Pace:         unlinkedPace,
		Namespace:    p.wd.Namespace,
		Name:         p.wd.Name,
		Labels:       p.wd.Labels,
		Annotations:  p.wd.Annotations,
		Identity:     p.Identity,
		Spec:         p.memo.spec.normal,
		VersionLimit: p.memo.versionLimit,
	}
	if err := p.observeDeletion(ctx); err != nil {
		return err
	}
	if invalid := p.memo.spec.invalid; invalid != nil && p.state.Deleting == "" {
		p.fault(detectors.Stalled, detectors.ActionCut|detectors.ActionRise|detectors.ActionGate, v1alpha1.ReasonInvalidSpec, "%v. Running versions are still looked after.", invalid)
	}
	if err := p.connect(ctx); err != nil {
		return err
	}
	p.state.Routing = p.memo.routing
	if err := p.observeVersions(ctx, snapshot); err != nil {
		return err
	}
	p.resume()
	p.observeObjects(ctx)
	p.observeRush()
	return nil
}

func (p *pass) fault(severity detectors.Severity, blocks detectors.Action, reason, format string, args ...any) {
	p.state.Faults = append(p.state.Faults, detectors.Hold{Severity: severity, Blocks: blocks, Reason: reason, Message: fmt.Sprintf(format, args...)})
}

func (p *pass) readSpec() {
	if p.memo.spec.generation == p.wd.Generation {
		return
	}
	spec := specMemo{generation: p.wd.Generation, normal: detectors.SpecOf(&p.wd.Spec), groups: p.wd.Spec.Groups()}
	var identifyErr, hashErr error
	spec.identity, identifyErr = p.wd.Spec.Identify()
	if len(p.wd.Spec.Transformers) == 0 {
		spec.upstreamHash, hashErr = revision.UpstreamHash(spec.groups)
	}
	spec.invalid = errors.Join(identifyErr, hashErr)
	if errs := p.wd.Validate(); len(errs) > 0 {
		spec.invalid = errs.ToAggregate()
	}
	p.memo.spec = spec
}

func (p *pass) observeDeletion(ctx context.Context) error {
	if p.wd.DeletionTimestamp == nil {
		return nil
	}
	p.state.Deleting = cmp.Or(p.wd.Spec.DeletionPolicy, v1alpha1.DeletionDrain)
	if p.state.Deleting != v1alpha1.DeletionDrain || p.memo.errand != nil || p.memo.inquiry.Before(p.now) {
		return nil
	}
	// No worker can be kept in a namespace that is being deleted, so waiting would only hang it.
	namespace := &corev1.Namespace{Name: p.wd.Namespace}
	if err := p.Cluster.Get(ctx, namespace); err != nil {
		return fmt.Errorf("read namespace %s: %w", p.wd.Namespace, err)
	}
	if namespace.DeletionTimestamp != nil {
		p.state.Deleting = v1alpha1.DeletionForce
	}
	p.trouble.LookAgainAt(p.now.Add(time.Minute))
	return nil
}

func (p *pass) connect(ctx context.Context) error {
	options := p.wd.Spec.WorkerOptions
	connection, err := p.Cluster.Connection(ctx, p.wd.Namespace, options.ConnectionRef)
	if err != nil {
		return fmt.Errorf("read %s: %w", options.ConnectionRef, err)
	}
	if connection == nil {
		p.fault(detectors.Failing, detectors.ActionInformed, v1alpha1.ReasonConnectionNotFound,
			"%s does not exist. Create it, or mend spec.workerOptions.connectionRef.", options.ConnectionRef)
		return nil
	}
	if p.Connect == nil { // a preview
		p.connection = connection
		return nil
	}
	if p.state.Deleting != "" {
		ctx = Leaving(ctx)
	}
	link, err := p.Connect(ctx, p.key, *connection, options.TemporalNamespace)
	if refusal, ok := errors.AsType[*ConnectError](err); ok {
		p.fault(detectors.Failing, detectors.ActionInformed, refusal.Reason, "%s cannot be used: %v.", options.ConnectionRef, refusal.Err)
		p.trouble.LookAgainAt(p.now.Add(10 * time.Second))
		p.memo.routing.At = time.Time{}
		return nil
	} else if err != nil {
		return fmt.Errorf("connect through %s: %w", options.ConnectionRef, err)
	}

	p.connection, p.link, p.state.Pace = connection, link, link.Pace()
	if p.memo.address != "" && p.memo.address != connection.HostPort {
		p.memo.routing.Known, p.memo.routing.Attempt, p.memo.versionLimit = false, detectors.Attempt{}, 0
		p.memo.routing.Value.Exists = false // it may be another server
		p.memo.Close()
	}
	p.memo.address = connection.HostPort
	if p.memo.errand == nil {
		if buildID, at := link.Newcomer(); p.memo.versions[buildID] != nil {
			p.memo.registered(buildID, at)
		} else if buildID != "" {
			expire(&p.memo.routing.Attempt)
		}
		if link.Stale() {
			expire(&p.memo.routing.Attempt)
		}
	}
	for _, warning := range link.Warnings() {
		p.trouble.Notice(v1alpha1.ConditionDegraded, v1alpha1.ReasonAuthSecretInvalid, "%s", warning)
	}
	return nil
}

// liveTemplates leaves out templates that are being deleted, and sorts the rest.
func liveTemplates(templates []*v1alpha1.WorkerResourceTemplate) []*v1alpha1.WorkerResourceTemplate {
	live := slices.DeleteFunc(slices.Clone(templates), func(t *v1alpha1.WorkerResourceTemplate) bool { return t.DeletionTimestamp != nil })
	slices.SortFunc(live, func(a, b *v1alpha1.WorkerResourceTemplate) int { return cmp.Compare(a.Name, b.Name) })
	return live
}

func (p *pass) template(name string) *v1alpha1.WorkerResourceTemplate {
	if i := slices.IndexFunc(p.templates, func(t *v1alpha1.WorkerResourceTemplate) bool { return t.Name == name }); i >= 0 {
		return p.templates[i]
	}
	return nil
}
