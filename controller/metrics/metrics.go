// Package metrics exports what the operator decides and does to Prometheus.
//
// No label holds a Build ID, a task queue or a message, so the number of series
// grows with the number of WorkerDeployments and with nothing else.
package metrics

import (
	"crypto/tls"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
	"github.com/shiftwork-operator/shiftwork/detectors"
	"github.com/shiftwork-operator/shiftwork/internal/version"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

// The ends of a rollout, beside the reason of a halt.
const (
	resultPromoted   = "Promoted"
	resultSuperseded = "Superseded"
)

// Metrics is told what happens, by any goroutine.
type Metrics struct {
	with    promauto.Factory
	workers *workers

	rollouts, changes, transformerFailures *prometheus.CounterVec
	rolloutTime                            prometheus.Observer
	detectorTime, transformerTime          *prometheus.HistogramVec
	admissionTime                          *prometheus.HistogramVec
}

// New registers the metrics. At each scrape, conditions are read from the cache.
func New(registerer prometheus.Registerer, cache client.Reader) *Metrics {
	with := promauto.With(registerer)
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return with.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	histogram := func(name, help string, buckets []float64, labels ...string) *prometheus.HistogramVec {
		return with.NewHistogramVec(prometheus.HistogramOpts{Name: name, Help: help, Buckets: buckets}, labels)
	}
	m := &Metrics{
		with:    with,
		workers: &workers{cache: cache, seen: map[types.NamespacedName]worker{}},
		rollouts: counter("shiftwork_rollouts_total",
			"Rollouts that ended: Promoted, Superseded by a later spec, or halted, with the halt's reason.", "result"),
		rolloutTime: histogram("shiftwork_rollout_duration_seconds",
			"Time from the start of a rollout to its promotion.", prometheus.ExponentialBuckets(5, 3, 9)).WithLabelValues(),
		changes: counter("shiftwork_changes_total", "Changes that were made, by the detector that proposed them.", "detector", "change"),
		detectorTime: histogram("shiftwork_detector_duration_seconds",
			"Time that a detector took in one pass.", prometheus.ExponentialBuckets(0.00001, 10, 5), "detector"),
		transformerTime: histogram("shiftwork_transformer_duration_seconds",
			"Time that a transformer, built in or not, took in one render.", prometheus.ExponentialBuckets(0.0001, 5, 8), "transformer", "phase"),
		transformerFailures: counter("shiftwork_transformer_failures_total", "Calls to a transformer that failed, at admission too.", "transformer", "phase"),
		admissionTime: histogram("shiftwork_admission_duration_seconds",
			"Time that the webhook took to answer.", []float64{0.01, 0.05, 0.25, 1, 2, 5}, "kind", "allowed"),
	}
	registerer.MustRegister(m.workers)
	with.NewGaugeVec(prometheus.GaugeOpts{Name: "shiftwork_build_info", Help: "Always 1, with the operator's version."}, []string{"version"}).
		WithLabelValues(version.String()).Set(1)
	// A rate misses the first increase of a series that starts at 1.
	for _, result := range []string{resultPromoted, resultSuperseded, v1alpha1.ReasonGateFailed, v1alpha1.ReasonAnalysisFailed,
		v1alpha1.ReasonAborted, v1alpha1.ReasonUnstable, v1alpha1.ReasonDeadlineExceeded} {
		m.rollouts.WithLabelValues(result)
	}
	return m
}

// ObservePass takes a pass's outcome. Calls for one key must not overlap.
func (m *Metrics) ObservePass(key types.NamespacedName, outcome loop.Outcome) {
	for _, proposal := range outcome.Applied {
		m.changes.WithLabelValues(proposal.Detector, loop.ChangeName(proposal.Change)).Inc()
	}
	switch {
	case outcome.Gone:
		m.workers.forget(key)
	case outcome.State != nil:
		next := describe(outcome)
		m.countRollout(m.workers.swap(key, next).rollout, next.rollout, outcome.State)
	}
}

// countRollout counts the end of a rollout that this process saw running.
func (m *Metrics) countRollout(last, next rollout, s *detectors.State) {
	switch {
	case last.buildID == "":
	case s.Routing.Value.Current == last.buildID:
		m.rollouts.WithLabelValues(resultPromoted).Inc()
		m.rolloutTime.Observe(s.Now.Sub(last.since).Seconds())
	case last.halt != "":
	case next.buildID != last.buildID && s.Deleting == "":
		m.rollouts.WithLabelValues(resultSuperseded).Inc()
	case next.halt != "":
		m.rollouts.WithLabelValues(next.halt).Inc()
	}
}

// Timed returns the detectors, each measured.
func (m *Metrics) Timed(list []detectors.ChangeDetector) []detectors.ChangeDetector {
	timed := make([]detectors.ChangeDetector, len(list))
	for i, detector := range list {
		histogram := m.detectorTime.WithLabelValues(detector.Name())
		timed[i] = detectors.Func(detector.Name(), func(s *detectors.State) detectors.Result {
			defer prometheus.NewTimer(histogram).ObserveDuration()
			return detector.Detect(s)
		})
	}
	return timed
}

// ObserveTransformer is for Pipeline.Observe.
func (m *Metrics) ObserveTransformer(name string, phase transformers.Phase, took time.Duration, err error) {
	m.transformerTime.WithLabelValues(name, string(phase)).Observe(took.Seconds())
	if failures := m.transformerFailures.WithLabelValues(name, string(phase)); err != nil {
		failures.Inc()
	}
}

// ObserveAdmission takes one answer of the webhook.
func (m *Metrics) ObserveAdmission(kind string, allowed bool, took time.Duration) {
	m.admissionTime.WithLabelValues(kind, strconv.FormatBool(allowed)).Observe(took.Seconds())
}

// WatchCertificate exports when the certificate that the webhook serves expires.
func (m *Metrics) WatchCertificate(get func(*tls.ClientHelloInfo) (*tls.Certificate, error)) {
	m.with.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "shiftwork_webhook_certificate_expiry_timestamp_seconds", Help: "When the webhook's certificate expires, or 0 while it has none.",
	}, func() float64 {
		if certificate, err := get(nil); err == nil && certificate.Leaf != nil {
			return float64(certificate.Leaf.NotAfter.Unix())
		}
		return 0
	})
}
