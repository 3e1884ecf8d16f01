// Package release installs the chart on the local cluster with real Helm, and
// stands in for the kubelet and the Service network, which that cluster lacks.
package release

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"strconv"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
	"github.com/shiftwork-operator/shiftwork/test/harness"
)

// Tool runs a pinned program, and returns its standard output. An error holds its standard error.
func Tool(name string, args ...string) (string, error) {
	GinkgoHelper()
	command := exec.Command(harness.Must(localcluster.Tool(name)), args...)
	command.Env = []string{"HOME=" + GinkgoT().TempDir()}
	var stderr bytes.Buffer
	command.Stderr = &stderr
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w: %s", name, args[0], err, &stderr)
	}
	return string(out), nil
}

// Values writes YAML, which may be indented with tabs as a whole, and returns Helm's flag for it.
func Values(text string) string {
	return "--values=" + harness.WriteFile("values.yaml", strings.ReplaceAll(text, "\t", ""))
}

// Release is one release of the chart. Its name must hold "shiftwork", so that its objects bear it too.
type Release struct {
	localcluster.Handle
	Name, Namespace string
	// Service leads the API server's calls to a replica's webhook.
	Service *Service
}

// New prepares a release, in a namespace that admits only restricted Pods.
func New(handle localcluster.Handle, name, namespace string) *Release {
	GinkgoHelper()
	harness.Must(handle.KubectlStdin(fmt.Sprintf(
		"{apiVersion: v1, kind: Namespace, metadata: {name: %s, labels: {pod-security.kubernetes.io/enforce: restricted}}}", namespace), "apply", "-f", "-"))
	return &Release{Handle: handle, Name: name, Namespace: namespace, Service: newService()}
}

// Helm runs a command on the release.
func (r *Release) Helm(verb string, args ...string) (string, error) {
	GinkgoHelper()
	return Tool("helm", append([]string{verb, r.Name, "--kubeconfig", r.Kubeconfig, "--namespace", r.Namespace}, args...)...)
}

// Apply installs or upgrades the release from the checkout's chart.
func (r *Release) Apply(args ...string) {
	GinkgoHelper()
	r.ApplyChart(harness.InRepo("config"), args...)
}

// ApplyChart is Apply from another folder.
func (r *Release) ApplyChart(chart string, args ...string) {
	GinkgoHelper()
	harness.Must(r.Helm("upgrade", append([]string{chart, "--install", "--set=webhook.port=" + strconv.Itoa(r.Service.port)}, args...)...))
	// The API server follows an ExternalName, and still checks the certificate for the Service's own name.
	_, err := harness.Must(r.Clientset()).CoreV1().Services(r.Namespace).Patch(context.Background(), r.Name+"-webhook", types.MergePatchType,
		[]byte(`{"spec": {"type": "ExternalName", "externalName": "127.0.0.1", "clusterIP": null, "clusterIPs": null}}`), metav1.PatchOptions{})
	Expect(err).To(Or(Succeed(), MatchError(ContainSubstring("not found"))))
}

// User is the name under which the operator calls the API server.
func (r *Release) User() string { return "system:serviceaccount:" + r.Namespace + ":" + r.Name }

// Get runs kubectl get in the release's namespace.
func (r *Release) Get(args ...string) (string, error) {
	return r.Kubectl(append([]string{"get", "-n", r.Namespace}, args...)...)
}
