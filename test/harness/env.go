// Package harness lets a Ginkgo spec use the operator on the local cluster, in a namespace of its own.
package harness

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	temporalclient "go.temporal.io/sdk/client"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
)

// Patience bounds every wait. It is long because many specs share two cores; no spec measures speed.
const Patience = 90 * time.Second

// ConnectionName is the Connection that workers use unless told otherwise.
const ConnectionName = "temporal"

// Configure sets Gomega's defaults for waiting on real servers, and sends clients' logs to the spec's output.
func Configure() {
	log.SetLogger(GinkgoLogr)
	SetDefaultEventuallyTimeout(Patience)
	SetDefaultEventuallyPollingInterval(250 * time.Millisecond)
	SetDefaultConsistentlyDuration(4 * time.Second)
	SetDefaultConsistentlyPollingInterval(250 * time.Millisecond)
}

// Must returns the value, and fails the spec on an error.
func Must[T any](value T, err error) T {
	GinkgoHelper()
	Expect(err).NotTo(HaveOccurred())
	return value
}

// InRepo returns the path of a file in the checkout.
func InRepo(path ...string) string {
	GinkgoHelper()
	return filepath.Join(append([]string{Must(localcluster.Root())}, path...)...)
}

// Env is one spec's namespace.
type Env struct {
	localcluster.Handle
	Namespace, TemporalNamespace string
	Client                       client.Client
	Temporal                     temporalclient.Client
	// Ctx ends with the spec.
	Ctx context.Context
}

// NewEnv makes a namespace whose workers stop when the spec ends.
func NewEnv(handle localcluster.Handle, temporalNamespace string) *Env {
	GinkgoHelper()
	ctx, cancel := context.WithTimeout(context.Background(), 8*time.Minute)
	scheme := runtime.NewScheme()
	Expect(clientgoscheme.AddToScheme(scheme)).To(Succeed())
	Expect(v1alpha1.AddToScheme(scheme)).To(Succeed())
	e := &Env{
		Handle: handle, TemporalNamespace: temporalNamespace, Ctx: ctx,
		Client:   Must(client.New(Must(handle.RESTConfig()), client.Options{Scheme: scheme})),
		Temporal: Must(handle.TemporalClient(temporalNamespace)),
	}
	namespace := &corev1.Namespace{GenerateName: "t-"}
	Expect(e.Client.Create(ctx, namespace)).To(Succeed())
	e.Namespace = namespace.Name
	DeferCleanup(func() {
		defer cancel()
		defer e.Temporal.Close()
		if CurrentSpecReport().Failed() {
			e.dump()
		}
		Expect(e.Client.DeleteAllOf(ctx, &appsv1.Deployment{}, client.InNamespace(e.Namespace))).To(Succeed())
	})
	return e
}

func (e *Env) dump() {
	for _, args := range [][]string{
		{"get", "wd,wrt,connections", "-o", `jsonpath={range .items[*]}{.kind} {.metadata.name}: {.status}{"\n"}{end}`},
		{"get", "deployments,hpa,controllerrevisions,pods"},
		{"get", "events", "--field-selector=involvedObject.kind=WorkerDeployment"},
	} {
		out, err := e.Kubectl(append(args, "-n", e.Namespace)...)
		fmt.Fprintln(GinkgoWriter, out, err)
	}
}

// RunOperator runs an operator that looks after this namespace alone, until the spec ends.
func (e *Env) RunOperator(options localcluster.OperatorOptions) *localcluster.Process {
	GinkgoHelper()
	options.Args = append([]string{"--watch-namespaces=" + e.Namespace}, options.Args...)
	operator := Must(e.StartOperator(options))
	DeferCleanup(func() {
		operator.Kill()
		output := operator.Log()
		if CurrentSpecReport().Failed() {
			fmt.Fprintln(GinkgoWriter, output[max(0, len(output)-8000):])
		}
		Expect(output).NotTo(Or(ContainSubstring("DATA RACE"), ContainSubstring("Observed a panic")))
	})
	return operator
}

// Run runs kubectl in the namespace, and returns what it printed.
func (e *Env) Run(args ...string) string {
	GinkgoHelper()
	return Must(e.Kubectl(append([]string{"-n", e.Namespace}, args...)...))
}

// Apply applies YAML with kubectl. It may be indented with tabs as a whole, as in a Go string.
func (e *Env) Apply(manifest string) {
	GinkgoHelper()
	Must(e.KubectlStdin(strings.ReplaceAll(manifest, "\t", ""), "-n", e.Namespace, "apply", "-f", "-"))
}

// Create creates an object in the namespace.
func (e *Env) Create(object client.Object) {
	GinkgoHelper()
	object.SetNamespace(e.Namespace)
	Expect(e.Client.Create(e.Ctx, object)).To(Succeed())
}

// Get fills in the named object.
func (e *Env) Get(name string, object client.Object) error {
	return e.Client.Get(e.Ctx, client.ObjectKey{Namespace: e.Namespace, Name: name}, object)
}

// Edit patches the named object.
func Edit[T client.Object](e *Env, name string, object T, edit func(T)) T {
	GinkgoHelper()
	Expect(e.Get(name, object)).To(Succeed())
	before := object.DeepCopyObject().(client.Object)
	edit(object)
	Expect(e.Client.Patch(e.Ctx, object, client.MergeFrom(before))).To(Succeed())
	return object
}

// Connect creates a Connection.
func (e *Env) Connect(name string, spec v1alpha1.ConnectionSpec) {
	GinkgoHelper()
	e.Create(&v1alpha1.Connection{Name: name, Spec: spec})
}

// Proxy runs a proxy in front of Temporal until the spec ends.
func (e *Env) Proxy(options localcluster.TemporalProxyOptions) *localcluster.TemporalProxy {
	GinkgoHelper()
	proxy := Must(e.StartTemporalProxy(options))
	DeferCleanup(proxy.Close)
	return proxy
}

// WriteFile writes a file in a folder that lasts as long as the spec, and returns its path.
func WriteFile(name, content string) string {
	GinkgoHelper()
	path := filepath.Join(GinkgoT().TempDir(), name)
	Expect(os.WriteFile(path, []byte(content), 0o600)).To(Succeed())
	return path
}
