package detectors

import (
	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

// detectNewVersion gives the spec, and every running Deployment, a stored revision.
func detectNewVersion(s *State) (r Result) {
	for i := range s.Versions {
		if v := &s.Versions[i]; v.Revision == "" {
			r.Propose(Adopt{v.BuildID}, "Adopted the running Deployments of %s.", v.BuildID)
			r.Hold(ActionCut|ActionRouting|ActionRetire, v1alpha1.ReasonWaitingForPollers, "Adopting the Deployments of %s.", v.BuildID)
		}
	}
	if s.Target == "" {
		return r
	}
	switch v := s.Version(s.Target); {
	case v == nil:
		r.Propose(Cut{s.Target}, "Cut version %s, since the spec has new Pods.", s.Target)
	case v.Revision == "":
		return r
	case v.Superseded:
		r.Propose(Cut{s.Target}, "Updated version %s in place, since its Pods changed under the same unsafeCustomBuildID.", s.Target)
	case v != &s.Versions[0]:
		r.Propose(Revisit{s.Target}, "The spec has returned to version %s.", s.Target)
	default:
		if v.Outdated != "" {
			r.Notice(v1alpha1.ConditionPipelineOutdated, v1alpha1.ReasonRenderDiffers,
				"Today's transformers would give %s other Pods (%s). Its Pods stay as they are; the next version picks this up, or run: kubectl shiftwork restart %s",
				v.BuildID, v.Outdated, s.kubectlArgs())
		}
		return r
	}
	r.Hold(ActionRise|ActionGate, v1alpha1.ReasonWaitingForPollers, "Preparing version %s.", s.Target)
	return r
}

// kubectlArgs names the resource in a command that a message suggests.
func (s *State) kubectlArgs() string {
	return s.Name + " -n " + s.Namespace
}
