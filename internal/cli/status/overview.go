package status

import (
	"cmp"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/cli/kubectl"
	"github.com/shiftwork-operator/shiftwork/internal/revision"
)

// Phase sums a resource up in one word.
type Phase string

// The phases.
const (
	// Unobserved is a spec or a retry that the operator has yet to see.
	Unobserved  Phase = "Pending"
	Progressing Phase = "Progressing"
	// Failing may pass by itself; Stalled needs a person.
	Failing  Phase = "Failing"
	Stalled  Phase = "Stalled"
	Ready    Phase = "Ready"
	Deleting Phase = "Deleting"
)

// Overview is all that status says of one WorkerDeployment. It holds no clock reading, so equal reports mean no change.
type Overview struct {
	Namespace string            `json:"namespace"`
	Name      string            `json:"name"`
	Phase     Phase             `json:"phase"`
	Strategy  v1alpha1.Strategy `json:"strategy"`
	Notice
	// Notices are the conditions that say something beside the rollout.
	Notices  []Notice                 `json:"notices,omitempty"`
	Current  string                   `json:"current,omitempty"`
	Target   string                   `json:"target,omitempty"`
	Versions []Version                `json:"versions,omitempty"`
	Steps    []Step                   `json:"steps,omitempty"`
	Gates    []v1alpha1.WorkflowRun   `json:"gates,omitempty"`
	Analysis *v1alpha1.AnalysisStatus `json:"analysis,omitempty"`
	Manager  string                   `json:"manager,omitempty"`
}

// Version is one row of the report.
type Version struct {
	BuildID string                `json:"buildID"`
	State   v1alpha1.VersionState `json:"state"`
	// Percent is its share of new work.
	Percent  float32      `json:"percent"`
	CutAt    *metav1.Time `json:"cutAt,omitempty"`
	Groups   []Group      `json:"groups,omitempty"`
	Attached []Attached   `json:"attached,omitempty"`
}

// Group is the Pods of one of a version's Deployments.
type Group struct {
	Name       string `json:"name"`
	Deployment string `json:"deployment"`
	Ready      int32  `json:"ready"`
	Desired    int32  `json:"desired"`
}

// Attached is a resource that a template or a plugin gives a version.
type Attached struct {
	Kind  string `json:"kind"`
	Name  string `json:"name"`
	Error string `json:"error,omitempty"`
}

func newOverview(o *objects) Overview {
	wd, status := o.wd, &o.wd.Status
	r := Overview{
		Namespace: wd.Namespace, Name: wd.Name, Phase: phaseOf(wd), Strategy: wd.Spec.Rollout.Strategy,
		Current: kubectl.Current(wd), Target: status.TargetVersion.BuildID, Manager: status.ManagerIdentity,
	}
	r.Notice, r.Notices = noticesOf(wd, r.Phase)
	stored := kubectl.DecodeRevisions(o.revisions)
	r.Versions = o.versions(stored)
	if kubectl.Observed(wd) && r.Target != "" && r.Target != r.Current {
		r.Steps, r.Gates, r.Analysis = stepsOf(wd, stored.Memory(r.Target)), status.TargetVersion.TestWorkflows, status.TargetVersion.Analysis
	}
	return r
}

func phaseOf(wd *v1alpha1.WorkerDeployment) Phase {
	holds := func(condition string) bool { return meta.IsStatusConditionTrue(wd.Status.Conditions, condition) }
	retried, retrying := wd.Annotations[v1alpha1.VerbRetry.Annotation()]
	switch {
	case wd.DeletionTimestamp != nil:
		return Deleting
	case !kubectl.Observed(wd), holds(v1alpha1.ConditionStalled) && retrying && retried == wd.Status.TargetVersion.BuildID:
		return Unobserved
	case holds(v1alpha1.ConditionStalled):
		return Stalled
	case holds(v1alpha1.ConditionReady):
		return Ready
	case holds(v1alpha1.ConditionProgressing):
		return Progressing
	}
	return Failing
}

func (o *objects) versions(stored kubectl.Revisions) (versions []Version) {
	var ramped float32
	for _, v := range kubectl.Versions(&o.wd.Status) {
		version := Version{BuildID: v.BuildID, State: v.Status, Percent: ptr.Deref(v.RampPercentage, 0), Groups: o.groups(v.BuildID), Attached: o.copies(v.BuildID)}
		ramped += version.Percent
		if cut := stored.Find(v.BuildID); cut != nil {
			version.CutAt = &metav1.Time{Time: cut.CutAt.Truncate(time.Second)}
			if cut.Memory.AsleepSince.IsZero() {
				version.Attached = append(version.Attached, added(cut.Frozen)...)
			}
		}
		versions = append(versions, version)
	}
	if i := slices.IndexFunc(versions, func(v Version) bool { return v.BuildID == kubectl.Current(o.wd) }); i >= 0 {
		versions[i].Percent = 100 - ramped
	}
	return versions
}

func (o *objects) groups(buildID string) (groups []Group) {
	for _, d := range o.deployments {
		if d.Labels[v1alpha1.LabelBuildID] == buildID {
			groups = append(groups, Group{Name: v1alpha1.GroupOf(d.Labels), Deployment: d.Name, Ready: d.Status.AvailableReplicas, Desired: ptr.Deref(d.Spec.Replicas, 1)})
		}
	}
	slices.SortFunc(groups, func(a, b Group) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Deployment, b.Deployment))
	})
	return groups
}

// added lists the objects that plugins gave a version, which no template's status mentions.
func added(frozen *revision.Frozen) (attached []Attached) {
	for _, m := range frozen.Attached {
		if m.Template == "" {
			attached = append(attached, Attached{Kind: m.Object.GetKind(), Name: m.Object.GetName()})
		}
	}
	return attached
}

// pods adds up a version's groups.
func (v Version) pods() (ready, desired int32) {
	for _, g := range v.Groups {
		ready, desired = ready+g.Ready, desired+g.Desired
	}
	return ready, desired
}
