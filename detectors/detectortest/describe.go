package detectortest

import (
	"fmt"
	"strings"
	"time"

	"github.com/shiftwork-operator/shiftwork/controller/loop"
	"github.com/shiftwork-operator/shiftwork/detectors"
)

var severities = map[detectors.Severity]string{detectors.Waiting: "waiting", detectors.Failing: "failing", detectors.Stalled: "stalled"}

// describe says all that a plan holds, a line for each thing.
func describe(plan detectors.Plan) string {
	var lines []string
	add := func(format string, args ...any) { lines = append(lines, "\n  "+fmt.Sprintf(format, args...)) }
	proposals := func(verb string, proposals []detectors.Proposal) {
		for _, p := range proposals {
			add("%s %s: %s", verb, describeChange(p.Change), p.Sentence)
		}
	}
	proposals("proposes", plan.Changes)
	proposals("is held from", plan.Held)
	proposals("postpones", plan.Postponed)
	for _, hold := range plan.Holds {
		add("holds %s as %s (%s): %s", hold.Blocks, hold.Reason, severities[hold.Severity], hold.Message)
	}
	for _, notice := range plan.Notices {
		add("notices %s as %s: %s", notice.Type, notice.Reason, notice.Message)
	}
	for _, question := range plan.Questions {
		add("asks for %s", describeQuestion(question))
	}
	for _, check := range plan.Checks {
		add("checks %s before %s", describeQuestion(check.Question), check.Before)
	}
	if !plan.LookAgain.IsZero() {
		add("looks again at %s", plan.LookAgain.Format(time.RFC3339Nano))
	}
	if plan.ExpectWorkers > 0 {
		add("expects workers every %s", plan.ExpectWorkers)
	}
	if len(lines) == 0 {
		return "it does nothing"
	}
	return "it" + strings.Join(lines, "")
}

func describeChange(change detectors.Change) string {
	return fmt.Sprintf("%s%+v", loop.ChangeName(change), change)
}

func describeQuestion(question detectors.Question) string {
	if question.BuildID == "" {
		return "the " + string(question.Topic)
	}
	return "the " + string(question.Topic) + " of " + question.BuildID
}
