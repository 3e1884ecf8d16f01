package detectors_test

import (
	. "github.com/onsi/ginkgo/v2"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	kit "github.com/shiftwork-operator/shiftwork/detectors/detectortest"
)

func request(verb v1alpha1.Verb, buildID string) v1alpha1.Request {
	return v1alpha1.Request{Verb: verb, BuildID: buildID, Value: buildID}
}

var pauseInGit = v1alpha1.Request{Verb: v1alpha1.VerbPause, BuildID: "v2", Value: "v2/first"}

var _ = DescribeTable("Requests", answers(detectors.Requests),
	Entry("rests with none", live().Target("v2"), kit.DoNothing()),
	Entry("obeys before traffic rises", live().Target("v2").Request(v1alpha1.VerbPause, "v2"),
		kit.Propose(detectors.Obey{Request: request(v1alpha1.VerbPause, "v2")}), kit.Block(detectors.ActionRise)),
	Entry("binds a promotion to the present step", stepped().Ramping("v2", 20, 0).Request(v1alpha1.VerbPromote, "v2"),
		kit.Propose(detectors.Obey{Request: request(v1alpha1.VerbPromote, "v2"), Share: 20})),
	Entry("waits to learn which step that is", stepped().Ramping("v2", 20, 0).Request(v1alpha1.VerbPromote, "v2").Unread(detectors.TopicRouting), kit.ProposeNothing()),
	Entry("promotes directly under Manual", live().Manual().Target("v2").Request(v1alpha1.VerbPromote, "v2"),
		kit.Propose(detectors.Obey{Request: request(v1alpha1.VerbPromote, "v2"), Direct: true})),
	Entry("keeps a request for a build that is not cut", live().Target("v2").Request(v1alpha1.VerbAbort, "v3"), kit.DoNothing()),
	Entry("does not let one hit a later build", live().Inactive("v2").Target("v3").Request(v1alpha1.VerbAbort, "v2"),
		kit.Propose(detectors.Obey{Request: request(v1alpha1.VerbAbort, "v2"), Ignore: true})),
	Entry("does not abort what is current", live().Request(v1alpha1.VerbAbort, "v1"),
		kit.Propose(detectors.Obey{Request: request(v1alpha1.VerbAbort, "v1"), Ignore: true})),
	Entry("does not promote what has stopped", live().Target("v2").Obeyed(v1alpha1.VerbAbort).Request(v1alpha1.VerbPromoteFull, "v2"),
		kit.Propose(detectors.Obey{Request: request(v1alpha1.VerbPromoteFull, "v2"), Ignore: true})),
	Entry("retries and then promotes", live().Target("v2").Obeyed(v1alpha1.VerbAbort).Request(v1alpha1.VerbPromoteFull, "v2").Request(v1alpha1.VerbRetry, "v2"),
		kit.Propose(detectors.Obey{Request: request(v1alpha1.VerbRetry, "v2")}, detectors.Obey{Request: request(v1alpha1.VerbPromoteFull, "v2")})),
	Entry("obeys one that stays only once", live().Target("v2").After(detectors.Obey{Request: pauseInGit}).Request(v1alpha1.VerbPause, "v2/first"), kit.DoNothing()),
	Entry("obeys it again when its text changes", live().Target("v2").After(detectors.Obey{Request: pauseInGit}).Request(v1alpha1.VerbPause, "v2/second"),
		kit.Propose(detectors.Obey{Request: v1alpha1.Request{Verb: v1alpha1.VerbPause, BuildID: "v2", Value: "v2/second"}})),
)
