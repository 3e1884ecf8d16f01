package localcluster_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/rand"
	"k8s.io/client-go/kubernetes"

	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
)

const (
	temporalNamespace = "extra"
	specTimeout       = NodeTimeout(2 * time.Minute)
	// ownerEnv turns the test binary into a program that starts a cluster and waits to be killed.
	ownerEnv = "LOCALCLUSTER_TEST_OWNER"
)

var (
	cluster  *localcluster.Cluster
	kube     *kubernetes.Clientset
	temporal client.Client
)

func TestMain(m *testing.M) {
	if os.Getenv(ownerEnv) == "" {
		os.Exit(m.Run())
	}
	owned, err := localcluster.StartTemporal(context.Background(), localcluster.Options{})
	if err == nil {
		err = json.NewEncoder(os.Stdout).Encode(owned.Handle)
	}
	if err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
	time.Sleep(time.Hour)
}

func TestLocalCluster(t *testing.T) {
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(time.Minute)
	SetDefaultEventuallyPollingInterval(100 * time.Millisecond)
	RunSpecs(t, "Local cluster")
}

var _ = BeforeSuite(func(ctx SpecContext) {
	cluster = must(localcluster.Start(ctx, localcluster.Options{
		CRDs:               []string{"../../config/crd/bases/temporal.io_connections.yaml"},
		TemporalNamespaces: []string{temporalNamespace},
	}))
	DeferCleanup(cluster.Stop)
	kube = must(cluster.Clientset())
	temporal = must(cluster.TemporalClient(temporalNamespace))
	DeferCleanup(temporal.Close)
})

func must[T any](value T, err error) T {
	GinkgoHelper()
	Expect(err).NotTo(HaveOccurred())
	return value
}

// app plays the operator for one worker deployment.
type app struct {
	localcluster.Queue
	deployment string
}

func newApp() app {
	name := "app-" + rand.String(6)
	return app{
		Client: temporal, Name: localcluster.DefaultTaskQueue("default", name),
		deployment: "default/" + name,
	}
}

// podSpec takes environment variables as name, value, name, value.
func (a app) podSpec(buildID string, env ...string) corev1.PodSpec {
	env = append([]string{
		"TEMPORAL_ADDRESS", cluster.TemporalAddress,
		"TEMPORAL_NAMESPACE", temporalNamespace,
		"TEMPORAL_DEPLOYMENT_NAME", a.deployment,
		"TEMPORAL_WORKER_BUILD_ID", buildID,
	}, env...)
	container := corev1.Container{Name: "worker", Image: "worker:" + buildID}
	for i := 0; i < len(env); i += 2 {
		container.Env = slices.DeleteFunc(container.Env, func(v corev1.EnvVar) bool { return v.Name == env[i] })
		container.Env = append(container.Env, corev1.EnvVar{Name: env[i], Value: env[i+1]})
	}
	return corev1.PodSpec{Containers: []corev1.Container{container}}
}

func (a app) promote(ctx context.Context, buildID string) {
	GinkgoHelper()
	Eventually(ctx, func() error {
		_, err := temporal.WorkflowService().SetWorkerDeploymentCurrentVersion(ctx, &workflowservice.SetWorkerDeploymentCurrentVersionRequest{
			Namespace: temporalNamespace, DeploymentName: a.deployment, BuildId: buildID, Identity: "test",
		})
		return err
	}).Should(Succeed())
}

// startOn waits for the version to register, since a pinned start fails until then.
func (a app) startOn(ctx context.Context, buildID, workflowType string, args ...any) (run client.WorkflowRun) {
	GinkgoHelper()
	Eventually(ctx, func() (err error) {
		run, err = a.StartOn(ctx, a.deployment, buildID, workflowType, args...)
		return err
	}).Should(Succeed())
	return run
}

// podName reads its Pod afresh for each question.
type podName string

func createPod(ctx context.Context, spec corev1.PodSpec) podName {
	GinkgoHelper()
	pod := &corev1.Pod{GenerateName: "worker-", Spec: spec}
	name := must(kube.CoreV1().Pods("default").Create(ctx, pod, metav1.CreateOptions{})).Name
	DeferCleanup(func(ctx context.Context) error {
		return kube.CoreV1().Pods("default").Delete(ctx, name, metav1.DeleteOptions{})
	})
	return podName(name)
}

func (n podName) get() *corev1.Pod {
	return must(kube.CoreV1().Pods("default").Get(context.Background(), string(n), metav1.GetOptions{}))
}

func (n podName) ready() bool {
	return slices.ContainsFunc(n.get().Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
	})
}

func (n podName) workerStarted() string {
	return n.get().Annotations[localcluster.AnnotationWorkerStarted]
}

func (n podName) annotate(change string) {
	GinkgoHelper()
	must(cluster.Kubectl("annotate", "pod", string(n), change))
}
