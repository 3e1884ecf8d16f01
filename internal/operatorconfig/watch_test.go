package operatorconfig

import (
	"context"
	"os"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

// watched is a config file and a watcher that is polled by hand.
type watched struct {
	watcher
	events []string
}

func watchNew() *watched {
	w := &watched{}
	w.path = filepath.Join(GinkgoT().TempDir(), "config.yaml")
	w.apply = func(config *Config) { w.events = append(w.events, config.Plugins[0].Name) }
	w.report = func(err error) { w.events = append(w.events, err.Error()) }
	write(w.path, entry("first"))
	Expect(w.settle()).To(ConsistOf("first"))
	return w
}

// settle returns what several polls gave.
func (w *watched) settle() []string {
	for range 4 {
		w.poll()
	}
	events := w.events
	w.events = nil
	return events
}

func write(path, text string) {
	GinkgoHelper()
	Expect(os.MkdirAll(filepath.Dir(path), 0o700)).To(Succeed())
	Expect(os.WriteFile(path, []byte(text), 0o600)).To(Succeed())
}

var _ = Describe("Watching", func() {
	var w *watched
	BeforeEach(func() { w = watchNew() })

	It("does nothing while the content stays the same", func() {
		write(w.path, entry("first"))
		Expect(w.settle()).To(BeEmpty())
	})

	It("follows an editor's rename, and says nothing of the moment with no file", func() {
		Expect(os.Rename(w.path, w.path+"~")).To(Succeed())
		w.poll()
		write(w.path, entry("other"))
		Expect(w.settle()).To(ConsistOf("other"))
	})

	It("follows the link swap of a ConfigMap volume", func() {
		dir := filepath.Dir(w.path)
		Expect(os.Remove(w.path)).To(Succeed())
		Expect(os.Symlink("..data/config.yaml", w.path)).To(Succeed())
		for _, name := range []string{"one", "two"} {
			write(filepath.Join(dir, name, "config.yaml"), entry(name))
			Expect(os.Symlink(name, filepath.Join(dir, "..next"))).To(Succeed())
			Expect(os.Rename(filepath.Join(dir, "..next"), filepath.Join(dir, "..data"))).To(Succeed())
			Expect(w.settle()).To(ConsistOf(name))
		}
	})

	It("passes over what it saw only once", func() {
		for _, text := range []string{"", entry("half")} {
			write(w.path, text)
			w.poll()
		}
		write(w.path, entry("whole"))
		Expect(w.settle()).To(ConsistOf("whole"))
	})

	DescribeTable("reports a bad edit once, and applies the mend", func(spoil func(), cause string) {
		spoil()
		Expect(w.settle()).To(ConsistOf(ContainSubstring(cause)))
		write(w.path, entry("first"))
		Expect(w.settle()).To(ConsistOf("first"))
	},
		Entry("broken", func() { write(w.path, "plugins: [") }, "line 1"),
		Entry("empty", func() { write(w.path, "") }, "is empty"),
		Entry("removed", func() { Expect(os.Remove(w.path)).To(Succeed()) }, "no such file"),
	)

	It("runs until its context ends", func(ctx context.Context) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		applied, done := make(chan *Config, 2), make(chan struct{})
		go func() {
			defer close(done)
			Watch(ctx, w.path, func(config *Config) { applied <- config }, func(error) {})
		}()
		Eventually(applied, "30s").Should(Receive(HaveField("Plugins", ConsistOf(HaveField("Name", "first")))))
		write(w.path, entry("second"))
		Eventually(applied, "30s").Should(Receive(HaveField("Plugins", ConsistOf(HaveField("Name", "second")))))
		cancel()
		Eventually(done, "30s").Should(BeClosed())
	})
})
