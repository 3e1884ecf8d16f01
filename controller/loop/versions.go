package loop

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	"github.com/shiftwork-operator/shiftwork/internal/revision"
)

// version is the objects behind one of the State's versions.
type version struct {
	*versionMemo
	id string
	// stored says that the revision is in the cluster, and not only remembered.
	stored bool
	// replaced are its earlier revisions, from edits in place.
	replaced    []*appsv1.ControllerRevision
	deployments []*appsv1.Deployment
	attached    []*unstructured.Unstructured
	// bystanders carry its labels and are someone else's, such as the HPA that KEDA makes.
	bystanders []*unstructured.Unstructured
	// wiring is its connection as it is now, or nil when that cannot be trusted.
	wiring *v1alpha1.ConnectionSpec

	fixes []fix
	// copies is how each of its attached objects stands.
	copies []*attachment
}

func (v *version) number() int64 {
	if v.object == nil {
		return 0
	}
	return v.object.Revision
}

func (v *version) deployment(group string) *appsv1.Deployment {
	for _, d := range v.deployments {
		if v.frozen == nil && v1alpha1.GroupOf(d.Labels) == group || v.frozen != nil && v.frozen.Deployments[group].Name == d.Name {
			return d
		}
	}
	return nil
}

func (p *pass) version(buildID string) *version {
	if p.versions[buildID] == nil {
		p.versions[buildID] = &version{versionMemo: p.memo.version(buildID), id: buildID}
	}
	return p.versions[buildID]
}

// observeVersions finds the versions and the target, with all but their drift.
func (p *pass) observeVersions(ctx context.Context, snapshot *Snapshot) error {
	p.versions = map[string]*version{}
	unreadable := p.readRevisions(recent(ctx, p, snapshot.Revisions))
	for id, remembered := range p.memo.versions {
		if remembered.object != nil && !unreadable[id] {
			p.version(id) // someone may have deleted its revision
		}
	}
	for _, d := range recent(ctx, p, snapshot.Deployments) {
		id := d.Labels[v1alpha1.LabelBuildID]
		known := p.versions[id]
		if id != "" && !unreadable[id] && (known != nil && known.unchanged(d) || p.owns(d)) && (d.DeletionTimestamp == nil || known != nil) {
			p.version(id).deployments = append(p.version(id).deployments, d)
		}
	}
	maps.DeleteFunc(p.memo.versions, func(id string, _ *versionMemo) bool {
		return p.versions[id] == nil && id != p.memo.spec.identity.BuildID
	})

	ordered := slices.SortedFunc(maps.Values(p.versions), func(a, b *version) int {
		return cmp.Or(cmp.Compare(b.number(), a.number()), cmp.Compare(a.id, b.id))
	})
	p.state.Target = p.target(ordered)
	for _, v := range ordered {
		v.believe(p.state.Routing.Value, v.id == p.state.Target, p.now)
		seen, err := p.describeVersion(ctx, v)
		if err != nil {
			return err
		}
		p.state.Versions = append(p.state.Versions, seen)
	}
	return nil
}

// readRevisions keeps each version's latest revision. A version with one that
// cannot be used is left entirely alone.
func (p *pass) readRevisions(objects []*appsv1.ControllerRevision) (unreadable map[string]bool) {
	unreadable = map[string]bool{}
	for _, object := range slices.SortedFunc(slices.Values(objects), func(a, b *appsv1.ControllerRevision) int {
		return cmp.Or(cmp.Compare(b.Revision, a.Revision), cmp.Compare(a.Name, b.Name))
	}) {
		id := object.Labels[v1alpha1.LabelBuildID]
		if !revision.Is(object) || unreadable[id] {
			continue
		}
		if v := p.version(id); v.stored {
			v.replaced = append(v.replaced, object)
		} else if err := p.decode(v, object); err != nil {
			unreadable[id] = true
			delete(p.versions, id)
			p.fault(detectors.Stalled, detectors.ActionCut|detectors.ActionRouting, v1alpha1.ReasonRevisionUnreadable, "Version %s is left alone, and nothing is rolled out: %v.", id, err)
		}
	}
	return unreadable
}

func (p *pass) decode(v *version, object *appsv1.ControllerRevision) error {
	v.stored = true
	sameObject := v.object != nil && v.object.UID == object.UID
	if sameObject && v.object.ResourceVersion == object.ResourceVersion {
		return nil
	}
	memory, err := revision.MemoryOf(object)
	if err != nil {
		return err
	}
	if !sameObject {
		frozen, err := revision.Decode(object)
		if err != nil {
			return err
		}
		if frozen.TemporalNamespace != p.wd.Spec.WorkerOptions.TemporalNamespace {
			return fmt.Errorf("its workers use Temporal namespace %q; create this resource again with that temporalNamespace, or under another name", frozen.TemporalNamespace)
		}
		v.frozen = frozen
	}
	v.object, v.memory = object, memory
	return nil
}

// target is the Build ID that the spec asks for. An adopted version keeps the
// Build ID that it was given, and an invalid spec changes nothing.
func (p *pass) target(ordered []*version) string {
	spec := p.memo.spec
	switch {
	case p.state.Deleting != "", spec.invalid != nil && len(ordered) == 0:
		return ""
	case spec.invalid != nil:
		return ordered[0].id
	case p.wd.Spec.WorkerOptions.UnsafeCustomBuildID != "" || p.versions[spec.identity.BuildID] != nil:
		return spec.identity.BuildID
	}
	target := spec.identity.BuildID
	for _, v := range slices.Backward(ordered) {
		if spec.upstreamHash != "" && v.upstreamHash() == spec.upstreamHash {
			if target = v.id; target == p.wd.Status.TargetVersion.BuildID {
				break
			}
		}
	}
	return target
}

func (v *version) upstreamHash() (joined string) {
	if v.frozen != nil {
		return v.frozen.UpstreamHash
	}
	for _, group := range v.liveGroups() {
		joined += v.deployment(group).Spec.Template.Annotations[revision.UpstreamHashAnnotation]
	}
	return joined
}

func (v *version) liveGroups() (names []string) {
	for _, d := range v.deployments {
		names = append(names, v1alpha1.GroupOf(d.Labels))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (p *pass) describeVersion(ctx context.Context, v *version) (detectors.Version, error) {
	seen := v.version
	if !v.stored {
		for _, name := range v.liveGroups() {
			seen.Groups = append(seen.Groups, detectors.Group{Name: name})
		}
		return seen, nil
	}
	frozen, spec := v.frozen, p.memo.spec
	seen.Revision, seen.CutAt, seen.Memory = frozen.CutAt.UTC().Format(time.RFC3339Nano), frozen.CutAt, v.memory
	seen.Superseded = v.id == p.state.Target && spec.invalid == nil &&
		(frozen.Fingerprint != "" && frozen.Fingerprint != spec.identity.Fingerprint || frozen.UpstreamHash != "" && frozen.UpstreamHash != spec.upstreamHash)
	for _, input := range frozen.Groups {
		live := p.liveGroup(input)
		group := detectors.Group{Name: input.Name, Replicas: edited(frozen.Deployments[input.Name].Spec.Replicas, input.Deployment.Replicas, live.Deployment.Replicas)}
		if live.DrainingDeployment != nil {
			group.DrainingReplicas = live.DrainingDeployment.Replicas
		}
		if d := v.deployment(input.Name); d != nil && d.DeletionTimestamp == nil {
			group.Deployment = describeDeployment(d, v.group(input.Name).replacedAt, p.now)
		}
		v.group(input.Name).follow(&group, p.state.Routing.Value.Ramping(v.id), p.now)
		seen.Groups = append(seen.Groups, group)
	}
	if err := p.findWiring(ctx, v); err != nil {
		return seen, err
	}
	if frozen.Connection != nil && v.wiring != nil && p.connection != nil && v.wiring.HostPort != p.connection.HostPort {
		seen.Elsewhere = frozen.Connection.String()
	}
	if wanted := p.wd.Spec.WorkerOptions.ConnectionRef; v.id == p.state.Target && frozen.Connection != nil && frozen.Connection.Normal() != wanted.Normal() {
		p.trouble.Notice(v1alpha1.ConditionDegraded, v1alpha1.ReasonConnectionDiffers, "The workers of %s still use %s, which it was cut with. To move them to %s, push a build or run: kubectl shiftwork restart %s -n %s",
			v.id, frozen.Connection, wanted, p.wd.Name, p.wd.Namespace)
	}
	return seen, nil
}

// liveGroup is the spec's group of the same name, whose settings other than Pods reach every version.
func (p *pass) liveGroup(stored v1alpha1.WorkerGroup) v1alpha1.WorkerGroup {
	if p.memo.spec.invalid == nil {
		for _, group := range p.memo.spec.groups {
			if group.Name == stored.Name {
				return group
			}
		}
	}
	return stored
}

func (p *pass) findWiring(ctx context.Context, v *version) (err error) {
	switch ref := v.frozen.Connection; {
	case ref == nil:
		v.wiring = &v.frozen.Wiring
	case ref.Normal() == p.wd.Spec.WorkerOptions.ConnectionRef.Normal():
		v.wiring = p.connection
	default:
		if v.wiring, err = p.Cluster.Connection(ctx, p.wd.Namespace, *ref); err != nil {
			return fmt.Errorf("read %s: %w", ref, err)
		}
	}
	return nil
}

// describeDeployment allows for a status that trails the spec. ReplacedAt is the generation at which the operator changed its Pods.
func describeDeployment(d *appsv1.Deployment, replacedAt int64, now time.Time) *detectors.Deployment {
	seen := &detectors.Deployment{Name: d.Name, Replicas: 1, Since: d.CreationTimestamp.Time}
	if d.Spec.Replicas != nil {
		seen.Replicas = *d.Spec.Replicas
	}
	seen.Ready = min(d.Status.AvailableReplicas, seen.Replicas)
	seen.Updating = d.Status.UpdatedReplicas < d.Status.Replicas || d.Status.ObservedGeneration < replacedAt
	for _, c := range d.Status.Conditions {
		switch {
		case c.Type == appsv1.DeploymentAvailable:
			seen.Available, seen.Since = c.Status == corev1.ConditionTrue, c.LastTransitionTime.Time
		case c.Type == appsv1.DeploymentReplicaFailure && c.Status == corev1.ConditionTrue:
			seen.Failure = "its Pods cannot be created: " + podName.ReplaceAllString(c.Message, "")
		}
	}
	if seen.Ready == 0 && seen.Available && d.Status.ObservedGeneration < d.Generation {
		seen.Available, seen.Since = false, now // it has just been scaled up from zero
	}
	return seen
}
