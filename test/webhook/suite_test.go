// Package webhook_test sends manifests through a real API server to the webhook that the chart installs.
package webhook_test

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"

	jsonpatch "github.com/evanphx/json-patch/v5"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	logf "sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/yaml"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
	. "github.com/shiftwork-operator/shiftwork/test/harness"
	"github.com/shiftwork-operator/shiftwork/test/install/release"
)

var (
	cluster *localcluster.Cluster
	chart   *release.Release
	audit   release.Audit
	// The API server calls follower, so every spec shows that a replica serves without leading.
	leader, follower *release.Replica
)

func TestWebhook(t *testing.T) {
	RegisterFailHandler(Fail)
	Configure()
	RunSpecs(t, "Webhook")
}

// values allow a kind that is not installed, one that is cluster-scoped, and one with the wrong resource for RBAC.
func values() string {
	return release.Values(fmt.Sprintf(`
	crds: {install: false}
	workerResourceTemplate:
	  allowedResources:
	    - {apiGroups: [autoscaling], kinds: [HorizontalPodAutoscaler], resources: [horizontalpodautoscalers]}
	    - {apiGroups: [keda.sh], kinds: [ScaledObject], resources: [scaledobjects]}
	    - {apiGroups: [policy], kinds: [PodDisruptionBudget], resources: [poddisruptionbudgets]}
	    - {apiGroups: [example.com], kinds: [Absent, Fleeting], resources: [absents, fleetings]}
	    - {apiGroups: [""], kinds: [PersistentVolume, Service], resources: [limitranges]}
	plugins:
	  - {name: sidecar, image: plugins, path: /sidecar, sha256: %[1]q}
	  - {name: broken, path: /missing, sha256: %[1]q}`, release.Checksum("sidecar")))
}

var _ = BeforeSuite(func(ctx context.Context) {
	logf.SetLogger(GinkgoLogr)
	audit = release.NewAudit("{level: Request, resources: [{group: authorization.k8s.io, resources: [subjectaccessreviews]}]}")
	cluster = Must(localcluster.Start(ctx, localcluster.Options{
		APIServerArgs: audit.Flags,
		CRDs:          []string{InRepo("config/crd/bases"), InRepo("test/e2e/testdata/scaledobjects.yaml")},
	}))
	DeferCleanup(cluster.Stop)
	chart = release.New(cluster.Handle, "shiftwork", "shiftwork-system")
	chart.Apply(values())
	leader = chart.Run("shiftwork")
	Eventually(func() (string, error) { return chart.Get("lease/shiftwork", "-o=jsonpath={.spec.holderIdentity}") }).ShouldNot(BeEmpty())
	follower = chart.Run("shiftwork")
	chart.Service.RouteTo(follower)
	Eventually(func() error { return connected().try(worker("")).err }).Should(Succeed())
})

// user applies manifests in a namespace of the spec's own.
type user struct {
	*Env
	as rest.ImpersonationConfig
}

func bare() user { return user{Env: NewEnv(cluster.Handle, localcluster.DefaultNamespace)} }

func connected() user {
	u := bare()
	u.Connect(ConnectionName, v1alpha1.ConnectionSpec{HostPort: u.TemporalAddress})
	return u
}

// answer is what the API server said.
type answer struct {
	err      error
	mu       sync.Mutex
	warnings []string
}

func (a *answer) HandleWarningHeader(_ int, _, text string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.warnings = append(a.warnings, text)
}

// Faults lists a refusal's causes, each as "field: message".
func (a *answer) Faults() (faults []string) {
	if a.err == nil {
		return nil
	}
	Expect(a.err).To(And(Satisfy(apierrors.IsInvalid), MatchError(ContainSubstring(`webhook "validate.shiftwork.io" denied`))))
	for _, cause := range a.err.(apierrors.APIStatus).Status().Details.Causes {
		faults = append(faults, cause.Field+": "+cause.Message)
	}
	return faults
}

func (a *answer) Warnings() []string { return a.warnings }

// send makes a request, and again if the machine was too busy for the preflight to end.
func (u user) send(request func(client.Client) error) (a *answer) {
	GinkgoHelper()
	Eventually(func() string {
		a = u.sendOnce(request)
		return strings.Join(a.warnings, "\n")
	}).ShouldNot(MatchRegexp("ran out of time|did not answer in time|does not answer"))
	return a
}

func (u user) sendOnce(request func(client.Client) error) *answer {
	a, config := &answer{}, Must(u.RESTConfig())
	config.Impersonate, config.WarningHandler = u.as, a
	a.err = request(Must(client.New(config, client.Options{Mapper: u.Client.RESTMapper(), Scheme: u.Client.Scheme()})))
	return a
}

func (u user) creation(object *unstructured.Unstructured) func(client.Client) error {
	object.SetNamespace(u.Namespace)
	return func(c client.Client) error { return c.Create(u.Ctx, object.DeepCopy(), client.DryRunAll) }
}

// try asks to create an object, and stores nothing.
func (u user) try(object *unstructured.Unstructured) *answer {
	GinkgoHelper()
	return u.send(u.creation(object))
}

// tryEdit asks to merge a patch, written in YAML, into a stored object.
func (u user) tryEdit(object *unstructured.Unstructured, patch string) *answer {
	GinkgoHelper()
	return u.send(func(c client.Client) error {
		return c.Patch(u.Ctx, object.DeepCopy(), client.RawPatch("application/merge-patch+json", Must(yaml.YAMLToJSON([]byte(patch)))), client.DryRunAll)
	})
}

func (u user) store(object *unstructured.Unstructured) *unstructured.Unstructured {
	GinkgoHelper()
	u.Create(object)
	return object
}

func manifest(kind, name, spec, patch string) *unstructured.Unstructured {
	base := Must(yaml.YAMLToJSON(fmt.Appendf(nil, "{apiVersion: temporal.io/v1alpha1, kind: %s, metadata: {name: %s}, spec: {%s}}", kind, name, spec)))
	object := &unstructured.Unstructured{}
	Expect(object.UnmarshalJSON(Must(jsonpatch.MergePatch(base, Must(yaml.YAMLToJSON([]byte("{spec: {"+patch+"}}"))))))).To(Succeed())
	return object
}

// worker is a sound WorkerDeployment, with fields merged into its spec.
func worker(fields string) *unstructured.Unstructured {
	return manifest(v1alpha1.KindWorkerDeployment, "orders", `rollout: {strategy: AllAtOnce},
		workerOptions: {connectionRef: {name: temporal}, temporalNamespace: default},
		template: {spec: {containers: [{name: worker, image: "worker:v1", env: [{name: WORKER_NEVER_POLLS, value: "true"}]}]}}`, fields)
}

func template(name, spec string) *unstructured.Unstructured {
	return manifest(v1alpha1.KindWorkerResourceTemplate, name, "workerDeploymentRef: {name: orders}", spec)
}

func hpa(fields string) string {
	return `template: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, spec: {maxReplicas: 5, ` + fields + `}}`
}

func scaledObject(fields, metadata string) string {
	return `template: {apiVersion: keda.sh/v1alpha1, kind: ScaledObject, spec: {scaleTargetRef: {}, ` + fields +
		` triggers: [{type: temporal, metadata: {` + metadata + ` endpoint: "temporal:7233", taskQueue: orders}}]}}`
}

func matching(patterns []string) types.GomegaMatcher {
	matchers := make([]types.GomegaMatcher, len(patterns))
	for i, pattern := range patterns {
		matchers[i] = MatchRegexp(pattern)
	}
	return ConsistOf(matchers)
}

// refuse matches an answer with exactly these faults.
func refuse(faults ...string) types.GomegaMatcher { return HaveField("Faults()", matching(faults)) }

// admit matches an answer with no fault, and exactly these warnings.
func admit(warnings ...string) types.GomegaMatcher {
	return And(refuse(), HaveField("Warnings()", matching(warnings)))
}
