package loop

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	"github.com/shiftwork-operator/shiftwork/internal/revision"
)

// apply makes the plan's changes in Kubernetes, and reports whether the resource has been let go.
// Each change stands alone: one that fails stops no other.
func (p *pass) apply(ctx context.Context) (released bool) {
	changes := p.out.Plan.Changes
	if i := slices.IndexFunc(changes, func(c detectors.Proposal) bool { return c.Change.Action() == detectors.ActionRelease }); i >= 0 {
		release, _ := changes[i].Change.(detectors.Release)
		return p.try(changes[i], func() error { return p.release(ctx, release.Orphan) })
	}
	for _, proposal := range changes {
		p.applyOne(ctx, proposal)
	}
	for _, stray := range p.strays {
		if err := p.attempt(keyOf(stray).String(), func() error { return p.delete(ctx, stray) }); failed(err) {
			p.trouble.Notice(v1alpha1.ConditionDegraded, v1alpha1.ReasonCleanupFailed, "%s has outlived its version, and cannot be deleted: %v.", keyOf(stray), err)
		}
	}
	return false
}

func (p *pass) applyOne(ctx context.Context, proposal detectors.Proposal) {
	v := p.versions[proposal.Change.Version()]
	switch proposal.Change.(type) {
	case detectors.Cut:
		p.cut(ctx, proposal)
		return
	case detectors.Adopt:
		if v != nil && !v.stored {
			p.try(proposal, func() error { return p.adopt(ctx, v) })
		}
		return
	}
	if v == nil || !v.stored {
		return
	}
	scale := func(group string, replicas int32) {
		if g := p.state.Version(v.id).Group(group); g != nil && g.Deployment != nil {
			p.try(proposal, func() error { return p.scale(ctx, v, group, replicas) })
		}
	}
	switch change := proposal.Change.(type) {
	case detectors.Render:
		if p.mend(ctx, v) {
			p.announce(proposal)
		}
	case detectors.Scale:
		scale(change.Group, change.Replicas)
	case detectors.ScaleToZero:
		scale(change.Group, 0)
	case detectors.Retire:
		p.try(proposal, func() error { return p.retire(ctx, v, change) })
	case detectors.Forget:
		p.try(proposal, func() error { return p.forget(ctx, v) })
	case detectors.Obey:
		p.try(proposal, func() error { return p.obey(ctx, v, change) })
	case detectors.MemoryChange:
		p.try(proposal, func() error { return p.remember(ctx, v, change) })
	}
}

// try makes one change, with back-off, and tells of how it went.
func (p *pass) try(proposal detectors.Proposal, write func() error) bool {
	err := p.attempt(changeKey(proposal.Change), write)
	switch {
	case err == nil:
		p.announce(proposal)
	case !failed(err):
	case proposal.Change.Action() == detectors.ActionRetire:
		p.trouble.Notice(v1alpha1.ConditionDegraded, v1alpha1.ReasonCleanupFailed, "%s cannot be retired: %v.", proposal.Change.Version(), err)
	default:
		p.applyFailed(err, "The change %s %s cannot be made", ChangeName(proposal.Change), proposal.Change.Version())
	}
	return err == nil
}

// ChangeName is the name of a change's type.
func ChangeName(change detectors.Change) string {
	return reflect.TypeOf(change).Name()
}

func changeKey(change detectors.Change) string {
	key := ChangeName(change) + " " + change.Version()
	switch change := change.(type) {
	case detectors.Scale:
		return key + change.Group
	case detectors.ScaleToZero:
		return key + change.Group
	case detectors.StartGate:
		return key + change.WorkflowID
	}
	return key
}

// announce records a change that was made. Bookkeeping makes no event.
func (p *pass) announce(proposal detectors.Proposal) {
	p.out.Applied = append(p.out.Applied, proposal)
	eventType := corev1.EventTypeNormal
	switch proposal.Change.(type) {
	case detectors.NotePeak, detectors.NoteStuck, detectors.Conclude, detectors.CreateRecord:
		return
	case detectors.Halt, detectors.NoteSetback, detectors.Render:
		eventType = corev1.EventTypeWarning
	}
	p.Cluster.Event(p.wd, eventType, ChangeName(proposal.Change), proposal.Sentence)
}

// remember writes to the revision as it was read, so a decision made on an old memory fails.
func (p *pass) remember(ctx context.Context, v *version, change detectors.MemoryChange) error {
	memory, object := v.memory, v.object.DeepCopy()
	change.Edit(&memory, p.now)
	if _, ok := change.(detectors.Revisit); ok {
		object.Revision = p.nextNumber()
	} else if reflect.DeepEqual(memory, v.memory) {
		return nil
	}
	if err := revision.SetMemory(object, memory); err != nil {
		return err
	}
	if err := p.update(ctx, object); err != nil {
		return err
	}
	v.object, v.memory = object, memory
	if change.Action() == detectors.ActionRetire {
		expire(&v.version.Pinned.Attempt) // each step of retirement has a count of its own
	}
	return nil
}

func (p *pass) obey(ctx context.Context, v *version, change detectors.Obey) error {
	// While the cache trails, removing the annotation conflicts, and the same request comes again.
	if seen := change.Request.Value + "@" + p.wd.ResourceVersion; change.Request.Stays() || p.memo.obeyed[change.Request.Verb] != seen {
		if err := p.remember(ctx, v, change); err != nil || change.Request.Stays() {
			return err
		}
		p.memo.obeyed[change.Request.Verb] = seen
	}
	return p.patchMetadata(ctx, func(wd *v1alpha1.WorkerDeployment) { delete(wd.Annotations, change.Request.Verb.Annotation()) })
}

// retire marks the version first, so that what it then deletes is not repaired.
func (p *pass) retire(ctx context.Context, v *version, change detectors.Retire) error {
	if err := p.remember(ctx, v, change); err != nil {
		return err
	}
	if !p.anyToDelete(v) {
		p.trouble.LookAgainAt(p.now.Add(finalizerPatience))
		return errWaiting
	}
	return p.deleteObjects(ctx, v)
}

func (p *pass) anyToDelete(v *version) bool {
	objects := v.objects()
	return len(objects) == 0 || slices.ContainsFunc(objects, func(o Object) bool { return o.GetDeletionTimestamp() == nil })
}

// objects lists a version's live objects, in the order to delete them.
func (v *version) objects() (objects []Object) {
	for _, object := range v.attached {
		objects = append(objects, object)
	}
	for _, d := range v.deployments {
		objects = append(objects, d)
	}
	return objects
}

func (p *pass) deleteObjects(ctx context.Context, v *version) error {
	for _, object := range v.objects() {
		if err := p.delete(ctx, object); err != nil {
			return fmt.Errorf("delete %s: %w", keyOf(object), err)
		}
	}
	return nil
}

func (p *pass) forget(ctx context.Context, v *version) error {
	var err error
	for _, object := range v.replaced {
		err = errors.Join(err, p.delete(ctx, object))
	}
	if err == nil && v.stored {
		// Even if the reply is lost, the revision must not be taken for one that someone else deleted.
		p.memo.versions[v.id] = &versionMemo{version: v.version, hadTraffic: v.hadTraffic, agreed: v.agreed, groups: v.groups}
		err = p.delete(ctx, v.object)
	}
	return err
}

// expire makes the next use of a reading ask again.
func expire(attempt *detectors.Attempt) {
	attempt.At = time.Time{}
}
