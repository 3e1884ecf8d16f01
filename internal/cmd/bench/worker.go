package main

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
)

// worker is one WorkerDeployment. It uses only the fields that temporal-worker-controller has too.
type worker struct {
	rig  *rig
	dice dice
	name string
	// The next version is asked for with these.
	link     *link
	rollout  v1alpha1.Rollout
	replicas *int32

	// queues is how many task queues a version needs to count as registered.
	queues int
	// glance is the time between looks at whether it is Ready.
	glance time.Duration
	// tag is the image tag of the latest version, and so the start of its Build ID.
	tag string
	// builds are the Build IDs that have been current, oldest first.
	builds []string
}

func (r *rig) newWorker(purpose string) *worker {
	d := r.dice(purpose)
	return &worker{rig: r, dice: d, name: d.name(), link: r.link, rollout: v1alpha1.Rollout{Strategy: v1alpha1.AllAtOnce}, replicas: new(int32(1)), queues: 1, glance: glance}
}

func (w *worker) temporalName() string { return v1alpha1.TemporalName(namespace, w.name) }

// nextPod chooses a new tag. Its worker passes no proxy.
func (w *worker) nextPod(boot time.Duration) corev1.PodTemplateSpec {
	w.tag = w.dice.word(8)
	return corev1.PodTemplateSpec{Spec: corev1.PodSpec{Containers: []corev1.Container{{
		Name: "worker", Image: "worker:" + w.tag,
		Env: []corev1.EnvVar{
			{Name: localcluster.EnvTemporalAddress, Value: w.rig.cluster.TemporalAddress},
			{Name: localcluster.EnvBootDelay, Value: boot.String()},
		},
	}}}}
}

// apply asks for a new version, whose worker takes this long to boot.
func (w *worker) apply(ctx context.Context, boot time.Duration) error {
	first := w.tag == ""
	wd := &v1alpha1.WorkerDeployment{Namespace: namespace, Name: w.name, Spec: v1alpha1.WorkerDeploymentSpec{
		Replicas: w.replicas, Template: new(w.nextPod(boot)), Rollout: w.rollout,
		Sunset:        v1alpha1.Sunset{ScaledownDelay: "1h", DeleteDelay: "24h"},
		WorkerOptions: v1alpha1.WorkerOptions{ConnectionRef: v1alpha1.ConnectionRef{Name: w.link.name}, TemporalNamespace: localcluster.DefaultNamespace},
	}}
	if first {
		return w.rig.kube.Create(ctx, wd)
	}
	spec, err := json.Marshal(wd.Spec)
	if err != nil {
		return err
	}
	return w.rig.patch(ctx, wd, w.name, `{"spec":%s}`, spec)
}

// patch sends a JSON merge patch to the object of this kind and name.
func (r *rig) patch(ctx context.Context, kind client.Object, name, format string, args ...any) error {
	kind.SetNamespace(namespace)
	kind.SetName(name)
	return r.kube.Patch(ctx, kind, client.RawPatch(types.MergePatchType, fmt.Appendf(nil, format, args...)))
}

// read returns an empty resource until the cache has it.
func (w *worker) read(ctx context.Context) (wd v1alpha1.WorkerDeployment) {
	_ = w.rig.kube.Get(ctx, client.ObjectKey{Namespace: namespace, Name: w.name}, &wd)
	return wd
}

// current is the Build ID that status shows as current.
func (w *worker) current(ctx context.Context) string {
	if version := w.read(ctx).Status.CurrentVersion; version != nil {
		return version.BuildID
	}
	return ""
}

func (w *worker) isReady(ctx context.Context) bool {
	wd := w.read(ctx)
	ready := meta.FindStatusCondition(wd.Status.Conditions, v1alpha1.ConditionReady)
	return ready != nil && ready.Status == metav1.ConditionTrue && ready.ObservedGeneration == wd.Generation &&
		wd.Status.CurrentVersion != nil && strings.HasPrefix(wd.Status.CurrentVersion.BuildID, w.tag)
}

// awaitReady returns when the latest version was seen to be current and Ready.
func (w *worker) awaitReady(ctx context.Context, patience time.Duration) (time.Time, error) {
	at, err := await(ctx, patience, w.glance, w.isReady)
	if err == nil {
		w.builds = append(w.builds, w.current(ctx))
	}
	return at, err
}

// roll takes a new version to Ready.
func (w *worker) roll(ctx context.Context) error {
	if err := w.apply(ctx, 0); err != nil {
		return err
	}
	_, err := w.awaitReady(ctx, w.rig.patience)
	return err
}

// prepare is roll where nothing is timed. It touches the resource, so that an operator that polls slowly looks sooner.
func (w *worker) prepare(ctx context.Context) error {
	if err := w.apply(ctx, 0); err != nil {
		return err
	}
	touched := time.Now()
	_, err := await(ctx, w.rig.patience, glance, func(ctx context.Context) bool {
		if time.Since(touched) > time.Second {
			touched = time.Now()
			// A touch that fails only costs time.
			_ = w.rig.patch(ctx, &v1alpha1.WorkerDeployment{}, w.name, `{"metadata":{"annotations":{"touched":"%d"}}}`, touched.Unix())
		}
		return w.isReady(ctx)
	})
	if err == nil {
		w.builds = append(w.builds, w.current(ctx))
	}
	return during("setup", err)
}

// list fills a list with this WorkerDeployment's objects. It stays empty if the context has ended.
func (w *worker) list(ctx context.Context, list client.ObjectList) {
	_ = w.rig.kube.List(ctx, list, client.MatchingFields{byWorker: w.name})
}

// awaitStart returns the latest version's Build ID, and when its worker began to poll.
func (w *worker) awaitStart(ctx context.Context) (buildID string, started time.Time, err error) {
	var annotation string
	_, err = await(ctx, w.rig.patience, glance, func(ctx context.Context) bool {
		var pods corev1.PodList
		w.list(ctx, &pods)
		for _, pod := range pods.Items {
			if id := pod.Labels[v1alpha1.LabelBuildID]; strings.HasPrefix(id, w.tag) {
				buildID, annotation = id, pod.Annotations[localcluster.AnnotationWorkerStarted]
			}
		}
		return annotation != ""
	})
	if err != nil {
		return "", time.Time{}, during("the worker's start", err)
	}
	started, err = time.Parse(time.RFC3339Nano, annotation)
	return buildID, started, err
}

// stopWorkers spares the machine their polls. The Pods stay Ready.
func (w *worker) stopWorkers(ctx context.Context, keepLatest bool) error {
	var pods corev1.PodList
	w.list(ctx, &pods)
	for _, pod := range pods.Items {
		if pod.Annotations[localcluster.AnnotationStopWorker] != "" || keepLatest && strings.HasPrefix(pod.Labels[v1alpha1.LabelBuildID], w.tag) {
			continue
		}
		err := w.rig.patch(ctx, &corev1.Pod{}, pod.Name, `{"metadata":{"annotations":{%q:"true"}}}`, localcluster.AnnotationStopWorker)
		if client.IgnoreNotFound(err) != nil {
			return err
		}
	}
	return nil
}

// attach adds a WorkerResourceTemplate, given its template in JSON.
func (w *worker) attach(ctx context.Context, template string) (*v1alpha1.WorkerResourceTemplate, error) {
	wrt := &v1alpha1.WorkerResourceTemplate{
		Namespace: namespace, Name: w.dice.name(),
		Spec: v1alpha1.WorkerResourceTemplateSpec{
			WorkerDeploymentRef: &v1alpha1.WorkerDeploymentRef{Name: w.name},
			Template:            runtime.RawExtension{Raw: []byte(template)},
		},
	}
	return wrt, w.rig.kube.Create(ctx, wrt)
}
