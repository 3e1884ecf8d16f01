package temporal

import (
	"errors"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/shiftwork-operator/shiftwork/controller/loop"
)

type metrics struct {
	calls          *prometheus.CounterVec
	duration, wait *prometheus.HistogramVec
	clients        prometheus.Gauge
}

func newMetrics(registerer prometheus.Registerer) *metrics {
	with := promauto.With(registerer)
	seconds := []float64{0.005, 0.025, 0.1, 0.5, 2, 10, 30}
	return &metrics{
		calls: with.NewCounterVec(prometheus.CounterOpts{
			Name: "shiftwork_temporal_calls_total",
			Help: "Calls sent to Temporal, each attempt apart.",
		}, []string{"method", "outcome"}),
		duration: with.NewHistogramVec(prometheus.HistogramOpts{
			Name:    "shiftwork_temporal_call_duration_seconds",
			Help:    "Time from sending a call to Temporal until it ended.",
			Buckets: seconds,
		}, []string{"method", "outcome"}),
		wait: with.NewHistogramVec(prometheus.HistogramOpts{
			Name:    "shiftwork_temporal_budget_wait_seconds",
			Help:    "Time that a call waited for the operator's budget.",
			Buckets: seconds,
		}, []string{"method"}),
		clients: with.NewGauge(prometheus.GaugeOpts{
			Name: "shiftwork_temporal_clients",
			Help: "Open clients of Temporal.",
		}),
	}
}

func (m *metrics) observe(method method, err error, waited, took time.Duration) {
	outcome := outcomeOf(err)
	m.calls.WithLabelValues(method.name, outcome).Inc()
	m.duration.WithLabelValues(method.name, outcome).Observe(took.Seconds())
	m.wait.WithLabelValues(method.name).Observe(waited.Seconds())
}

func outcomeOf(err error) string {
	switch {
	case err == nil:
		return "ok"
	case errors.Is(err, loop.ErrNotFound):
		return "not_found"
	case errors.Is(err, loop.ErrBusy):
		return "busy"
	case errors.Is(err, loop.ErrUnreachable):
		return "unreachable"
	case errors.Is(err, ErrDenied):
		return "denied"
	}
	return "refused"
}
