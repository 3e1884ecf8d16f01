package metrics

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
	"github.com/shiftwork-operator/shiftwork/detectors"
)

// Prometheus gives the label "namespace" to the Pod that it scrapes, so a WorkerDeployment's has another name.
func perWorker(name, help string, labels ...string) *prometheus.Desc {
	return prometheus.NewDesc(name, help, append([]string{"worker_namespace", "worker_deployment"}, labels...), nil)
}

var (
	conditionDesc = perWorker("shiftwork_condition", "A condition in a WorkerDeployment's status: 1 if it is True, and 0 if not.", "type", "reason")
	versionsDesc  = perWorker("shiftwork_versions", "A WorkerDeployment's versions, by their state in Temporal. States with none are left out.", "state")
	holdDesc      = perWorker("shiftwork_hold", "1 for each hold that a detector has on a WorkerDeployment.", "detector", "reason", "severity")
	rampDesc      = perWorker("shiftwork_ramp_percent", "The ramping version's share of new work, or 0.")
	startDesc     = perWorker("shiftwork_rollout_start_timestamp_seconds", "When the rollout began, while the target is neither current nor halted.")

	severities = map[detectors.Severity]string{detectors.Waiting: "Waiting", detectors.Failing: "Failing", detectors.Stalled: "Stalled"}
)

// worker is what the last pass saw of one WorkerDeployment. It keeps nothing of the State alive.
type worker struct {
	versions map[v1alpha1.VersionState]int
	holds    map[hold]bool
	ramp     float32
	rollout  rollout
}

type hold struct{ detector, reason, severity string }

// rollout is the target, while it is not current.
type rollout struct {
	buildID string
	since   time.Time
	// halt is the reason why it was stopped.
	halt string
}

func describe(outcome loop.Outcome) worker {
	s := outcome.State
	w := worker{versions: map[v1alpha1.VersionState]int{}, holds: map[hold]bool{}}
	for i := range s.Versions {
		w.versions[s.Versions[i].State]++
	}
	if ramp := s.Routing.Value.Ramp; ramp != nil {
		w.ramp = ramp.Percent
	}
	if v := s.Candidate(); v != nil {
		w.rollout = rollout{buildID: v.BuildID, since: slices.MaxFunc([]time.Time{v.CutAt, v.Memory.Rollout.Since}, time.Time.Compare)}
		if v.Memory.Halt != nil {
			w.rollout.halt = v.Memory.Halt.Reason
		}
	}
	// As in status, a Waiting hold counts only while there is something to wait for.
	unfinished := s.Target != s.Routing.Value.Current || s.Deleting != ""
	for _, h := range outcome.Plan.Holds {
		if unfinished || h.Severity != detectors.Waiting {
			w.holds[hold{h.Detector, h.Reason, severities[h.Severity]}] = true
		}
	}
	return w
}

// workers collects the series of each WorkerDeployment that this replica has had a pass over.
type workers struct {
	cache client.Reader

	mu   sync.Mutex
	seen map[types.NamespacedName]worker
}

func (w *workers) swap(key types.NamespacedName, next worker) worker {
	w.mu.Lock()
	defer w.mu.Unlock()
	last := w.seen[key]
	w.seen[key] = next
	return last
}

func (w *workers) forget(key types.NamespacedName) {
	w.mu.Lock()
	defer w.mu.Unlock()
	delete(w.seen, key)
}

func (w *workers) Describe(descriptions chan<- *prometheus.Desc) {
	for _, desc := range []*prometheus.Desc{conditionDesc, versionsDesc, holdDesc, rampDesc, startDesc} {
		descriptions <- desc
	}
}

func (w *workers) Collect(samples chan<- prometheus.Metric) {
	w.mu.Lock()
	seen := maps.Clone(w.seen)
	w.mu.Unlock()
	for key, worker := range seen {
		gauge := func(desc *prometheus.Desc, value float64, labels ...string) {
			// A custom detector's name or reason that is not UTF-8 costs only its own series.
			if sample, err := prometheus.NewConstMetric(desc, prometheus.GaugeValue, value, append([]string{key.Namespace, key.Name}, labels...)...); err == nil {
				samples <- sample
			}
		}
		gauge(rampDesc, float64(worker.ramp))
		for state, count := range worker.versions {
			gauge(versionsDesc, float64(count), string(state))
		}
		for h := range worker.holds {
			gauge(holdDesc, 1, h.detector, h.reason, h.severity)
		}
		if worker.rollout.buildID != "" && worker.rollout.halt == "" {
			gauge(startDesc, float64(worker.rollout.since.Unix()))
		}
		for _, condition := range w.conditions(key) {
			var value float64
			if condition.Status == metav1.ConditionTrue {
				value = 1
			}
			gauge(conditionDesc, value, condition.Type, condition.Reason)
		}
	}
}

// conditions come from status, so that an alert and kubectl never disagree.
func (w *workers) conditions(key types.NamespacedName) []metav1.Condition {
	var wd v1alpha1.WorkerDeployment
	if w.cache.Get(context.Background(), key, &wd, client.UnsafeDisableDeepCopy) != nil {
		return nil
	}
	return wd.Status.Conditions
}
