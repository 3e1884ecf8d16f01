package steer

import (
	"fmt"
	"reflect"
	"strings"
	"time"

	"k8s.io/utils/ptr"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	"github.com/shiftwork-operator/shiftwork/internal/cli/kubectl"
)

// predict puts a request to the operator's own detector, and returns that one's words for what would
// happen. They are empty for a version that is not cut yet. A request with no effect is an error.
func predict(wd *v1alpha1.WorkerDeployment, stored kubectl.Revisions, request v1alpha1.Request) (string, error) {
	if wd.DeletionTimestamp != nil {
		return "", fmt.Errorf("%s is being deleted, so it has no rollout", wd.Name)
	}
	state := stateOf(wd, stored)
	state.Annotations = map[string]string{request.Verb.Annotation(): request.Value}
	proposals := detectors.Requests.Detect(state).Changes
	if len(proposals) == 0 {
		return "", nil
	}
	sentence, obey := proposals[0].Sentence, proposals[0].Change.(detectors.Obey)
	before := stored.Memory(request.BuildID)
	after := before
	// The clock stands still, so that a new timestamp alone is no effect.
	if obey.Edit(&after, before.Rollout.MovedAt); !reflect.DeepEqual(before, after) {
		return sentence, nil
	}
	why := unchanged(obey)
	if obey.Ignore {
		_, why, _ = strings.Cut(strings.TrimSuffix(sentence, "."), ", since ")
	}
	return "", fmt.Errorf("a request to %s %s would have no effect, since %s%s", request.Verb, request.BuildID, why, alternative(wd, request, before))
}

// stateOf is as much of a State as the detector of requests reads.
func stateOf(wd *v1alpha1.WorkerDeployment, stored kubectl.Revisions) *detectors.State {
	routing := detectors.Routing{Current: kubectl.Current(wd)}
	if target := wd.Status.TargetVersion; target.RampPercentage != nil {
		routing.Ramp = &detectors.Ramp{BuildID: target.BuildID, Percent: ptr.Deref(target.RampPercentage, 0)}
	}
	state := &detectors.State{Spec: detectors.SpecOf(&wd.Spec), Target: targetOf(wd), Routing: detectors.Read(routing, time.Now())}
	for _, r := range stored.Items {
		state.Versions = append(state.Versions, detectors.Version{BuildID: r.BuildID, Revision: r.CutAt.String(), Memory: r.Memory})
	}
	return state
}

// targetOf is the Build ID that the latest spec asks for. Status knows better, since an adopted version keeps its own.
func targetOf(wd *v1alpha1.WorkerDeployment) string {
	if identity, err := wd.Spec.Identify(); err == nil && !kubectl.Observed(wd) {
		return identity.BuildID
	}
	return wd.Status.TargetVersion.BuildID
}

func unchanged(obey detectors.Obey) string {
	switch verb := obey.Request.Verb; {
	case verb == v1alpha1.VerbPause:
		return "it is already paused"
	case verb == v1alpha1.VerbResume:
		return "it is not paused"
	case verb == v1alpha1.VerbPromote && obey.Share == 0 && !obey.Direct:
		return "it is not at a step yet"
	}
	return "it has already been promoted, and waits for something else"
}

// alternative names the verb that the user more likely wants.
func alternative(wd *v1alpha1.WorkerDeployment, request v1alpha1.Request, memory detectors.Memory) string {
	switch {
	case request.BuildID != targetOf(wd):
		return "; the target is " + targetOf(wd)
	case request.BuildID == kubectl.Current(wd) && request.Verb == v1alpha1.VerbAbort:
		return "; to go back to the version before it: " + kubectl.Suggest("undo", wd)
	case request.BuildID == kubectl.Current(wd):
		return ""
	case memory.Halt != nil:
		return ": " + kubectl.Suggest("retry", wd)
	}
	return "; to see where it stands: " + kubectl.Suggest("status", wd)
}
