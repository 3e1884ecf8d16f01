package transformers

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

// adoptGroups takes over what a config transformer returned.
func (r *render) adoptGroups(groups []v1alpha1.WorkerGroup) ([]v1alpha1.WorkerGroup, error) {
	groups = sortedCopy(groups)
	if names := groupNames(groups); !slices.Equal(names, r.groups) {
		return nil, fmt.Errorf("changed the worker groups from %q to %q; a transformer may not add, drop or rename them", r.groups, names)
	}
	return groups, nil
}

// adoptManifests takes over what a manifest transformer returned, and gives the
// objects that it added their place in the version.
func (r *render) adoptManifests(items []Manifest) ([]Manifest, error) {
	if len(items) > MaxObjects {
		return nil, fmt.Errorf("returned %d objects; a version may have at most %d", len(items), MaxObjects)
	}
	adopted := make([]Manifest, len(items))
	for i, m := range items {
		object, err := plainCopy(m.Object)
		if err != nil {
			return nil, fmt.Errorf("manifest %d: %w", i, err)
		}
		m.Object = object
		if _, known := r.scopes[m.Group]; !known && m.Group != "" {
			return nil, objectError(m, invalid("group", fmt.Sprintf("%q is not one of the worker groups %q", m.Group, r.groups)))
		}
		if m.Template == "" && !m.IsDeployment() {
			r.place(&m)
		}
		m.Group = cmp.Or(m.Group, r.groups[0])
		adopted[i] = m
	}
	sortManifests(adopted)
	return adopted, nil
}

// plainCopy goes by way of JSON. An in-process transformer may have stored an
// int, a struct or memory that it shares, none of which unstructured code can take.
func plainCopy(object *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	if object == nil {
		return nil, errors.New("has no object")
	}
	data, err := json.Marshal(object.Object)
	if err != nil {
		return nil, err
	}
	plain, err := decodeTree(data)
	if err != nil {
		return nil, err
	}
	if _, faults := readKind(plain); len(faults) > 0 {
		return nil, faults.ToAggregate()
	}
	// Typed objects bring these along.
	delete(plain, "status")
	dropNulls(plain["metadata"])
	return &unstructured.Unstructured{Object: plain}, nil
}

// place fills in what an added object left out. It labels the object too, since the labels transformer may have run already.
func (r *render) place(m *Manifest) {
	ensure(m.Object.Object, "metadata") // the setters fail silently on a null
	m.Object.SetName(r.version.ObjectName(cmp.Or(m.Object.GetName(), m.Object.GetKind()), m.Group))
	if m.Object.GetNamespace() == "" {
		m.Object.SetNamespace(r.version.Namespace)
	}
	if dig(m.Object.Object, "metadata", "labels")[v1alpha1.LabelBuildID] == nil {
		r.scopes[cmp.Or(m.Group, r.groups[0])].label(m.Object.Object)
	}
}

// sortManifests puts the Deployments first, and gives an order that no transformer's habits affect.
func sortManifests(manifests []Manifest) {
	slices.SortStableFunc(manifests, func(a, b Manifest) int {
		if a.IsDeployment() != b.IsDeployment() {
			if a.IsDeployment() {
				return -1
			}
			return 1
		}
		return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Object.GetKind(), b.Object.GetKind()), cmp.Compare(a.Object.GetName(), b.Object.GetName()))
	})
}

func sortedCopy(groups []v1alpha1.WorkerGroup) []v1alpha1.WorkerGroup {
	sorted := make([]v1alpha1.WorkerGroup, len(groups))
	for i := range groups {
		groups[i].DeepCopyInto(&sorted[i])
	}
	slices.SortFunc(sorted, func(a, b v1alpha1.WorkerGroup) int { return cmp.Compare(a.Name, b.Name) })
	return sorted
}

func groupNames(groups []v1alpha1.WorkerGroup) []string {
	names := make([]string, len(groups))
	for i := range groups {
		names[i] = groups[i].Name
	}
	return names
}
