package v1alpha1

import (
	"cmp"
	"maps"
	"slices"

	kjson "sigs.k8s.io/json"
)

// Groups returns the spec's Pod shapes in their one normal form: worker groups
// sorted by name, with the spec's shared settings folded in. The result shares
// memory with the spec.
func (s *WorkerDeploymentSpec) Groups() []WorkerGroup {
	groups := slices.Clone(s.WorkerGroups)
	switch {
	case s.Deployment != nil:
		groups = []WorkerGroup{{Name: DefaultGroup, Deployment: *s.Deployment}}
	case s.Template != nil:
		groups = []WorkerGroup{{Name: DefaultGroup, Deployment: DeploymentSpec{
			Replicas:                s.Replicas,
			Template:                *s.Template,
			MinReadySeconds:         s.MinReadySeconds,
			ProgressDeadlineSeconds: s.ProgressDeadlineSeconds,
		}}}
	}
	for i := range groups {
		group := &groups[i]
		group.DrainingDeployment = cmp.Or(group.DrainingDeployment, s.DrainingDeployment)
		if len(s.DeploymentLabels) > 0 {
			labels := maps.Clone(s.DeploymentLabels)
			maps.Copy(labels, group.DeploymentLabels)
			group.DeploymentLabels = labels
		}
	}
	slices.SortFunc(groups, func(a, b WorkerGroup) int { return cmp.Compare(a.Name, b.Name) })
	return groups
}

// UnmarshalJSON keeps going when the Pod shapes do not decode. The schema lets
// some such values through (a quantity of 1e1.5), and one failed item would
// fail the list of every WorkerDeployment in the cluster.
func (s *WorkerDeploymentSpec) UnmarshalJSON(data []byte) error {
	type plain WorkerDeploymentSpec
	*s = WorkerDeploymentSpec{}
	err := kjson.UnmarshalCaseSensitivePreserveInts(data, (*plain)(s))
	if err == nil {
		return nil
	}
	var rest struct {
		Rollout        Rollout        `json:"rollout"`
		Sunset         Sunset         `json:"sunset"`
		WorkerOptions  WorkerOptions  `json:"workerOptions"`
		DeletionPolicy DeletionPolicy `json:"deletionPolicy"`
	}
	if kjson.UnmarshalCaseSensitivePreserveInts(data, &rest) != nil {
		return err
	}
	*s = WorkerDeploymentSpec{
		Rollout: rest.Rollout, Sunset: rest.Sunset, WorkerOptions: rest.WorkerOptions,
		DeletionPolicy: rest.DeletionPolicy, Undecodable: err.Error(),
	}
	return nil
}
