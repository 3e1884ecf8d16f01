// Package cli_test drives the built plugin through real kubectl, against the operator on real servers.
package cli_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gexec"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
	. "github.com/shiftwork-operator/shiftwork/test/harness"
)

var (
	cluster localcluster.Handle
	// plugins is the folder on kubectl's PATH.
	plugins string
)

func TestCommandLine(t *testing.T) {
	RegisterFailHandler(Fail)
	Configure()
	SetDefaultEventuallyPollingInterval(50 * time.Millisecond)
	RunSpecs(t, "kubectl shiftwork")
}

var _ = BeforeSuite(func(ctx context.Context) {
	plugins = GinkgoT().TempDir()
	for _, name := range []string{"kubectl-shiftwork", "kubectl_complete-shiftwork"} {
		Expect(os.Symlink(InRepo("bin/kubectl-shiftwork"), filepath.Join(plugins, name))).To(Succeed())
	}
	started := Must(localcluster.Start(ctx, localcluster.Options{CRDs: []string{InRepo("config/crd/bases")}}))
	DeferCleanup(started.Stop)
	cluster = started.Handle
})

// user runs kubectl in a namespace.
type user struct {
	*Env
	kubeconfig string
}

// newUser is an administrator, in a new namespace with a Connection and no operator.
func newUser() user {
	GinkgoHelper()
	e := NewEnv(cluster, localcluster.DefaultNamespace)
	e.Apply(connection(cluster.TemporalAddress))
	return user{e, cluster.Kubeconfig}
}

func (u user) kubectl(args ...string) *gexec.Session {
	GinkgoHelper()
	cmd := exec.Command(Must(localcluster.Tool("kubectl")), args...)
	cmd.Env = []string{"PATH=" + plugins, "HOME=" + plugins, "KUBECONFIG=" + u.kubeconfig}
	process := Must(gexec.Start(cmd, GinkgoWriter, GinkgoWriter))
	DeferCleanup(func() { process.Kill() })
	return process
}

// start runs one of the plugin's verbs, and does not wait for it.
func (u user) start(args ...string) *gexec.Session {
	GinkgoHelper()
	return u.kubectl(append(append([]string{"shiftwork"}, args...), "-n", u.Namespace)...)
}

// run expects an exit code, and returns standard output followed by standard error.
func (u user) run(code int, args ...string) string {
	GinkgoHelper()
	return finish(u.start(args...), code)
}

func finish(process *gexec.Session, code int) string {
	GinkgoHelper()
	Eventually(process).Should(gexec.Exit())
	output := string(process.Out.Contents()) + string(process.Err.Contents())
	Expect(process.ExitCode()).To(Equal(code), output)
	return output
}

// asJSON runs a verb with "-o json".
func asJSON[T any](u user, code int, args ...string) (result T) {
	GinkgoHelper()
	process := u.start(append(args, "-o", "json")...)
	finish(process, code)
	Expect(json.Unmarshal(process.Out.Contents(), &result)).To(Succeed())
	return result
}

// allowedTo is the same namespace's user with only these verbs, on these resources.
func (u user) allowedTo(verbs, resources string) user {
	GinkgoHelper()
	u.Run("create", "serviceaccount", "limited")
	u.Create(&rbacv1.Role{Name: "limited", Rules: []rbacv1.PolicyRule{
		{Verbs: strings.Split(verbs, ","), APIGroups: []string{rbacv1.APIGroupAll}, Resources: strings.Split(resources, ",")},
	}})
	u.Run("create", "rolebinding", "limited", "--role=limited", "--serviceaccount="+u.Namespace+":limited")
	return user{u.Env, Must(u.ServiceAccountKubeconfig(u.Ctx, u.Namespace, "limited"))}
}

// counted is the same user behind a proxy that counts requests.
func (u user) counted() (user, *localcluster.APIProxy) {
	GinkgoHelper()
	handle := cluster
	handle.Kubeconfig = u.kubeconfig
	proxy := Must(handle.StartAPIProxy())
	DeferCleanup(proxy.Close)
	return user{u.Env, proxy.Kubeconfig}, proxy
}

func file(documents ...string) string {
	GinkgoHelper()
	return WriteFile("manifests.yaml", strings.Join(documents, "\n---\n"))
}

func object(kind, name, spec string) string {
	return fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {name: %s}, spec: {%s}}", v1alpha1.GroupVersion, kind, name, spec)
}

func connection(address string) string {
	return object("Connection", ConnectionName, fmt.Sprintf("hostPort: %q", address))
}

const (
	options   = "workerOptions: {connectionRef: {name: temporal}, temporalNamespace: default}"
	allAtOnce = "rollout: {strategy: AllAtOnce}"
)

// worker is a WorkerDeployment. Each part of its spec is YAML in flow style.
func worker(name string, spec ...string) string {
	return object("WorkerDeployment", name, strings.Join(append(spec, options), ", "))
}

// pods has fields that the API server defaults, and a quantity that Go would respell.
func pods(tag string) string {
	return `template: {spec: {containers: [{name: worker, image: "worker:` + tag + `", ports: [{containerPort: 9090}], resources: {requests: {cpu: "0.5"}}}]}}`
}

func hpa(name string, most int) string {
	return object("WorkerResourceTemplate", name, fmt.Sprintf(
		"workerDeploymentRef: {name: orders}, template: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, spec: {scaleTargetRef: {}, minReplicas: 1, maxReplicas: %d}}", most))
}

func containing(parts ...string) OmegaMatcher {
	matchers := make([]OmegaMatcher, len(parts))
	for i, part := range parts {
		matchers[i] = ContainSubstring(part)
	}
	return And(matchers...)
}
