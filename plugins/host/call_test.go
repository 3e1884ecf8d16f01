package host_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/plugins/host"
	"github.com/shiftwork-operator/shiftwork/plugins/internal/wire"
	pluginv1 "github.com/shiftwork-operator/shiftwork/plugins/proto/v1"
	"github.com/shiftwork-operator/shiftwork/transformers"
	"github.com/shiftwork-operator/shiftwork/transformers/transformertest"
)

// input is a small version that asks for the named transformers.
func input(requested ...string) transformers.Input {
	group := v1alpha1.WorkerGroup{Name: v1alpha1.DefaultGroup}
	group.Deployment.Template.Spec.Containers = []corev1.Container{{Name: "worker", Image: "orders:1"}}
	in := transformers.Input{
		Version: transformers.Version{Namespace: "shop", Name: "orders", BuildID: "1-abc", TemporalNamespace: "orders", Role: v1alpha1.RoleCurrent},
		Groups:  []v1alpha1.WorkerGroup{group},
	}
	for _, name := range requested {
		in.Requested = append(in.Requested, v1alpha1.TransformerRef{Name: name})
	}
	return in
}

func deploymentFrom(text string) *transformers.Manifests {
	return &transformers.Manifests{Items: []transformers.Manifest{{Object: &unstructured.Unstructured{Object: must(wire.DecodeObject([]byte(text)))}}}}
}

var _ = Describe("A running plugin", func() {
	var spec host.Spec
	var r *rig
	var pid int
	BeforeEach(func() {
		GinkgoT().Setenv("OPERATOR_SECRET", "hunter2")
		spec = newSpec("p", launcher("puppet"))
		spec.Env = map[string]string{"REGION": "north"}
		r = newRig(spec)
		pid = r.awaitPID()
	})
	setTimeout := func(timeout time.Duration) {
		spec.Timeout = timeout
		r.Configure([]host.Spec{spec})
	}

	It("answers concurrent calls, each with its own reply, and counts them", func(ctx context.Context) {
		var calls sync.WaitGroup
		for i := range 50 {
			calls.Go(func() {
				defer GinkgoRecover()
				Expect(do(ctx, r.registration("p"), order{Do: "echo", Text: strconv.Itoa(i)})).To(ConsistOf(strconv.Itoa(i)))
			})
		}
		calls.Wait()
		Expect(r.do("p", order{Do: "refuse"})).NotTo(Succeed())
		Expect(r.registration("p").Config.TransformConfig(ctx, &transformers.Call{}, &transformers.Config{})).To(Succeed(), "a phase that it lacks")
		for name, want := range map[string]float64{"calls_total": 52, "call_duration_seconds": 52, "failures_total": 1, "restarts_total": 0, "up": 1} {
			Expect(r.metric(name)).To(Equal(want), name)
		}
		r.Configure(nil)
		Expect(r.registry.Gather()).To(BeEmpty())
	})

	It("inherits no environment", func(ctx context.Context) {
		Expect(do(ctx, r.registration("p"), order{Do: "env"})).To(And(
			ContainElement("REGION=north"), Not(ContainElement(HavePrefix("OPERATOR_SECRET"))), Not(ContainElement(HavePrefix("HOME=")))))
	})

	It("logs through the host, within bounds", func() {
		Expect(r.do("p", order{Do: "print", Text: "x", Size: 1 << 20})).To(Succeed())
		Eventually(r.log).Should(gbytes.Say(`"msg"="printed" "plugin"="p" "stream"="stderr"`))
		Expect(r.do("p", order{Do: "print", Text: "flood\n", Size: 100_000})).To(Succeed())
		r.Close()
		Expect(string(r.log.Contents())).To(And(ContainSubstring("xxx"), ContainSubstring("flood"), ContainSubstring("lines were dropped")))
		Expect(len(r.log.Contents())).To(BeNumerically("<", 200_000))
	})

	DescribeTable("keeps running after a call that fails", func(o order, cause string, retryable bool) {
		_, err := transformertest.Run(context.Background(), r.registration("p"), transformertest.Case{Parameters: string(must(json.Marshal(o)))})
		Expect(err).To(And(failWith(cause, retryable), MatchError(HavePrefix(`transformer "p": `))))
		Expect(len(err.Error())).To(BeNumerically("<", 1200))
		Expect(r.pid()).To(Equal(pid))
	},
		Entry("a refusal, long and not valid UTF-8", order{Do: "refuse", Text: "no ", Size: 5000}, "no no", false),
		Entry("a refusal that may pass", order{Do: "postpone", Text: "not yet"}, "not yet", true),
		Entry("a panic that the SDK contains", order{Do: "panic"}, "panicked: out of cheese", true),
		Entry("another namespace", order{Do: "namespace"}, "metadata.namespace", false),
		Entry("a forbidden kind", order{Do: "secret"}, "Secret is not an allowed kind", false),
		Entry("a changed selector", order{Do: "selector"}, "spec.selector", false),
		Entry("an oversized reply", order{Do: "grow", Size: pluginv1.MaxMessageBytes}, "larger than the limit of 16 MiB", false),
	)

	DescribeTable("is replaced", func(act string, timeout time.Duration, cause string) {
		setTimeout(timeout)
		changes := r.changes.Load()
		Expect(r.do("p", order{Do: act})).To(failWith(`plugin file "p.bin" `+cause, true))
		Eventually(r.changes.Load).Should(Equal(changes + 1))
		setTimeout(time.Minute)
		Expect(r.pid()).NotTo(Equal(pid))
		Expect(isAlive(pid)).To(BeFalse())
		Expect(r.metric("restarts_total")).To(BeEquivalentTo(1))
	},
		Entry("after a panic that ends it", "crash", time.Minute, "ended (exit status 2): panic: out of cheese"),
		Entry("after it exits", "exit", time.Minute, "ended (exit status 3)"),
		Entry("when it hangs", "hang", 100*time.Millisecond, "did not answer within its timeout of 100ms"),
		Entry("when it is stopped with SIGSTOP", "stop", 100*time.Millisecond, "did not answer within its timeout of 100ms"),
	)

	It("logs what it printed just before it exited", func() {
		Expect(r.do("p", order{Do: "exit"})).NotTo(Succeed())
		Expect(r.log).To(gbytes.Say("giving up"))
	})

	It("is stopped by Close even after SIGSTOP", func() {
		Expect(syscall.Kill(pid, syscall.SIGSTOP)).To(Succeed())
		r.Close()
		Expect(isAlive(pid)).To(BeFalse())
	})

	It("backs off further after each crash, though calls succeed between them", func() {
		for range 3 {
			Expect(r.do("p", order{Do: "exit"})).NotTo(Succeed())
			r.awaitPID()
		}
		for _, pause := range []string{"100ms", "200ms", "400ms"} {
			Expect(r.log).To(gbytes.Say(`"backoff"="%s"`, pause))
		}
	})

	It("fails the other calls to a hung process along with the first", func() {
		setTimeout(time.Hour)
		patient := r.registration("p")
		done := make(chan error, 1)
		go func() { _, err := do(context.Background(), patient, order{Do: "hang"}); done <- err }()
		Eventually(r.log).Should(gbytes.Say("hanging"))
		install(spec.Path, "changed, so that it stays down")

		setTimeout(50 * time.Millisecond)
		Expect(r.do("p", order{Do: "hang"})).To(failWith("did not answer", true))
		Eventually(done).Should(Receive(failWith("did not answer", true)))
		Expect(do(context.Background(), patient, order{Do: "hang"})).Error().To(beRetryable(true))
	})

	It("is not blamed for a caller that gives up", func() {
		ctx, cancel := context.WithTimeout(context.Background(), 20*time.Millisecond)
		defer cancel()
		Expect(do(ctx, r.registration("p"), order{Do: "hang"})).Error().To(And(MatchError(context.DeadlineExceeded), beRetryable(true)))
		Expect(r.pid()).To(Equal(pid))
	})

	It("carries more than gRPC's default 4 MB both ways, and refuses a request past the limit", func(ctx context.Context) {
		transform := func(size int) (*transformers.Manifests, error) {
			manifests := deploymentFrom(`{"apiVersion":"apps/v1","kind":"Deployment"}`)
			manifests.Items[0].Object.Object["ballast"] = strings.Repeat("x", size)
			return manifests, r.registration("p").Manifests.TransformManifests(ctx, &transformers.Call{Parameters: []byte(`{"do":"grow","size":1}`)}, manifests)
		}
		manifests, err := transform(6 << 20)
		Expect(err).NotTo(HaveOccurred())
		Expect(manifests.Items[0].Object.GetAnnotations()).To(HaveKeyWithValue("ballast", "x"))
		Expect(manifests.Items[0].Object.Object["ballast"]).To(HaveLen(6 << 20))
		_, err = transform(pluginv1.MaxMessageBytes)
		Expect(err).To(failWith("cannot be called: the version's objects are larger than the limit of 16 MiB", false))
	})
})

var _ = Describe("A plugin made with the SDK", func() {
	It("gives what the same value gives in process", func() {
		plugin := newRig(newSpec("usual", launcher("usual"))).registration("usual")
		result := transformertest.Render(GinkgoTB(), plugin, transformertest.Case{})
		Expect(result.Pod().Spec.Containers).To(HaveExactElements(HaveField("Image", "mirror.example.com/orders:1"), HaveField("Name", "proxy")))
		Expect(result).To(Equal(transformertest.Render(GinkgoTB(), usual.Registration(), transformertest.Case{})))
	})

	It("returns newer fields and 64-bit integers intact", func(ctx context.Context) {
		const deployment = `{"apiVersion":"apps/v1","kind":"Deployment","spec":{"future":9223372036854775807,"template":{"spec":{` +
			`"activeDeadlineSeconds":9007199254740993,"containers":[{"future":{"n":-9007199254740993},"name":"worker"}%s]}}}}`
		manifests := deploymentFrom(fmt.Sprintf(deployment, ""))
		plugin := newRig(newSpec("usual", launcher("usual"))).registration("usual")
		Expect(plugin.Manifests.TransformManifests(ctx, &transformers.Call{}, manifests)).To(Succeed())
		Expect(string(must(json.Marshal(manifests.Items[0].Object.Object)))).To(
			Equal(fmt.Sprintf(deployment, `,{"image":"example.com/proxy:1","name":"proxy","resources":{}}`)))
	})
})

var _ = DescribeTable("A bad reply from a plugin with no SDK fails the call and changes nothing",
	func(ctx context.Context, phase, reply, cause string) {
		plugin, call := newRig(newSpec("raw", launcher("raw"))).registration("raw"), &transformers.Call{Parameters: []byte(reply)}
		config, manifests := &transformers.Config{Groups: input().Groups}, deploymentFrom(`{"kind":"Deployment"}`)
		if phase == "config" {
			Expect(plugin.Config.TransformConfig(ctx, call, config)).To(failWith(cause, false))
		} else {
			Expect(plugin.Manifests.TransformManifests(ctx, call, manifests)).To(failWith(cause, false))
		}
		Expect(config.Groups).To(Equal(input().Groups))
		Expect(manifests).To(Equal(deploymentFrom(`{"kind":"Deployment"}`)))
	},
	Entry("malformed JSON", "manifests", `{"kind":`, `"raw.bin" returned a bad manifest at index 0: malformed JSON`),
	Entry("JSON that is no object", "manifests", `null`, "not a JSON object"),
	Entry("an oversized reply", "manifests", `oversized`, "larger than the limit of 16 MiB"),
	Entry("a malformed group", "config", `{"name":`, "malformed JSON"),
	Entry("a field that the operator would lose", "config", `{"name":"default","deployment":{"replics":2}}`, `unknown field "deployment.replics"`),
)
