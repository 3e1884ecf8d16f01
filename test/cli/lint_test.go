package cli_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/shiftwork-operator/shiftwork/internal/cli/lint"
	"github.com/shiftwork-operator/shiftwork/internal/cli/manifest"
)

// lintCase is a manifest, and a word that both refusals hold. With none, both accept it.
type lintCase struct{ name, manifest, word string }

func lintCases() []lintCase {
	rollout := func(fields string) string { return worker("NAME", pods("v1"), "rollout: {"+fields+"}") }
	with := func(fields string) string { return worker("NAME", pods("v1"), allAtOnce, fields) }
	container := func(fields string) string {
		return worker("NAME", allAtOnce, "template: {spec: {containers: [{name: w, image: w, "+fields+"}]}}")
	}
	const pdb = "template: {apiVersion: policy/v1, kind: PodDisruptionBudget, spec: {maxUnavailable: 1, selector: {matchLabels: {}}}}"
	return []lintCase{
		{"a plain resource", with("replicas: 2"), ""},
		{"nulls for fields that are left out", with("replicas: null, sunset: {deleteDelay: null}"), ""},
		{"a gate with any input", rollout("strategy: Manual, gate: {workflowType: G, input: {any: [1, null]}}"), ""},
		{"a plain template", object("WorkerResourceTemplate", "NAME", "workerDeploymentRef: {name: other}, "+pdb), ""},
		{"a plain ClusterConnection", object("ClusterConnection", "NAME", `hostPort: "a:1"`), ""},
		{"a misspelt field", with("replcas: 2"), "spec.replcas"},
		{"a field in the wrong case", with("Replicas: 2"), "spec.Replicas"},
		{"a misspelt field of a container", container("imagePolicy: Always"), "containers[0].imagePolicy"},
		{"a misspelt field of metadata", strings.Replace(with("replicas: 1"), "name: NAME", "name: NAME, lables: {}", 1), "metadata.lables"},
		{"a bad label", strings.Replace(with("replicas: 1"), "name: NAME", `name: NAME, labels: {a: "b c"}`, 1), "metadata.labels"},
		{"text for a number", with(`replicas: "2"`), "spec.replicas"},
		{"a number for text", container("env: [{name: A, value: 1}]"), "env[0].value"},
		{"a bad quantity", container("resources: {limits: {cpu: lots}}"), "limits.cpu"},
		{"a port twice", container("ports: [{containerPort: 1}, {containerPort: 1}]"), "Duplicate value"},
		{"no rollout", worker("NAME", pods("v1")), "spec.rollout"},
		{"no Pods", worker("NAME", allAtOnce), "set exactly one of template"},
		{"two shapes", with("deployment: {" + pods("v1") + "}"), "set exactly one of template"},
		{"a group called default", worker("NAME", allAtOnce, "workerGroups: [{name: default, deployment: {"+pods("v1")+"}}]"), "reserved"},
		{"an unknown strategy", rollout("strategy: Canary"), "spec.rollout.strategy"},
		{"no steps", rollout("strategy: Progressive"), "steps are required"},
		{"falling steps", rollout("strategy: Progressive, steps: [{rampPercentage: 20, pauseDuration: 1m}, {rampPercentage: 10, pauseDuration: 1m}]"), "must be higher"},
		{"a step of 100", rollout("strategy: Progressive, steps: [{rampPercentage: 100, pauseDuration: 1m}]"), "rampPercentage"},
		{"days", with("sunset: {deleteDelay: 5d}"), "write days as hours"},
		{"a dot in the name", strings.Replace(with("replicas: 1"), "NAME", "NAME.v2", 1), "cannot contain '.'"},
		{"a capital in the name", strings.Replace(with("replicas: 1"), "NAME", "NAME-A", 1), "metadata.name"},
		{"a long name", strings.Replace(with("replicas: 1"), "NAME", "NAME"+strings.Repeat("x", 64), 1), "63 characters"},
		{"an address with a scheme", object("Connection", "NAME", `hostPort: "https://a:1"`), "no scheme"},
		{"two credentials", object("Connection", "NAME", `hostPort: "a:1", mutualTLSSecretRef: {name: a}, apiKeySecretRef: {name: a, key: k}`), "Only one of"},
		{"a template for nobody", object("WorkerResourceTemplate", "NAME", pdb), "exactly one of workerDeploymentRef"},
	}
}

var _ = Describe("lint and the API server agree on", Ordered, ContinueOnFailure, func() {
	var u user
	var dir string
	var findings manifest.Findings
	path := func(i int) string { return filepath.Join(dir, fmt.Sprintf("%d.yaml", i)) }
	text := func(i int) []byte {
		return []byte(strings.ReplaceAll(lintCases()[i].manifest, "NAME", fmt.Sprint("case-", i)))
	}

	BeforeAll(func() {
		u, dir = newUser(), GinkgoT().TempDir()
		for i := range lintCases() {
			Expect(os.WriteFile(path(i), text(i), 0o600)).To(Succeed())
		}
		findings = asJSON[lint.Result](u, 1, "lint", "-f", dir).Findings
	})

	for i, c := range lintCases() {
		It(c.name, func() {
			object := &unstructured.Unstructured{}
			Expect(yaml.Unmarshal(text(i), &object.Object)).To(Succeed())
			object.Object["metadata"].(map[string]any)["namespace"] = u.Namespace
			refusal := u.Client.Create(u.Ctx, object, client.DryRunAll, client.FieldValidation(metav1.FieldValidationStrict))
			found := slices.DeleteFunc(slices.Clone(findings), func(f manifest.Finding) bool { return f.File != path(i) })
			if c.word == "" {
				Expect(refusal).NotTo(HaveOccurred())
				Expect(found).To(BeEmpty())
				return
			}
			Expect(refusal).To(MatchError(ContainSubstring(c.word)))
			Expect(found).To(ContainElement(And(HaveField("Severity", manifest.Error), Or(HaveField("Field", ContainSubstring(c.word)), HaveField("Message", ContainSubstring(c.word))))))
		})
	}
})
