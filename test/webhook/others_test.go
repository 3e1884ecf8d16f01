package webhook_test

import (
	"context"
	"crypto/tls"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http/httptest"
	"sync/atomic"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	authorizationv1 "k8s.io/api/authorization/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
	. "github.com/shiftwork-operator/shiftwork/test/harness"
)

// otherWebhook has the API server ask a handler of the spec's own about what is created in the namespace.
func (u user) otherWebhook(group, resource string, handle admission.HandlerFunc) {
	GinkgoHelper()
	ca := Must(localcluster.NewCA())
	pair := Must(ca.IssueServer())
	server := httptest.NewUnstartedServer(&admission.Webhook{Handler: handle})
	server.TLS = &tls.Config{Certificates: []tls.Certificate{Must(tls.X509KeyPair(pair.Cert, pair.Key))}}
	server.StartTLS()
	DeferCleanup(server.Close)
	u.Apply(fmt.Sprintf(`{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: %s}, webhooks: [{
		name: other.example.com, admissionReviewVersions: [v1], sideEffects: None, clientConfig: {url: %q, caBundle: %s},
		matchConditions: [{name: ours, expression: %q}],
		rules: [{apiGroups: [%q], apiVersions: ["*"], operations: [CREATE], resources: [%s]}]}]}`,
		u.Namespace, server.URL, base64.StdEncoding.EncodeToString(ca.Cert), "request.namespace == '"+u.Namespace+"'", group, resource))
	DeferCleanup(u.Run, "delete", "validatingwebhookconfiguration", u.Namespace)
}

var _ = Describe("Beside other webhooks", func() {
	var u user
	BeforeEach(func() { u = connected() })

	It("KEDA's refusals count, but for those about a target that is not the operator's yet", func() {
		var says atomic.Value
		says.Store("triggerName is defined multiple times")
		u.otherWebhook("keda.sh", "scaledobjects", func(context.Context, admission.Request) admission.Response {
			return admission.Denied(says.Load().(string))
		})
		u.store(worker(""))
		scaler := template("scaler", scaledObject("", ""))
		Eventually(func() *answer { return u.try(scaler) }).Should(refuse("^spec.template: .*the ScaledObject is refused: .*defined multiple times"))
		for _, text := range []string{
			`Deployment.apps "orders-v1" not found`, `deployments.apps "orders-v1" not found`,
			`the workload 'orders-v1' of type 'apps/v1.Deployment' is already managed by the hpa 'scaler'`,
		} {
			says.Store(text)
			Expect(u.try(scaler)).To(admit(), text)
		}
	})

	It("a dry run that hangs is a warning, and the other faults are still reported", func() {
		u.otherWebhook("apps", "deployments", func(ctx context.Context, _ admission.Request) admission.Response {
			<-ctx.Done()
			return admission.Denied("too late")
		})
		timedOut := HaveField("Warnings()", ContainElement(ContainSubstring("the preflight ran out of time")))
		Eventually(func() *answer { return u.sendOnce(u.creation(worker(""))) }).Should(And(refuse(), timedOut))
		Expect(u.sendOnce(u.creation(worker("rollout: {gate: {workflowType: Gate, timeout: 0s}}")))).To(And(refuse("^spec.rollout.gate.timeout"), timedOut))
	})
})

var _ = Describe("The check of a user's permission", func() {
	It("carries the user's groups, UID and extras", func() {
		u := connected()
		u.as = rest.ImpersonationConfig{UserName: "with-extras", UID: "7", Groups: []string{"system:masters"}, Extra: map[string][]string{"scopes": {"a", "b"}}}
		Expect(u.try(template("scaler", hpa("")))).To(refuse())
		Eventually(func() (specs []authorizationv1.SubjectAccessReviewSpec) {
			for _, event := range audit.Events() {
				var review authorizationv1.SubjectAccessReview
				Expect(json.Unmarshal(event.RequestObject.Raw, &review)).To(Succeed())
				specs = append(specs, review.Spec)
			}
			return specs
		}).Should(ContainElement(And(
			HaveField("User", "with-extras"), HaveField("UID", "7"), HaveField("Groups", ContainElement("system:masters")),
			HaveField("Extra", HaveKeyWithValue("scopes", ConsistOf("a", "b"))), HaveField("ResourceAttributes.Namespace", u.Namespace))))
	})

	It("fails closed", func() {
		u, role := connected(), "clusterrolebinding/shiftwork.shiftwork-system:cluster"
		u.Run("patch", role, "--type=json", `-p=[{"op": "replace", "path": "/subjects/0/name", "value": "nobody"}]`)
		DeferCleanup(func() {
			u.Run("patch", role, "--type=json", `-p=[{"op": "replace", "path": "/subjects/0/name", "value": "shiftwork"}]`)
			Eventually(func() *answer { return u.try(template("scaler", hpa(""))) }).Should(refuse())
		})
		Eventually(func() *answer { return u.try(template("scaler", hpa(""))) }).Should(refuse(`check what user "admin" may do`))
	})
})
