package loop

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
)

// maxMessage keeps a message that quotes an error within the schema's limit, and readable.
const maxMessage = 2000

// conditionSet builds one status's conditions over the last ones, keeping their transition times.
type conditionSet struct {
	p          *pass
	generation int64
	last, next []metav1.Condition
}

func (c *conditionSet) set(conditionType string, isTrue bool, reason, message string) {
	if len(message) > maxMessage {
		message = strings.ToValidUTF8(message[:maxMessage], "") + "…"
	}
	condition := metav1.Condition{
		Type: conditionType, Status: metav1.ConditionFalse, Reason: cmp.Or(reason, "Held"), Message: message,
		ObservedGeneration: c.generation, LastTransitionTime: *statusTime(c.p.now),
	}
	if isTrue {
		condition.Status = metav1.ConditionTrue
	}
	if last := meta.FindStatusCondition(c.last, conditionType); last != nil && last.Status == condition.Status {
		condition.LastTransitionTime = last.LastTransitionTime
	}
	c.next = append(c.next, condition)
}

func (p *pass) setConditions(status *v1alpha1.WorkerDeploymentStatus) {
	c := &conditionSet{p: p, generation: p.wd.Generation, last: status.Conditions}
	hold := p.headline()
	if hold == nil {
		message := p.state.Target + " is current."
		c.set(v1alpha1.ConditionReady, true, v1alpha1.ReasonRolloutComplete, message)
		c.set(v1alpha1.ConditionProgressing, false, v1alpha1.ReasonRolloutComplete, message)
		c.set(v1alpha1.ConditionRolloutComplete, true, v1alpha1.ReasonRolloutComplete, message)
	} else {
		c.set(v1alpha1.ConditionReady, false, hold.Reason, hold.Message)
		c.set(v1alpha1.ConditionProgressing, hold.Severity == detectors.Waiting, hold.Reason, hold.Message)
		if hold.Severity == detectors.Stalled {
			c.set(v1alpha1.ConditionStalled, true, hold.Reason, hold.Message)
		} else {
			c.set(v1alpha1.ConditionReconciling, true, hold.Reason, hold.Message)
		}
	}
	if hold == nil || p.link != nil && p.state.Routing.Known && p.state.Routing.Problem == "" {
		c.set(v1alpha1.ConditionConnectionHealthy, true, v1alpha1.ConditionConnectionHealthy, "Temporal answers.")
	}
	// Notices of one type share a condition.
	notices := slices.Concat(p.out.Plan.Notices, p.trouble.Notices)
	for _, first := range notices {
		if meta.FindStatusCondition(c.next, first.Type) != nil {
			continue
		}
		var messages []string
		for _, notice := range notices {
			if notice.Type == first.Type && !slices.Contains(messages, notice.Message) {
				messages = append(messages, notice.Message)
			}
		}
		c.set(first.Type, true, first.Reason, strings.Join(messages, " "))
	}
	status.Conditions = c.next
}

// headline is the hold that best says why the resource is not ready, or nil if it is.
func (p *pass) headline() *detectors.Hold {
	holds := slices.Concat(p.trouble.Holds, p.out.Plan.Holds)
	slices.SortStableFunc(holds, func(a, b detectors.Hold) int { return cmp.Compare(b.Severity, a.Severity) })
	if len(holds) > 0 && holds[0].Severity != detectors.Waiting {
		if i := slices.IndexFunc(holds, func(h detectors.Hold) bool { return h.Reason == v1alpha1.ReasonDeleting }); i > 0 {
			holds[0].Message += " " + holds[i].Message
		}
		return &holds[0]
	}
	s, routing := p.state, p.state.Routing.Value
	target := s.Version(s.Target)
	routed := target != nil && !target.Superseded && routing.Current == s.Target && (routing.Ramp == nil || s.Spec.Strategy == v1alpha1.Manual)
	switch {
	case routed && slices.ContainsFunc(target.Groups, func(g detectors.Group) bool { return g.Deployment != nil && g.Deployment.Updating }):
		return &detectors.Hold{Reason: v1alpha1.ReasonWaitingForPollers, Message: "The Pods of " + s.Target + " are being replaced."}
	case routed:
		return nil
	case len(holds) > 0:
		return &holds[0]
	case s.Deleting != "":
		return &detectors.Hold{Reason: v1alpha1.ReasonDeleting, Message: "Cleaning up in Temporal."}
	}
	return &detectors.Hold{Reason: v1alpha1.ReasonRamping, Message: "Changing the routing for " + s.Target + "."}
}

// announceConditions makes an event of each new trouble. A halt has had its own.
func (p *pass) announceConditions(status *v1alpha1.WorkerDeploymentStatus) {
	for _, condition := range status.Conditions {
		last := meta.FindStatusCondition(p.wd.Status.Conditions, condition.Type)
		if last != nil && last.Reason == condition.Reason {
			continue
		}
		switch condition.Type {
		case v1alpha1.ConditionProgressing, v1alpha1.ConditionReconciling, v1alpha1.ConditionStalled,
			v1alpha1.ConditionRolloutComplete, v1alpha1.ConditionConnectionHealthy:
			continue
		case v1alpha1.ConditionReady:
			if hold := p.headline(); hold == nil || hold.Severity == detectors.Waiting || hold.Detector == detectors.Halts.Name() {
				continue
			}
		}
		p.Cluster.Event(p.wd, corev1.EventTypeWarning, condition.Reason, condition.Message)
	}
}
