package diff

import (
	"context"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/types"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
	"github.com/shiftwork-operator/shiftwork/detectors"
	"github.com/shiftwork-operator/shiftwork/internal/cli/changes"
	"github.com/shiftwork-operator/shiftwork/internal/cli/kubectl"
	"github.com/shiftwork-operator/shiftwork/internal/cli/pipeline"
)

// Effect is what a change means for a WorkerDeployment's versions.
type Effect string

// The effects.
const (
	NoNewVersion   Effect = "NoNewVersion"
	NewVersion     Effect = "NewVersion"
	EarlierVersion Effect = "EarlierVersion"
	UpdateInPlace  Effect = "UpdateInPlace"
)

// Rollout is what the operator would do about a change.
type Rollout struct {
	Effect Effect `json:"effect"`
	// From and To are the target's Build ID before and after.
	From string `json:"from,omitempty"`
	To   string `json:"to,omitempty"`
	// Causes are the fields that make another version of it.
	Causes []changes.Field `json:"causes,omitempty"`
	// Changes are the operator's next ones, less those that it would make anyway.
	Changes []Change `json:"changes,omitempty"`
	// Obstacles are the faults and doubts that status would then show.
	Obstacles []Obstacle `json:"obstacles,omitempty"`
}

// Change is one detector's proposal.
type Change struct {
	Detector string `json:"detector"`
	Type     string `json:"type"`
	Message  string `json:"message"`
	// Held says that something blocks it for now.
	Held bool `json:"held,omitempty"`
}

// Obstacle is a condition's reason and message.
type Obstacle struct {
	Reason  string `json:"reason"`
	Message string `json:"message"`
}

// pass is the operator's view of one resource, and its plan.
type pass struct {
	*loop.Snapshot
	state *detectors.State
	plan  detectors.Plan
}

// previewer runs the operator's pass on the cluster as it is, and as the files would leave it.
type previewer struct {
	before, after *cluster
	pipeline      *pipeline.Pipeline
	now           time.Time
}

func (p *previewer) pass(ctx context.Context, c *cluster, key types.NamespacedName) (result pass, err error) {
	result.state = &detectors.State{}
	if result.Snapshot, err = c.Snapshot(ctx, key); err != nil || result.WorkerDeployment == nil {
		return result, err
	}
	l := &loop.Loop{Cluster: c, Detectors: detectors.Builtin(), Pipeline: &p.pipeline.Pipeline, Now: func() time.Time { return p.now }}
	result.state, result.plan, err = l.Preview(ctx, key)
	return result, err
}

// rollout is nil for a WorkerDeployment that is in neither the cluster nor the files.
func (p *previewer) rollout(ctx context.Context, key types.NamespacedName) (*Rollout, error) {
	before, err := p.pass(ctx, p.before, key)
	if err != nil {
		return nil, err
	}
	after, err := p.pass(ctx, p.after, key)
	if err != nil || after.WorkerDeployment == nil {
		return nil, err
	}
	r := &Rollout{Effect: effectOf(before, after), From: before.state.Target, To: after.state.Target, Obstacles: p.obstacles(before, after)}
	routine := changesOf(before.plan)
	r.Changes = slices.DeleteFunc(changesOf(after.plan), func(c Change) bool { return slices.Contains(routine, c) })
	if r.Effect != NoNewVersion && before.WorkerDeployment != nil {
		r.Causes, err = causes(before, &after.WorkerDeployment.Spec)
	}
	return r, err
}

func effectOf(before, after pass) Effect {
	switch target := after.state.Version(after.state.Target); {
	case target != nil && target.Superseded:
		return UpdateInPlace
	case after.state.Target == before.state.Target:
		return NoNewVersion
	case target != nil:
		return EarlierVersion
	}
	return NewVersion
}

// causes compares a spec with what the present target was cut from. The live spec stands
// in for a target that is not cut yet, and for an adopted one, whose stored Pods are as rendered.
func causes(before pass, spec *v1alpha1.WorkerDeploymentSpec) ([]changes.Field, error) {
	live := &before.WorkerDeployment.Spec
	from := changes.PodsIn(live)
	if stored := kubectl.DecodeRevisions(before.Revisions).Find(before.state.Target); stored != nil && !stored.Adopted {
		from = changes.PodsOf(stored.Frozen)
	}
	fields, err := changes.InPods(from, changes.PodsIn(spec), spec)
	if err != nil {
		return nil, err
	}
	options := func(spec *v1alpha1.WorkerDeploymentSpec) v1alpha1.WorkerOptions {
		return v1alpha1.WorkerOptions{UnsafeCustomBuildID: spec.WorkerOptions.UnsafeCustomBuildID}
	}
	custom, err := changes.Between("spec.workerOptions", options(live), options(spec))
	return append(fields, custom...), err
}

// changesOf leaves out a rise that is held: status does not tell whether a rollback would skip the steps.
func changesOf(plan detectors.Plan) (all []Change) {
	ready := len(plan.Changes) + len(plan.Postponed)
	for i, proposal := range slices.Concat(plan.Changes, plan.Postponed, plan.Held) {
		if i >= ready && proposal.Change.Action()&detectors.ActionRise != 0 {
			continue
		}
		all = append(all, Change{Detector: proposal.Detector, Type: loop.ChangeName(proposal.Change), Message: proposal.Sentence, Held: i >= ready})
	}
	return all
}

func (p *previewer) obstacles(before, after pass) (obstacles []Obstacle) {
	for _, hold := range after.plan.Holds {
		if hold.Severity != detectors.Waiting {
			obstacles = append(obstacles, Obstacle{hold.Reason, hold.Message})
		}
	}
	for _, notice := range after.plan.Notices {
		switch {
		case notice.Type == v1alpha1.ConditionManagedElsewhere: // the operator's own identity is only in its message
			if held := meta.FindStatusCondition(after.WorkerDeployment.Status.Conditions, notice.Type); held != nil {
				obstacles = append(obstacles, Obstacle{notice.Type, held.Message})
			}
		case notice.Type == v1alpha1.ConditionPipelineOutdated && !p.pipeline.Configured: // the operator may have plugins that this lacks
		case !slices.Contains(before.plan.Notices, notice):
			obstacles = append(obstacles, Obstacle{notice.Type, notice.Message})
		}
	}
	return obstacles
}
