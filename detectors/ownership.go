package detectors

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

// detectOwnership leaves routing to whoever else holds the ManagerIdentity.
func detectOwnership(s *State) (r Result) {
	routing := s.Routing.Value
	if !s.ForeignManager() {
		if routing.Manager == "" && s.Spec.Strategy != v1alpha1.Manual && s.Target != "" && routing.Current == s.Target {
			r.Propose(Claim{}, "Claimed the empty ManagerIdentity as %q.", s.Identity)
		}
		return r
	}
	message := fmt.Sprintf("%q holds the ManagerIdentity, so the operator (%q) changes no routing. To hand back: %s", routing.Manager, s.Identity, s.unsetCommand())
	r.Notice(v1alpha1.ConditionManagedElsewhere, v1alpha1.ReasonForeignManager, "%s", message)
	reason := v1alpha1.ReasonForeignManager
	if s.Spec.Strategy == v1alpha1.Manual {
		reason = v1alpha1.ReasonWaitingForPromotion
	}
	r.Hold(ActionRouting|ActionCleanup, reason, "%s", message)
	r.Poll(s, AskRouting, s.Routing.Attempt, backoff(s.Now.Sub(routing.ManagerSince), 500*time.Millisecond, 5*time.Second))
	return r
}

func (s *State) unsetCommand() string {
	return "temporal worker deployment manager-identity unset --namespace " + shellWord(s.Spec.TemporalNamespace) + " --deployment-name " + s.TemporalName()
}

var plainWord = regexp.MustCompile(`^[\w.@/-]+$`)

// shellWord keeps a user's text one word in a command that someone will paste.
func shellWord(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
