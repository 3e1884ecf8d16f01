package release

import (
	"bytes"
	"encoding/json"
	"os"

	. "github.com/onsi/gomega"
	auditv1 "k8s.io/apiserver/pkg/apis/audit/v1"

	"github.com/shiftwork-operator/shiftwork/test/harness"
)

// Audit is the API server's own record of requests.
type Audit struct {
	// Flags turn it on.
	Flags []string
	log   string
}

// NewAudit records the requests that one policy rule, in YAML, selects.
func NewAudit(rule string) Audit {
	policy := harness.WriteFile("policy.yaml", "apiVersion: audit.k8s.io/v1\nkind: Policy\nomitStages: [RequestReceived]\nrules: ["+rule+"]")
	log := harness.WriteFile("audit.log", "")
	return Audit{Flags: []string{"--audit-policy-file=" + policy, "--audit-log-path=" + log}, log: log}
}

// Events returns what has been recorded so far.
func (a Audit) Events() (events []auditv1.Event) {
	for line := range bytes.Lines(harness.Must(os.ReadFile(a.log))) {
		if bytes.HasSuffix(line, []byte("\n")) { // the last line may be half written
			var event auditv1.Event
			Expect(json.Unmarshal(line, &event)).To(Succeed())
			events = append(events, event)
		}
	}
	return events
}
