package localcluster_test

import (
	"context"
	"crypto/tls"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/api/workflowservice/v1"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
)

func startProxy(options localcluster.TemporalProxyOptions) *localcluster.TemporalProxy {
	proxy := must(cluster.StartTemporalProxy(options))
	DeferCleanup(proxy.Close)
	return proxy
}

func dial(proxy *localcluster.TemporalProxy, transport credentials.TransportCredentials) *grpc.ClientConn {
	conn := must(grpc.NewClient(proxy.Address, grpc.WithTransportCredentials(transport)))
	DeferCleanup(conn.Close)
	return conn
}

func describe(ctx context.Context, conn *grpc.ClientConn, namespace string) (string, error) {
	reply, err := workflowservice.NewWorkflowServiceClient(conn).DescribeNamespace(ctx, &workflowservice.DescribeNamespaceRequest{Namespace: namespace})
	return reply.GetNamespaceInfo().GetName(), err
}

func haveCode(code codes.Code) OmegaMatcher { return WithTransform(status.Code, Equal(code)) }

// mountSecret mounts a Secret at /tls.
func mountSecret(spec *corev1.PodSpec, name string) {
	spec.Volumes = []corev1.Volume{{Name: "tls", Secret: &corev1.SecretVolumeSource{SecretName: name}}}
	spec.Containers[0].VolumeMounts = []corev1.VolumeMount{{Name: "tls", MountPath: "/tls"}}
}

func createSecret(ctx context.Context, name string, data map[string][]byte) {
	must(kube.CoreV1().Secrets("default").Create(ctx, &corev1.Secret{Name: name, Data: data}, metav1.CreateOptions{}))
}

var _ = Describe("The Temporal proxy", func() {
	It("counts, fails and rewrites calls, and keeps the type of Temporal's errors", func(ctx SpecContext) {
		proxy := startProxy(localcluster.TemporalProxyOptions{})
		conn := dial(proxy, insecure.NewCredentials())
		_, err := describe(ctx, conn, "absent")
		Expect(serviceerror.FromStatus(status.Convert(err))).To(BeAssignableToTypeOf(&serviceerror.NamespaceNotFound{}))

		proxy.Intercept("DescribeNamespace", localcluster.Rewrite(func(reply *workflowservice.DescribeNamespaceResponse) {
			reply.NamespaceInfo.Name += "!"
		}))
		remove := proxy.Intercept(localcluster.AnyMethod, localcluster.Fail(serviceerror.NewNotFound("gone")))
		Expect(describe(ctx, conn, "default")).Error().To(haveCode(codes.NotFound))
		remove()
		Expect(describe(ctx, conn, "default")).To(Equal("default!"))
		Expect(proxy.Calls()).To(Equal(localcluster.Counts{"DescribeNamespace": 3}))
	}, specTimeout)

	DescribeTable("has outages that end",
		func(ctx SpecContext, begin func(*localcluster.TemporalProxy), patience time.Duration, code codes.Code) {
			proxy := startProxy(localcluster.TemporalProxyOptions{})
			conn := dial(proxy, insecure.NewCredentials())
			must(describe(ctx, conn, "default"))

			begin(proxy)
			brief, cancel := context.WithTimeout(ctx, patience)
			defer cancel()
			Expect(describe(brief, conn, "default")).Error().To(haveCode(code))
			proxy.Restore()
			Eventually(ctx, describe).WithArguments(conn, "default").Should(Equal("default"))
		},
		Entry("a cut", (*localcluster.TemporalProxy).Cut, time.Minute, codes.Unavailable, specTimeout),
		Entry("a black hole", (*localcluster.TemporalProxy).BlackHole, 300*time.Millisecond, codes.DeadlineExceeded, specTimeout),
	)

	It("demands a client certificate, which a worker reads from its volume", func(ctx SpecContext) {
		ca, a := must(localcluster.NewCA()), newApp()
		proxy := startProxy(localcluster.TemporalProxyOptions{CA: ca, MutualTLS: true, ServerName: "temporal.test"})
		anonymous := dial(proxy, credentials.NewTLS(&tls.Config{RootCAs: ca.Pool(), ServerName: "temporal.test"}))
		Expect(describe(ctx, anonymous, "default")).Error().To(haveCode(codes.Unavailable))

		spec := a.podSpec("v1", "TEMPORAL_ADDRESS", proxy.Address, "TEMPORAL_TLS", "true", "TEMPORAL_TLS_SERVER_NAME", "temporal.test",
			"TEMPORAL_TLS_CLIENT_CERT_PATH", "/tls/tls.crt", "TEMPORAL_TLS_CLIENT_KEY_PATH", "/tls/tls.key", "TEMPORAL_TLS_SERVER_CA_CERT_PATH", "/tls/ca.crt")
		mountSecret(&spec, "mutual")
		pod := createPod(ctx, spec)
		Eventually(ctx, func() corev1.PodStatus { return pod.get().Status }).Should(waitingFor("CreateContainerConfigError"))
		pair := must(ca.IssueClient("worker", time.Now().Add(time.Hour)))
		createSecret(ctx, "mutual", map[string][]byte{"tls.crt": pair.Cert, "tls.key": pair.Key, "ca.crt": ca.Cert})

		Expect(localcluster.Result(ctx, a.startOn(ctx, "v1", localcluster.QuickWorkflow))).To(Equal("v1"))
		Expect(pod.get().Status.ContainerStatuses[0].State.Waiting).To(BeNil())
		Expect(proxy.Calls()).To(BeEmpty())
	}, specTimeout)

	It("demands an API key and the namespace header, which a worker sends", func(ctx SpecContext) {
		ca, a := must(localcluster.NewCA()), newApp()
		proxy := startProxy(localcluster.TemporalProxyOptions{CA: ca, APIKeys: []string{"old"}})
		conn := dial(proxy, credentials.NewTLS(&tls.Config{RootCAs: ca.Pool()}))
		keyOnly := metadata.AppendToOutgoingContext(ctx, "authorization", "Bearer old")
		complete := metadata.AppendToOutgoingContext(keyOnly, "temporal-namespace", "default")
		Expect(describe(complete, conn, "default")).To(Equal("default"))
		Expect(describe(keyOnly, conn, "default")).Error().To(haveCode(codes.PermissionDenied))
		Expect(grpc_health_v1.NewHealthClient(conn).Check(complete, &grpc_health_v1.HealthCheckRequest{})).Error().To(haveCode(codes.PermissionDenied))
		Expect(workflowservice.NewWorkflowServiceClient(conn).GetSystemInfo(complete, &workflowservice.GetSystemInfoRequest{})).Error().To(haveCode(codes.PermissionDenied))
		proxy.SetAPIKeys("new")
		Expect(describe(complete, conn, "default")).Error().To(haveCode(codes.Unauthenticated))

		createSecret(ctx, "cloud", map[string][]byte{"key": []byte("new"), "ca.crt": ca.Cert})
		spec := a.podSpec("v1", "TEMPORAL_ADDRESS", proxy.Address, "TEMPORAL_TLS_SERVER_CA_CERT_PATH", "/tls/ca.crt")
		mountSecret(&spec, "cloud")
		spec.Containers[0].Env = append(spec.Containers[0].Env, corev1.EnvVar{Name: "TEMPORAL_API_KEY", ValueFrom: &corev1.EnvVarSource{
			SecretKeyRef: &corev1.SecretKeySelector{Name: "cloud", Key: "key"},
		}})
		createPod(ctx, spec)
		Expect(localcluster.Result(ctx, a.startOn(ctx, "v1", localcluster.QuickWorkflow))).To(Equal("v1"))
	}, specTimeout)
})
