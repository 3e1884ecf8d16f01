package host_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/go-logr/logr/funcr"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/shiftwork-operator/shiftwork/plugins/host"
	"github.com/shiftwork-operator/shiftwork/plugins/internal/wire"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

// TestMain lets this binary play the plugins and the operator too, which saves linking others.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && roles[os.Args[1]] != nil {
		roles[os.Args[1]]()
	}
	os.Exit(m.Run())
}

func TestHost(t *testing.T) {
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(30 * time.Second)
	RunSpecs(t, "Plugin host")
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// launcher is a script that becomes this binary, in one of its roles.
func launcher(role string) string {
	return fmt.Sprintf("#!/bin/sh\nexec '%s' %s\n", must(os.Executable()), role)
}

// install writes a plugin's file as a package manager would, and returns its checksum.
func install(path, content string) string {
	GinkgoHelper()
	Expect(os.WriteFile(path+".new", []byte(content), 0o700)).To(Succeed())
	Expect(os.Rename(path+".new", path)).To(Succeed())
	return must(wire.Checksum(path))
}

func newSpec(name, content string) host.Spec {
	GinkgoHelper()
	path := filepath.Join(GinkgoT().TempDir(), name+".bin")
	return host.Spec{Name: name, Path: path, SHA256: install(path, content), Timeout: 30 * time.Second}
}

// written reads a file that a plugin wrote in its own folder.
func written(spec host.Spec, name string) string {
	return strings.TrimSpace(string(must(os.ReadFile(filepath.Join(filepath.Dir(spec.Path), name)))))
}

// rig is a host, and all that it tells.
type rig struct {
	*host.Host
	log      *gbytes.Buffer
	registry *prometheus.Registry
	changes  atomic.Int64
}

func newRig(specs ...host.Spec) *rig {
	r := &rig{log: gbytes.NewBuffer(), registry: prometheus.NewPedanticRegistry()}
	r.Host = host.New(host.Options{
		Log:     funcr.New(func(_, args string) { _, _ = fmt.Fprintln(r.log, args) }, funcr.Options{}),
		Metrics: r.registry, OnChange: func() { r.changes.Add(1) },
	})
	DeferCleanup(r.Close)
	r.Configure(specs)
	return r
}

func (r *rig) registration(name string) transformers.Registration {
	registrations, _ := r.Registrations()
	for _, registration := range registrations {
		if registration.Name == name {
			return registration
		}
	}
	panic(name + " is not registered")
}

func (r *rig) generation() uint64 {
	_, generation := r.Registrations()
	return generation
}

// do has the puppet act, and returns its warnings.
func do(ctx context.Context, plugin transformers.Registration, o order) ([]string, error) {
	call := &transformers.Call{Parameters: must(json.Marshal(o))}
	err := plugin.Manifests.TransformManifests(ctx, call, &transformers.Manifests{})
	return call.Warnings, err
}

func (r *rig) do(name string, o order) error {
	_, err := do(context.Background(), r.registration(name), o)
	return err
}

// pid asks the plugin named p for its process ID.
func (r *rig) pid() (int, error) {
	warnings, err := do(context.Background(), r.registration("p"), order{Do: "pid"})
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(warnings[0])
}

// awaitPID waits until the plugin answers.
func (r *rig) awaitPID() (pid int) {
	GinkgoHelper()
	Eventually(func() (err error) { pid, err = r.pid(); return err }).Should(Succeed())
	return pid
}

// metric sums a metric's series; for a histogram, their counts.
func (r *rig) metric(name string) (sum float64) {
	for _, family := range must(r.registry.Gather()) {
		for _, series := range family.GetMetric() {
			if family.GetName() == "shiftwork_plugin_"+name {
				sum += series.GetCounter().GetValue() + series.GetGauge().GetValue() + float64(series.GetHistogram().GetSampleCount())
			}
		}
	}
	return sum
}

// isAlive counts a process that only waits to be reaped as gone.
func isAlive(pid int) bool {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	return syscall.Kill(pid, 0) == nil && !strings.Contains(string(status), "(zombie)")
}

func beRetryable(want bool) OmegaMatcher { return WithTransform(transformers.IsRetryable, Equal(want)) }

func failWith(text string, retryable bool) OmegaMatcher {
	return And(MatchError(ContainSubstring(text)), beRetryable(retryable))
}
