package webhook_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-logr/logr"
	. "github.com/onsi/gomega"
	admissionv1 "k8s.io/api/admission/v1"
	authenticationv1 "k8s.io/api/authentication/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	logf "sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/shiftwork-operator/shiftwork/controller/webhook"
	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
	. "github.com/shiftwork-operator/shiftwork/test/harness"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

func repeat(count int, format string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(items, ", ")
}

// BenchmarkAdmission times the webhook's answer, with its calls to a real API server and a real Temporal.
// cut-short/op is the share of answers whose preflight ran out of time.
func BenchmarkAdmission(b *testing.B) {
	RegisterTestingT(b)
	logf.SetLogger(logr.Discard())
	servers := Must(localcluster.Start(b.Context(), localcluster.Options{CRDs: []string{InRepo("config/crd/bases")}}))
	defer func() { Expect(servers.Stop()).To(Succeed()) }()
	config := Must(servers.RESTConfig())
	admin, pipeline := Must(client.New(config, client.Options{})), &transformers.Pipeline{Allowed: transformers.DefaultKinds()}

	const budget = `template: {apiVersion: policy/v1, kind: PodDisruptionBudget, spec: {minAvailable: 1, selector: {matchLabels: {}}}}`
	groups := "template: null, workerGroups: [" + repeat(16, "{name: g%d, deployment: {template: {spec: {containers: [{name: w, image: w, env: ["+repeat(200, "{name: V%d, value: x}")+"]}]}}}}") + "]"
	metrics := repeat(1000, "{type: External, external: {metric: {name: m%d, selector: {matchLabels: {}}}, target: {type: Value, value: 1}}}")
	for i, c := range []struct {
		name   string
		object *unstructured.Unstructured
		// stored templates are for the WorkerDeployment named owner.
		stored int
		owner  string
	}{
		{"worker", worker(""), 1, "orders"},
		{"worker with 16 groups of 200 variables", worker(groups), 0, ""},
		{"worker with 256 objects", worker(groups), 15, "orders"},
		{"worker beside 1000 other templates", worker(""), 1000, "other"},
		{"template", template("scaler", hpa("")), 0, ""},
		{"template with 1000 metrics", template("scaler", hpa("metrics: ["+metrics+"]")), 0, ""},
	} {
		namespace := fmt.Sprint("case-", i)
		Must(servers.Kubectl("create", "namespace", namespace))
		Must(servers.KubectlStdin("{apiVersion: temporal.io/v1alpha1, kind: Connection, metadata: {name: temporal}, spec: {hostPort: '"+servers.TemporalAddress+"'}}", "create", "-n", namespace, "-f", "-"))
		for j := range c.stored {
			t := template(fmt.Sprint("t", j), "workerDeploymentRef: {name: "+c.owner+"}, "+budget)
			t.SetNamespace(namespace)
			Expect(admin.Create(b.Context(), t)).To(Succeed())
		}
		c.object.SetNamespace(namespace)
		request := admission.Request{
			Operation: admissionv1.Create, Kind: metav1.GroupVersionKind(c.object.GroupVersionKind()), Namespace: namespace, Name: c.object.GetName(),
			UserInfo: authenticationv1.UserInfo{Username: "admin", Groups: []string{"system:masters"}}, Object: runtime.RawExtension{Raw: Must(c.object.MarshalJSON())}}
		b.Run(c.name, func(b *testing.B) {
			validator := Must(webhook.New(webhook.Options{Config: config, Mapper: admin.RESTMapper(), Pipeline: func() *transformers.Pipeline { return pipeline }}))
			go func() { _ = validator.Start(b.Context()) }()
			cutShort := 0
			for b.Loop() {
				response := validator.Handle(b.Context(), request)
				if !response.Allowed {
					b.Fatal(response.Result.Message)
				}
				if strings.Contains(strings.Join(response.Warnings, " "), "ran out of time") {
					cutShort++
				}
			}
			b.ReportMetric(float64(cutShort)/float64(b.N), "cut-short/op")
			b.ReportMetric(float64(len(request.Object.Raw)), "request-bytes")
		})
	}
}
