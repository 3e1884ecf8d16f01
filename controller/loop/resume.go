package loop

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
)

// resume spares Temporal a Describe from every resource when the operator starts. One
// that is at rest keeps to its pace, if its link can check the routing that status shows.
// The routing stays unknown meanwhile, so nothing is cut, routed or retired on it.
func (p *pass) resume() {
	m := p.memo
	if p.link == nil || m.routing.Known || m.routing.Problem != "" {
		return
	}
	switch {
	case !p.atRest():
		expire(&m.routing.Attempt)
	case !m.resumeTried && p.link.Resume(m.routing.Value.Current):
		m.routing.At, p.state.Pace = p.now, p.link.Pace()
	}
	m.resumeTried, p.state.Routing = true, m.routing
}

// atRest reports whether status shows a finished rollout of this spec, with no sunset under way.
func (p *pass) atRest() bool {
	s, status := p.state, &p.wd.Status
	busy := func(v detectors.Version) bool {
		return v.Revision == "" || !v.Memory.AsleepSince.IsZero() || (v.BuildID != s.Target && v.State != v1alpha1.VersionDraining)
	}
	return status.ObservedGeneration == p.wd.Generation &&
		meta.IsStatusConditionTrue(status.Conditions, v1alpha1.ConditionReady) && !meta.IsStatusConditionTrue(status.Conditions, v1alpha1.ConditionDegraded) &&
		s.Version(s.Target) != nil && s.Target == s.Routing.Value.Current && s.Routing.Value.Ramp == nil && !s.ForeignManager() &&
		!slices.ContainsFunc(s.Versions, busy)
}
