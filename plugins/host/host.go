// Package host runs transformer plugins: one supervised, long-lived process for
// each, behind the same interfaces as the built-in transformers.
//
// A plugin is trusted code. It runs as the host's user, with no sandbox.
package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"github.com/go-logr/logr"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/shiftwork-operator/shiftwork/transformers"
)

var errStopped = errors.New("was stopped, since its registration changed or the operator is shutting down")

// Options configures a Host. The zero value is usable.
type Options struct {
	// Log gets the plugins' output, and their starts and failures.
	Log logr.Logger
	// Metrics, if set, holds the plugins' metrics until Close.
	Metrics prometheus.Registerer
	// OnChange is called when the generation changes: after Configure, and when a
	// plugin that was failing works again. It is called from any goroutine, and
	// must neither block nor call Close.
	OnChange func()
}

// Host supervises plugins. It is a [transformers.Source], and safe for concurrent use.
type Host struct {
	options Options
	metrics *metrics
	life    context.Context
	end     context.CancelCauseFunc
	running sync.WaitGroup

	mu            sync.Mutex
	supervisors   map[string]*supervisor
	registrations []transformers.Registration
	generation    uint64
}

// New returns a Host with no plugins. Close it when done.
func New(options Options) *Host {
	host := &Host{options: options, metrics: newMetrics(options.Metrics, options.Log)}
	host.life, host.end = context.WithCancelCause(context.Background())
	return host
}

// Configure makes specs, whose names must differ, the registered plugins. It
// does not wait for them to start. A process keeps running unless its path,
// checksum, arguments or environment changed; one that is replaced first
// finishes its calls.
//
// A plugin that cannot start is registered all the same, so that no version is
// cut without it. Its calls fail, marked [transformers.Retryable].
func (h *Host) Configure(specs []Spec) {
	if h.configure(specs) {
		h.changed()
	}
}

func (h *Host) configure(specs []Spec) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.life.Err() != nil {
		return false
	}
	next := make(map[string]*supervisor, len(specs))
	h.registrations = make([]transformers.Registration, 0, len(specs))
	for _, spec := range specs {
		plugin := cmp.Or(next[spec.Name], h.supervisors[spec.Name])
		if plugin == nil || (next[spec.Name] == nil && !plugin.spec.sameProgram(spec)) {
			plugin = h.supervise(spec, true)
		}
		next[spec.Name] = plugin
		h.registrations = append(h.registrations, plugin.registration(spec))
	}
	for name, plugin := range h.supervisors {
		if next[name] != plugin {
			h.running.Go(plugin.retire)
		}
	}
	h.supervisors = next
	h.metrics.track(next)
	h.generation++
	return true
}

// supervise is called with h.mu held.
func (h *Host) supervise(spec Spec, needsChecksum bool) *supervisor {
	plugin := &supervisor{
		spec: spec, needsChecksum: needsChecksum, metrics: h.metrics, onRecovery: h.recovered,
		log: h.options.Log.WithValues("plugin", spec.Name), settled: make(chan struct{}),
	}
	plugin.life, plugin.end = context.WithCancelCause(h.life)
	h.running.Go(plugin.run)
	return plugin
}

func (h *Host) recovered() {
	h.mu.Lock()
	h.generation++
	h.mu.Unlock()
	h.changed()
}

func (h *Host) changed() {
	if h.options.OnChange != nil {
		h.options.OnChange()
	}
}

// Registrations implements [transformers.Source]. Each plugin has both phases,
// since one that has not started cannot say which it needs; a phase that it
// lacks costs no call.
func (h *Host) Registrations() ([]transformers.Registration, uint64) {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.registrations), h.generation
}

// Load starts one program and waits until it is ready, for command lines and
// tests. Only spec.Path is required: the checksum is verified if there is one,
// and the name defaults to the plugin's own. The result is not among
// Registrations, and works until Close.
func (h *Host) Load(ctx context.Context, spec Spec) (transformers.Registration, error) {
	name := spec.Name
	spec.Name = cmp.Or(name, filepath.Base(spec.Path))
	h.mu.Lock()
	if h.life.Err() != nil {
		h.mu.Unlock()
		return transformers.Registration{}, errors.New("the plugin host is closed")
	}
	plugin := h.supervise(spec, false)
	h.mu.Unlock()

	process, err := plugin.await(ctx, 2*startTimeout)
	if err != nil {
		plugin.end(errStopped)
		return transformers.Registration{}, fmt.Errorf("plugin file %s %w", spec.Path, err)
	}
	registration := plugin.registration(spec)
	registration.Name = cmp.Or(name, process.description.GetName(), spec.Name)
	if !process.description.GetConfig() {
		registration.Config = nil
	}
	if !process.description.GetManifests() {
		registration.Manifests = nil
	}
	return registration, nil
}

// Close stops every plugin, and waits until the processes are gone. The
// registrations stay, and their calls fail.
func (h *Host) Close() {
	h.mu.Lock()
	h.end(errStopped)
	h.mu.Unlock()
	h.running.Wait()
	h.metrics.unregister()
}
