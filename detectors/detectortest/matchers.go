package detectortest

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/shiftwork-operator/shiftwork/detectors"
)

// Matcher is a Gomega matcher for a detectors.Result or a detectors.Plan. A failure lists all that was found.
type Matcher struct {
	wants string
	match func(detectors.Plan) bool
}

// Match implements Gomega's matcher.
func (m Matcher) Match(actual any) (bool, error) {
	plan, err := planOf(actual)
	return err == nil && m.match(plan), err
}

// FailureMessage implements Gomega's matcher.
func (m Matcher) FailureMessage(actual any) string { return m.message("to", actual) }

// NegatedFailureMessage implements Gomega's matcher.
func (m Matcher) NegatedFailureMessage(actual any) string { return m.message("not to", actual) }

func (m Matcher) message(to string, actual any) string {
	plan, _ := planOf(actual) // Match has reported the error
	return fmt.Sprintf("Expected it %s %s, but %s", to, m.wants, describe(plan))
}

func planOf(actual any) (detectors.Plan, error) {
	switch actual := actual.(type) {
	case detectors.Plan:
		return actual, nil
	case detectors.Result:
		return detectors.Plan{Result: actual}, nil
	}
	return detectors.Plan{}, fmt.Errorf("expected a detectors.Result or a detectors.Plan, not a %T", actual)
}

// Propose matches exactly these changes, in this order. Those that a Plan holds or postpones do not count.
func Propose(changes ...detectors.Change) Matcher {
	names := make([]string, len(changes))
	for i, change := range changes {
		names[i] = describeChange(change)
	}
	wants := "propose " + strings.Join(names, " and ")
	if len(changes) == 0 {
		wants = "propose nothing"
	}
	return Matcher{wants, func(p detectors.Plan) bool {
		return slices.EqualFunc(p.Changes, changes, func(got detectors.Proposal, want detectors.Change) bool { return reflect.DeepEqual(got.Change, want) })
	}}
}

// ProposeNothing matches no change, whatever else there is.
func ProposeNothing() Matcher { return Propose() }

// DoNothing matches no change, hold, notice or question. Timers and checks cost nothing, so there may be some.
func DoNothing() Matcher {
	return Matcher{"do nothing", func(p detectors.Plan) bool {
		return len(p.Changes)+len(p.Held)+len(p.Postponed)+len(p.Holds)+len(p.Notices)+len(p.Questions) == 0
	}}
}

// Block matches holds that, together, block all of these actions.
func Block(actions detectors.Action) Matcher {
	return Matcher{"block " + actions.String(), func(p detectors.Plan) bool {
		var blocked detectors.Action
		for _, hold := range p.Holds {
			blocked |= hold.Blocks
		}
		return blocked&actions == actions
	}}
}

// Hold matches a hold of severity Waiting that has the reason, and each of the texts in its message.
func Hold(reason string, texts ...string) Matcher { return hold(detectors.Waiting, reason, texts) }

// HoldFailing is Hold for severity Failing.
func HoldFailing(reason string, texts ...string) Matcher {
	return hold(detectors.Failing, reason, texts)
}

// Stall is Hold for severity Stalled.
func Stall(reason string, texts ...string) Matcher { return hold(detectors.Stalled, reason, texts) }

func hold(severity detectors.Severity, reason string, texts []string) Matcher {
	return Matcher{fmt.Sprintf("hold as %s (%s)%s", reason, severities[severity], saying(texts)), func(p detectors.Plan) bool {
		return slices.ContainsFunc(p.Holds, func(h detectors.Hold) bool {
			return h.Reason == reason && h.Severity == severity && says(h.Message, texts)
		})
	}}
}

// Notice matches a condition of this type, with each of the texts in its message.
func Notice(conditionType string, texts ...string) Matcher {
	return Matcher{"notice " + conditionType + saying(texts), func(p detectors.Plan) bool {
		return slices.ContainsFunc(p.Notices, func(n detectors.Notice) bool { return n.Type == conditionType && says(n.Message, texts) })
	}}
}

// Ask matches a question. The Build ID is empty for the routing.
func Ask(topic detectors.Topic, buildID string) Matcher {
	question := detectors.Question{Topic: topic, BuildID: buildID}
	return Matcher{"ask for " + describeQuestion(question), func(p detectors.Plan) bool { return slices.Contains(p.Questions, question) }}
}

// Check matches a check that makes all of these actions wait for a fresh answer.
func Check(topic detectors.Topic, buildID string, before detectors.Action) Matcher {
	question := detectors.Question{Topic: topic, BuildID: buildID}
	return Matcher{fmt.Sprintf("check %s before %s", describeQuestion(question), before), func(p detectors.Plan) bool {
		return slices.ContainsFunc(p.Checks, func(c detectors.Check) bool { return c.Question == question && c.Before&before == before })
	}}
}

// LookAgainAt matches the time of the next pass.
func LookAgainAt(t time.Time) Matcher {
	return Matcher{"look again at " + t.Format(time.RFC3339Nano), func(p detectors.Plan) bool { return p.LookAgain.Equal(t) }}
}

// LookAgainIn is LookAgainAt for a State from Given.
func LookAgainIn(d time.Duration) Matcher { return LookAgainAt(Now.Add(d)) }

func saying(texts []string) string {
	if len(texts) == 0 {
		return ""
	}
	return fmt.Sprintf(", saying %q", texts)
}

func says(message string, texts []string) bool {
	return !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(message, text) })
}
