package kubectl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/kube"
	"github.com/shiftwork-operator/shiftwork/detectors"
	"github.com/shiftwork-operator/shiftwork/internal/revision"
)

// Revision is one stored version.
type Revision struct {
	*revision.Frozen
	// Number rises each time that a version becomes the target.
	Number int64
	Memory detectors.Memory
}

// Revisions is a WorkerDeployment's stored versions.
type Revisions struct {
	// Items has each version once, the most recent target first.
	Items []Revision
	// Unreadable holds the faults of those that were left out.
	Unreadable error
}

// ListRevisions reads a WorkerDeployment's stored versions.
func ListRevisions(ctx context.Context, c client.Reader, key client.ObjectKey) (Revisions, error) {
	var list appsv1.ControllerRevisionList
	if err := c.List(ctx, &list, client.InNamespace(key.Namespace), client.MatchingLabels{v1alpha1.LabelDeploymentName: key.Name}); err != nil {
		return Revisions{}, fmt.Errorf("list the revisions of %s: %w", key.Name, err)
	}
	return DecodeRevisions(kube.Pointers(list.Items)), nil
}

// DecodeRevisions skips the objects that are not the operator's, and those that an edit in place has replaced.
func DecodeRevisions(objects []*appsv1.ControllerRevision) (r Revisions) {
	for _, object := range slices.SortedFunc(slices.Values(objects), func(a, b *appsv1.ControllerRevision) int {
		return cmp.Or(cmp.Compare(b.Revision, a.Revision), cmp.Compare(a.Name, b.Name))
	}) {
		if !revision.Is(object) || r.Find(object.Labels[v1alpha1.LabelBuildID]) != nil {
			continue
		}
		frozen, dataErr := revision.Decode(object)
		memory, memoryErr := revision.MemoryOf(object)
		if err := cmp.Or(dataErr, memoryErr); err != nil {
			r.Unreadable = errors.Join(r.Unreadable, err)
			continue
		}
		r.Items = append(r.Items, Revision{Frozen: frozen, Number: object.Revision, Memory: memory})
	}
	return r
}

// Find returns a version, or nil.
func (r Revisions) Find(buildID string) *Revision {
	if i := slices.IndexFunc(r.Items, func(item Revision) bool { return item.BuildID == buildID }); i >= 0 {
		return &r.Items[i]
	}
	return nil
}

// Memory is what the operator remembers of a version, or nothing for one that it has not cut.
func (r Revisions) Memory(buildID string) detectors.Memory {
	if found := r.Find(buildID); found != nil {
		return found.Memory
	}
	return detectors.Memory{}
}
