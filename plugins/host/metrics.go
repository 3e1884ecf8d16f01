package host

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-logr/logr"
	"github.com/prometheus/client_golang/prometheus"
)

// metrics is one collector for all of a host's plugins.
type metrics struct {
	calls, failures, restarts *prometheus.CounterVec
	duration                  *prometheus.HistogramVec
	up                        *prometheus.Desc
	plugins                   atomic.Pointer[map[string]*supervisor]
	unregister                func()
}

func newMetrics(registerer prometheus.Registerer, log logr.Logger) *metrics {
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return prometheus.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	m := &metrics{
		calls:    counter("shiftwork_plugin_calls_total", "Calls to a plugin.", "plugin", "phase"),
		failures: counter("shiftwork_plugin_failures_total", "Calls to a plugin that failed.", "plugin", "phase"),
		restarts: counter("shiftwork_plugin_restarts_total", "Attempts to start a plugin again after a failure.", "plugin"),
		duration: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "shiftwork_plugin_call_duration_seconds", Help: "How long calls to a plugin took.",
			Buckets: prometheus.ExponentialBuckets(0.00025, 4, 9),
		}, []string{"plugin", "phase"}),
		up:         prometheus.NewDesc("shiftwork_plugin_up", "Whether a plugin is ready for calls.", []string{"plugin"}, nil),
		unregister: func() {},
	}
	m.plugins.Store(new(map[string]*supervisor))
	if registerer == nil {
		return m
	}
	if err := registerer.Register(m); err != nil {
		log.Error(err, "Plugin metrics are not exported")
		return m
	}
	m.unregister = sync.OnceFunc(func() { registerer.Unregister(m) })
	return m
}

// track sets the registered plugins, and forgets those that are gone.
func (m *metrics) track(plugins map[string]*supervisor) {
	for name := range *m.plugins.Swap(&plugins) {
		if plugins[name] == nil {
			for _, vector := range m.vectors() {
				vector.DeletePartialMatch(prometheus.Labels{"plugin": name})
			}
		}
	}
	for name := range plugins {
		m.restarts.WithLabelValues(name)
	}
}

func (m *metrics) observe(plugin, phase string, took time.Duration, err error) {
	m.calls.WithLabelValues(plugin, phase).Inc()
	m.duration.WithLabelValues(plugin, phase).Observe(took.Seconds())
	// The series exists from the first call, so that a rate sees the first failure.
	failures := m.failures.WithLabelValues(plugin, phase)
	if err != nil {
		failures.Inc()
	}
}

func (m *metrics) vectors() []*prometheus.MetricVec {
	return []*prometheus.MetricVec{m.calls.MetricVec, m.failures.MetricVec, m.restarts.MetricVec, m.duration.MetricVec}
}

func (m *metrics) Describe(descriptions chan<- *prometheus.Desc) {
	descriptions <- m.up
	for _, vector := range m.vectors() {
		vector.Describe(descriptions)
	}
}

func (m *metrics) Collect(samples chan<- prometheus.Metric) {
	for name, plugin := range *m.plugins.Load() {
		var up float64
		if _, err := plugin.current(); err == nil {
			up = 1
		}
		samples <- prometheus.MustNewConstMetric(m.up, prometheus.GaugeValue, up, name)
	}
	for _, vector := range m.vectors() {
		vector.Collect(samples)
	}
}
