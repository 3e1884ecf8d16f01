package detectors

import (
	"cmp"
	"time"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

// unavailableFor is how long a Deployment with some ready Pods may be unavailable
// before Ready says so. An autoscaled one is whenever it waits for a node, so there it never does.
const unavailableFor = time.Minute

// detectHealth reports versions that have work and lack workers.
func detectHealth(s *State) (r Result) {
	for _, record := range s.Routing.Value.Records {
		if record.State == v1alpha1.VersionDraining && s.Version(record.BuildID) == nil && s.Routing.Known && !s.ForeignManager() {
			r.Notice(v1alpha1.ConditionDegraded, v1alpha1.ReasonWorkersUnavailable,
				"%s is draining, and this resource has no revision of it. Unless its workers run elsewhere, apply its spec again to bring them back.", record.BuildID)
		}
	}
	v := s.Version(s.Target)
	if v == nil || s.Routing.Value.Current != v.BuildID {
		return r
	}
	for i := range v.Groups {
		g := &v.Groups[i]
		since := s.Now
		if d := g.Deployment; d != nil {
			since = d.Since
			if d.Replicas == 0 || (d.Ready > 0 && (d.Available || g.Autoscaled() || !r.reached(s, since.Add(unavailableFor)))) {
				continue
			}
			if g.Scaler != nil && g.Scaler.Min == 0 && !r.reached(s, since.Add(unavailableFor)) {
				continue // it is waking from zero
			}
		}
		r.Poll(s, v.About(TopicPodTrouble), v.PodTrouble.Attempt, backoff(s.Now.Sub(since), 5*time.Second, time.Minute))
		r.hold(Failing, 0, v1alpha1.ReasonWorkersUnavailable, "%s is current and lacks ready Pods: %s.", describe(v, g), cmp.Or(podTrouble(v, g), "they are starting"))
		break
	}
	return r
}
