package host_test

import (
	"context"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"

	"github.com/shiftwork-operator/shiftwork/plugins/host"
	"github.com/shiftwork-operator/shiftwork/transformers"
	"github.com/shiftwork-operator/shiftwork/transformers/transformertest"
)

// foreignProgram is the header of an executable for IBM S/390.
var foreignProgram = "\x7fELF\x02\x01\x01" + strings.Repeat("\x00", 9) + "\x02\x00\x16\x00\x01" + strings.Repeat("\x00", 256)

// announcer prints a handshake line with this ending, and waits.
func announcer(ending string) string { return "#!/bin/sh\necho \"1|1|" + ending + "\"\nread line\n" }

var _ = Describe("A plugin that cannot start", func() {
	DescribeTable("fails its calls with the real cause and the file's name, in words that stay the same",
		func(content string, spoil func(*host.Spec), cause string) {
			spec := newSpec("bad", content)
			if spoil != nil {
				spoil(&spec)
			}
			r := newRig(spec)
			first := r.do("bad", order{})
			Expect(first).To(failWith(`plugin file "bad.bin" `+cause, true))
			Expect(first.Error()).NotTo(ContainSubstring(filepath.Dir(spec.Path)))

			Eventually(r.metric).WithArguments("restarts_total").Should(BeNumerically(">=", 1))
			_, err := transformertest.Run(context.Background(), r.registration("bad"), transformertest.Case{})
			Expect(err).To(failWith(`transformer "bad": `+first.Error(), true))
			Expect(r.metric("up")).To(BeZero())
			Expect(r.changes.Load()).To(BeEquivalentTo(1))
		},
		Entry("missing file", "", func(s *host.Spec) { Expect(os.Remove(s.Path)).To(Succeed()) }, "does not exist"),
		Entry("a folder", "", func(s *host.Spec) {
			Expect(os.Remove(s.Path)).To(Succeed())
			Expect(os.Mkdir(s.Path, 0o700)).To(Succeed())
		}, "is not a regular file"),
		Entry("wrong checksum", launcher("puppet"), func(s *host.Spec) { s.SHA256 = strings.Repeat("0", 64) }, "has the SHA-256 checksum"),
		Entry("no checksum", launcher("puppet"), func(s *host.Spec) { s.SHA256 = "" }, "is registered with no checksum"),
		Entry("not executable", launcher("puppet"), func(s *host.Spec) { Expect(os.Chmod(s.Path, 0o600)).To(Succeed()) }, "is not executable"),
		Entry("wrong architecture", foreignProgram, nil, "is not a program for"),
		Entry("missing loader", "#!/no/such/loader\n", nil, "needs an interpreter or dynamic loader"),
		Entry("wrong protocol version", launcher("newest"), nil, `speaks plugin protocol version "2", and this Shiftwork speaks version 1`),
		Entry("net/rpc", announcer("unix|$PLUGIN_UNIX_SOCKET_DIR/s|netrpc"), nil, `sent a bad handshake: unsupported plugin protocol "netrpc"`),
		Entry("a socket outside its private folder", announcer("unix|$PWD/s|grpc"), nil, "sent a bad handshake: it must listen on a Unix socket in"),
		Entry("a handshake with no server behind it", announcer("unix|$PLUGIN_UNIX_SOCKET_DIR/s|grpc"), nil, "announced itself but did not answer Describe"),
		Entry("some other program", "#!/bin/sh\necho hello\n", nil, "ended (exit status 0) before it was ready; check that it is a Shiftwork plugin"),
		Entry("a complaint that differs each time", "#!/bin/sh\necho \"2030/01/02 03:04:05 no licence for $$\" >&2\nexit 4\n", nil,
			"ended (exit status 4) before it was ready: no licence for"),
	)

	It("does not run a file whose checksum is wrong", func() {
		spec := newSpec("bad", "#!/bin/sh\n: > ran\n")
		right := spec.SHA256
		spec.SHA256 = strings.Repeat("0", 64)
		r := newRig(spec)
		Expect(r.do("bad", order{})).To(MatchError(ContainSubstring(right)))
		trace := filepath.Join(filepath.Dir(spec.Path), "ran")
		Expect(trace).NotTo(BeAnExistingFile())

		spec.SHA256 = strings.ToUpper(right)
		r.Configure([]host.Spec{spec})
		Eventually(trace).Should(BeAnExistingFile())
	})

	It("holds up only the renders that use it", func() {
		silent := newSpec("silent", "#!/bin/sh\nread line\n")
		silent.Timeout = 50 * time.Millisecond
		r := newRig(silent, newSpec("good", launcher("usual")))
		pipeline := transformers.Pipeline{Sources: []transformers.Source{r}}

		Expect(pipeline.Render(context.Background(), input())).Error().To(Succeed())
		Expect(pipeline.Render(context.Background(), input("good"))).Error().To(Succeed())
		Expect(pipeline.Render(context.Background(), input("good", "silent"))).Error().To(failWith("has not finished starting", true))
	})

	It("announces a plugin that was late, once it is ready", func() {
		spec := newSpec("late", strings.Replace(launcher("puppet"), "exec", "until [ -e go ]; do /bin/sleep 0.02; done\nexec", 1))
		spec.Timeout = 20 * time.Millisecond
		r := newRig(spec)
		Expect(r.do("late", order{})).To(failWith("has not finished starting", true))
		Expect(os.WriteFile(filepath.Join(filepath.Dir(spec.Path), "go"), nil, 0o600)).To(Succeed())
		Eventually(r.changes.Load).Should(BeEquivalentTo(2))
	})
})

var _ = Describe("Configure", func() {
	var spec host.Spec
	var r *rig
	var pid int
	BeforeEach(func() {
		spec = newSpec("p", launcher("puppet"))
		r = newRig(spec)
		pid = r.awaitPID()
	})

	It("keeps the process when only the registration changes", func() {
		before := r.generation()
		spec.Order, spec.Timeout, spec.Parameters, spec.SHA256 = 7, time.Minute, []byte(`{"do":"echo"}`), strings.ToUpper(spec.SHA256)
		r.Configure([]host.Spec{spec})
		Expect(r.pid()).To(Equal(pid))
		Expect(r.registration("p").Order).To(Equal(7))
		Expect(r.registration("p").Defaults).To(MatchJSON(`{"do":"echo"}`))
		Expect(r.generation()).NotTo(Equal(before))
		Expect(r.changes.Load()).To(BeEquivalentTo(2))
	})

	DescribeTable("replaces the process", func(change func()) {
		change()
		r.Configure([]host.Spec{spec})
		Expect(r.pid()).NotTo(Equal(pid))
		Eventually(isAlive).WithArguments(pid).Should(BeFalse())
	},
		Entry("for other arguments", func() { spec.Args = []string{"-v"} }),
		Entry("for another environment", func() { spec.Env = map[string]string{"A": "b"} }),
		Entry("for a new file, and then its checksum", func() {
			spec.SHA256 = install(spec.Path, launcher("puppet v2"))
			Expect(r.pid()).To(Equal(pid))
		}),
	)

	It("runs a new file that comes after its checksum, and says so", func() {
		spec.SHA256 = newSpec("next", launcher("puppet v2")).SHA256
		r.Configure([]host.Spec{spec})
		Expect(r.do("p", order{})).To(failWith("checksum", true))
		failing := r.generation()

		install(spec.Path, launcher("puppet v2"))
		Eventually(r.changes.Load).Should(BeEquivalentTo(3))
		Expect(r.generation()).NotTo(Equal(failing))
		Expect(r.pid()).NotTo(Equal(pid))
	})

	It("lets a removed plugin finish its call, then stops it", func() {
		gate, stale := filepath.Join(GinkgoT().TempDir(), "gate"), r.registration("p")
		done := make(chan error, 1)
		go func() { _, err := do(context.Background(), stale, order{Do: "await", Text: gate}); done <- err }()
		Eventually(r.log).Should(gbytes.Say("waiting"))

		r.Configure(nil)
		registrations, _ := r.Registrations()
		Expect(registrations).To(BeEmpty())
		Eventually(func() error { _, err := do(context.Background(), stale, order{}); return err }).Should(failWith("was stopped", true))
		Expect(os.WriteFile(gate, nil, 0o600)).To(Succeed())
		Eventually(done).Should(Receive(BeNil()))
		Eventually(isAlive).WithArguments(pid).Should(BeFalse())
	})

	It("does nothing after Close, which leaves no process and no child of one", func() {
		warnings, err := do(context.Background(), r.registration("p"), order{Do: "spawn"})
		Expect(err).NotTo(HaveOccurred())
		r.Close()
		Expect(isAlive(pid)).To(BeFalse())
		Eventually(isAlive).WithArguments(must(strconv.Atoi(warnings[0]))).Should(BeFalse())
		Expect(r.registry.Gather()).To(BeEmpty())

		r.Configure([]host.Spec{newSpec("p", launcher("puppet"))})
		Expect(r.do("p", order{})).To(failWith("was stopped", true))
	})
})

var _ = Describe("Load", func() {
	It("needs no checksum, and takes the name and phases from the plugin", func(ctx context.Context) {
		spec := newSpec("file", launcher("puppet"))
		GinkgoT().Chdir(filepath.Dir(spec.Path))
		plugin, err := newRig().Load(ctx, host.Spec{Path: "file.bin"})
		Expect(err).NotTo(HaveOccurred())
		Expect(plugin.Name).To(Equal("puppet"))
		Expect(plugin.Config).To(BeNil())
		Expect(do(ctx, plugin, order{Do: "echo", Text: "hi"})).To(ConsistOf("hi"))
	})

	It("returns the failure to start", func(ctx context.Context) {
		Expect(newRig().Load(ctx, host.Spec{Path: "absent"})).Error().To(MatchError(ContainSubstring("absent does not exist")))
	})
})
