package cli_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/shiftwork-operator/shiftwork/internal/cli"
)

func TestOfflineCommands(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "kubectl shiftwork, with no cluster")
}

// checkout is the repository's root. Each spec runs in an empty folder, with no kubeconfig.
var checkout string

var _ = BeforeSuite(func() {
	var err error
	checkout, err = filepath.Abs("../..")
	Expect(err).NotTo(HaveOccurred())
})

var _ = BeforeEach(func() {
	dir := GinkgoT().TempDir()
	GinkgoT().Chdir(dir)
	GinkgoT().Setenv("KUBECONFIG", filepath.Join(dir, "no-kubeconfig"))
	GinkgoT().Setenv("KUBERNETES_SERVICE_HOST", "")
})

type result struct {
	Code        int
	Out, ErrOut string
}

func run(stdin string, args ...string) result {
	streams, in, out, errOut := genericiooptions.NewTestIOStreams()
	in.WriteString(stdin)
	code := cli.Run(context.Background(), args, streams)
	return result{code, out.String(), errOut.String()}
}

// succeed returns the standard output of a command that must end with 0.
func succeed(stdin string, args ...string) string {
	GinkgoHelper()
	r := run(stdin, args...)
	Expect(r.Code).To(BeZero(), r.Out+r.ErrOut)
	return r.Out
}

func write(path, content string) string {
	GinkgoHelper()
	Expect(os.MkdirAll(filepath.Dir(path), 0o700)).To(Succeed())
	Expect(os.WriteFile(path, []byte(content), 0o600)).To(Succeed())
	return path
}

func read(path ...string) string {
	GinkgoHelper()
	content, err := os.ReadFile(filepath.Join(path...))
	Expect(err).NotTo(HaveOccurred())
	return string(content)
}

const (
	orders = `apiVersion: temporal.io/v1alpha1
kind: WorkerDeployment
metadata:
  name: orders
spec:
  rollout:
    strategy: AllAtOnce
  workerOptions:
    connectionRef:
      name: temporal
    temporalNamespace: default
  template:
    spec:
      containers:
        - name: worker
          image: orders:v1
`
	connection = `apiVersion: temporal.io/v1alpha1
kind: Connection
metadata:
  name: temporal
spec:
  hostPort: temporal:7233
`
	hpa = `apiVersion: temporal.io/v1alpha1
kind: WorkerResourceTemplate
metadata:
  name: hpa
spec:
  workerDeploymentRef:
    name: orders
  template:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    spec:
      scaleTargetRef: {}
      maxReplicas: 5
`
	clean = orders + "---\n" + connection + "---\n" + hpa
)

// edit replaces text that must be there.
func edit(text string, pairs ...string) string {
	for i := 0; i < len(pairs); i += 2 {
		if !strings.Contains(text, pairs[i]) {
			panic(fmt.Sprintf("no %q to replace", pairs[i]))
		}
		text = strings.Replace(text, pairs[i], pairs[i+1], 1)
	}
	return text
}

func containing(parts ...string) OmegaMatcher {
	matchers := make([]OmegaMatcher, len(parts))
	for i, part := range parts {
		matchers[i] = ContainSubstring(part)
	}
	return And(matchers...)
}
