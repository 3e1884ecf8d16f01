package detectors

import (
	"cmp"
	"time"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

// unavailableFor is how long a Deployment with some ready Pods may be
// unavailable, as it is whenever it scales up, before Ready says so.
const unavailableFor = time.Minute

// detectHealth reports a target that is current and lacks its workers.
func detectHealth(s *State) (r Result) {
	v := s.Version(s.Target)
	if v == nil || s.Routing.Value.Current != v.BuildID {
		return r
	}
	for i := range v.Groups {
		g := &v.Groups[i]
		since := s.Now
		if d := g.Deployment; d != nil {
			since = d.Since
			if d.Replicas == 0 || (d.Ready > 0 && (d.Available || !r.reached(s, since.Add(unavailableFor)))) {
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
