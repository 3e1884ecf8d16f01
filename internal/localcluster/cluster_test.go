package localcluster_test

import (
	"crypto/tls"
	"encoding/json"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	admissionv1 "k8s.io/api/admission/v1"
	registrationv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
)

var _ = Describe("A cluster", func() {
	It("is usable through a handle that was sent as JSON", func(ctx SpecContext) {
		var attached localcluster.Handle
		Expect(json.Unmarshal(must(json.Marshal(cluster.Handle)), &attached)).To(Succeed())

		Expect(attached.Kubectl("api-resources", "--api-group=temporal.io")).To(ContainSubstring("Connection"))
		Expect(attached.CreateTemporalNamespace(ctx, "late")).To(Succeed())
		Expect(attached.TemporalCLI("workflow", "count", "--namespace=late")).To(ContainSubstring("Total: 0"))
	}, specTimeout)

	It("holds a ServiceAccount to its roles, through the counting proxy too", func(ctx SpecContext) {
		must(cluster.Kubectl("create", "serviceaccount", "reader"))
		must(cluster.Kubectl("create", "rolebinding", "reader", "--clusterrole=view", "--serviceaccount=default:reader"))
		reader := cluster.Handle
		reader.Kubeconfig = must(cluster.ServiceAccountKubeconfig(ctx, "default", "reader"))
		proxy := must(reader.StartAPIProxy())
		DeferCleanup(proxy.Close)
		reader.Kubeconfig = proxy.Kubeconfig
		accounts := must(reader.Clientset()).CoreV1().ServiceAccounts("default")
		Eventually(ctx, accounts.List).WithArguments(metav1.ListOptions{}).ShouldNot(BeNil())
		proxy.ResetCounts()

		must(accounts.Get(ctx, "reader", metav1.GetOptions{}))
		Expect(accounts.Delete(ctx, "reader", metav1.DeleteOptions{})).To(MatchError(ContainSubstring("forbidden")))
		watch := must(accounts.Watch(ctx, metav1.ListOptions{}))
		defer watch.Stop()
		Eventually(ctx, watch.ResultChan()).Should(Receive())

		Expect(proxy.Requests()).To(Equal(localcluster.Counts{"get serviceaccounts": 1, "delete serviceaccounts": 1}))
		Expect(proxy.Writes()).To(Equal(localcluster.Counts{"delete serviceaccounts": 1}))
		Expect(proxy.Watches()).To(Equal(localcluster.Counts{"watch serviceaccounts": 1}))
	}, specTimeout)

	It("calls an admission webhook at a loopback URL", func(ctx SpecContext) {
		ca := must(localcluster.NewCA())
		pair := must(ca.IssueServer())
		server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			defer GinkgoRecover()
			var review admissionv1.AdmissionReview
			Expect(json.NewDecoder(r.Body).Decode(&review)).To(Succeed())
			review.Response = &admissionv1.AdmissionResponse{UID: review.Request.UID, Result: &metav1.Status{Message: "no quotas today"}}
			Expect(json.NewEncoder(w).Encode(review)).To(Succeed())
		}))
		server.TLS = &tls.Config{Certificates: []tls.Certificate{must(tls.X509KeyPair(pair.Cert, pair.Key))}}
		server.StartTLS()
		DeferCleanup(server.Close)
		must(kube.AdmissionregistrationV1().ValidatingWebhookConfigurations().Create(ctx, &registrationv1.ValidatingWebhookConfiguration{
			Name: "no-quotas",
			Webhooks: []registrationv1.ValidatingWebhook{{
				Name:                    "quotas.example.com",
				ClientConfig:            registrationv1.WebhookClientConfig{URL: &server.URL, CABundle: ca.Cert},
				SideEffects:             new(registrationv1.SideEffectClassNone),
				AdmissionReviewVersions: []string{"v1"},
				Rules: []registrationv1.RuleWithOperations{{
					Operations: []registrationv1.OperationType{registrationv1.Create},
					APIGroups:  []string{""}, APIVersions: []string{"v1"}, Resources: []string{"resourcequotas"},
				}},
			}},
		}, metav1.CreateOptions{}))

		Eventually(ctx, func() error {
			_, err := cluster.Kubectl("create", "quota", "q", "--hard=pods=1", "--dry-run=server")
			return err
		}).Should(MatchError(ContainSubstring("no quotas today")))
	}, specTimeout)

	It("runs a Deployment's Pods, and collects them when it goes", func(ctx SpecContext) {
		must(cluster.Kubectl("create", "deployment", "web", "--image=web", "--replicas=2"))
		must(cluster.Kubectl("wait", "deployment/web", "--for=jsonpath={.status.availableReplicas}=2", "--timeout=1m"))
		must(cluster.Kubectl("delete", "deployment/web"))
		Eventually(ctx, func() (string, error) { return cluster.Kubectl("get", "pods", "-l", "app=web", "-o", "name") }).Should(BeEmpty())
	}, specTimeout)

	It("keeps its data, and accounts for every workflow, across restarts", func(ctx SpecContext) {
		a := newApp()
		createPod(ctx, a.podSpec("v1"))
		a.promote(ctx, "v1")
		open := must(a.Start(ctx, localcluster.PinnedWorkflow))
		stream := a.Stream(localcluster.StreamOptions{Workflow: localcluster.PinnedWorkflow, Hold: 300 * time.Millisecond})
		Eventually(ctx, stream.Closed).Should(BeNumerically(">=", 2))

		cluster.StopTemporal()
		cluster.StopAPIServer()
		Expect(cluster.Kubectl("get", "pods")).Error().To(MatchError(ContainSubstring("refused")))
		Expect(cluster.RestartAPIServer(ctx)).To(Succeed())
		bornInOutage := createPod(ctx, a.podSpec("v2"))
		Eventually(ctx, bornInOutage.ready).Should(BeTrue())
		Expect(bornInOutage.workerStarted()).To(BeEmpty())
		Expect(cluster.RestartTemporal(ctx)).To(Succeed())

		Eventually(ctx, bornInOutage.workerStarted).ShouldNot(BeEmpty())
		Expect(a.Finish(ctx, open)).To(Equal("v1"))
		report := stream.Stop(ctx)
		Expect(report.Lost).To(BeEmpty())
		Expect(report.Completed).To(Equal(map[string]int{"v1": report.Started}))
	}, specTimeout)
})

var _ = Describe("Starting", func() {
	It("says how to get a missing tool", func(ctx SpecContext) {
		GinkgoT().Setenv("SHIFTWORK_TOOLS", GinkgoT().TempDir())
		Expect(localcluster.Start(ctx, localcluster.Options{})).Error().To(MatchError(ContainSubstring("make tools")))
	}, specTimeout)

	It("shows the log of a server that fails, and leaves nothing", func(ctx SpecContext) {
		temp := GinkgoT().TempDir()
		GinkgoT().Setenv("TMPDIR", temp)
		port := must(localcluster.FreePort())
		// A missing folder of CRDs fails the start late, when the servers are up.
		_, err := localcluster.Start(ctx, localcluster.Options{TemporalPort: port, CRDs: []string{filepath.Join(temp, "absent")}})
		Expect(err).To(MatchError(ContainSubstring("absent")))
		Expect(localcluster.PortIsFree(port)).To(BeTrue())

		_, err = localcluster.StartAPIServer(ctx, localcluster.Options{APIServerArgs: []string{"--no-such-flag"}})
		Expect(err).To(MatchError(ContainSubstring("unknown flag: --no-such-flag")))
		Expect(os.ReadDir(temp)).To(BeEmpty())
	}, specTimeout)

	It("does not take another program's port for its Temporal", func(ctx SpecContext) {
		_, port, err := net.SplitHostPort(cluster.TemporalAddress)
		Expect(err).NotTo(HaveOccurred())
		_, err = localcluster.StartTemporal(ctx, localcluster.Options{TemporalPort: must(strconv.Atoi(port))})
		Expect(err).To(MatchError(ContainSubstring("is in use")))
	}, specTimeout)
})

var _ = Describe("An operator process", func() {
	It("gets its flags and kubeconfig, and can be killed, restarted and stopped", func(ctx SpecContext) {
		script := filepath.Join(GinkgoT().TempDir(), "operator")
		Expect(os.WriteFile(script, []byte("#!/bin/sh\ntrap 'exit 0' TERM\necho \"$$ $* $KUBECONFIG $A\"\nwhile :; do /bin/sleep 0.1; done\n"), 0o700)).To(Succeed())
		operator := must(cluster.StartOperator(localcluster.OperatorOptions{Binary: script, Args: []string{"--x"}, Env: []string{"A=b"}}))
		DeferCleanup(operator.Kill)
		greeting := func() OmegaMatcher {
			return ContainSubstring("%d --metrics-bind-address=0 --health-probe-bind-address=0 --x %s b", operator.PID(), cluster.Kubeconfig)
		}
		Eventually(ctx, operator.Log).Should(greeting())

		first := operator.PID()
		operator.Kill()
		Expect(operator.Exited()).To(BeClosed())
		Expect(operator.Restart()).To(Succeed())
		Expect(operator.PID()).NotTo(Equal(first))
		Eventually(ctx, operator.Log).Should(greeting())
		Expect(operator.Stop()).To(Succeed())
	}, specTimeout)
})
