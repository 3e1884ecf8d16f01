package status

import (
	"fmt"
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/cli/kubectl"
)

// Notice is what a condition says, with its commands set apart from its prose.
type Notice struct {
	Reason  string `json:"reason,omitempty"`
	Message string `json:"message,omitempty"`
	// Commands are what helps, the likeliest first.
	Commands []string `json:"commands,omitempty"`
}

var (
	closingCommand = regexp.MustCompile(`: ((?:kubectl|temporal) [^\n]*[^.\n])$`)
	request        = regexp.MustCompile(`^kubectl annotate wd .* shiftwork\.io/(retry|resume|promote)=\S+$`)
)

// noticesOf returns what the Ready condition says, and then the conditions about other things.
func noticesOf(wd *v1alpha1.WorkerDeployment, phase Phase) (headline Notice, others []Notice) {
	if !kubectl.Observed(wd) {
		return Notice{Message: "The operator has not seen this spec yet. If that lasts, check that it runs and watches this namespace."}, nil
	}
	ready := kubectl.Headline(wd)
	headline = noticeOf(wd, ready.Reason, ready.Message)
	headline.Commands = append(headline.Commands, helpFor(wd, ready.Reason)...)
	if phase == Unobserved {
		headline = Notice{Message: "The operator has not taken the request to retry yet."}
	}
	for _, c := range wd.Status.Conditions {
		switch c.Type {
		case v1alpha1.ConditionReady, v1alpha1.ConditionProgressing, v1alpha1.ConditionReconciling, v1alpha1.ConditionStalled,
			v1alpha1.ConditionRolloutComplete, v1alpha1.ConditionConnectionHealthy:
		default:
			if c.Message != ready.Message {
				others = append(others, noticeOf(wd, c.Type, c.Message))
			}
		}
	}
	return headline, others
}

// noticeOf takes the command off the end of a message. The operator words requests for plain kubectl; the plugin has verbs for them.
func noticeOf(wd *v1alpha1.WorkerDeployment, reason, message string) Notice {
	found := closingCommand.FindStringSubmatch(message)
	if found == nil {
		return Notice{Reason: reason, Message: message}
	}
	command := found[1]
	if verb := request.FindStringSubmatch(command); verb != nil {
		command = kubectl.Suggest(verb[1], wd)
	}
	return Notice{Reason: reason, Message: strings.TrimSuffix(message, " "+found[1]), Commands: []string{command}}
}

// helpFor lists the commands that help with a reason, beside the one that its message gives.
func helpFor(wd *v1alpha1.WorkerDeployment, reason string) []string {
	in, target, ref := " -n "+wd.Namespace, wd.Status.TargetVersion.BuildID, wd.Spec.WorkerOptions.ConnectionRef.Normal()
	connection := strings.ToLower(ref.Kind) + "s." + v1alpha1.GroupVersion.Group
	pods := "kubectl describe pods" + in + " -l " + labels.Set(v1alpha1.SelectorLabels(wd.Name, target, "")).String()
	var undo []string
	if current := kubectl.Current(wd); current != "" && current != target {
		undo = []string{kubectl.Suggest("undo", wd)}
	}
	switch reason {
	case v1alpha1.ReasonGateFailed, v1alpha1.ReasonAnalysisFailed, v1alpha1.ReasonAborted, v1alpha1.ReasonUnstable:
		return undo
	case v1alpha1.ReasonDeadlineExceeded, v1alpha1.ReasonWorkersUnavailable:
		return append([]string{pods}, undo...)
	case v1alpha1.ReasonConnectionNotFound:
		return []string{"kubectl get " + connection + in}
	case v1alpha1.ReasonAuthSecretInvalid, v1alpha1.ReasonTemporalClientCreationFailed, v1alpha1.ReasonTemporalStateFetchFailed:
		return []string{"kubectl describe " + connection + " " + ref.Name + in}
	case v1alpha1.ReasonInvalidSpec, v1alpha1.ReasonTaskQueuesMissing:
		return []string{"kubectl edit wd " + wd.Name + in}
	case v1alpha1.ReasonVersionLimitReached, v1alpha1.ReasonRevisionUnreadable:
		return []string{kubectl.Suggest("history", wd)}
	case v1alpha1.ReasonTransformerFailed, v1alpha1.ReasonApplyFailed, v1alpha1.ReasonRoutingRefused, v1alpha1.ReasonGateNotStarted, v1alpha1.ReasonAnalysisUnavailable:
		return []string{fmt.Sprintf("kubectl events --for wd/%s%s", wd.Name, in)}
	}
	return nil
}
