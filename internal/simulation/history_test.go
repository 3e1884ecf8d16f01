package simulation

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"pgregory.net/rapid"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
	"github.com/shiftwork-operator/shiftwork/detectors/detectortest"
	"github.com/shiftwork-operator/shiftwork/detectors/detectortest/fake"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

// step is one thing that happens, and how much the world then moves. Its numbers choose among what is there at the time.
type step struct{ Event, Which, How, Then int }

var history = rapid.SliceOfN(rapid.Custom(func(t *rapid.T) step {
	// rapid favours small numbers; the remainder of a wide one is spread evenly.
	draw := func(label string) int { return int(rapid.Uint32().Draw(t, label) * 2654435761 >> 8) }
	return step{draw("event"), draw("which"), draw("how"), draw("then")}
}), 10, 40)

// secret is a gate's input, which must show nowhere.
const secret = `"s3cr3t"`

// run is one history being played.
type run struct {
	*detectortest.World
	faults
	witness
	story strings.Builder
	// pluginCalls makes the plugin's output different every time.
	pluginCalls int
	pluginDown  bool
}

type violation struct{ error }

func (r *run) Helper() {}

func (r *run) Fatalf(format string, args ...any) { panic(violation{fmt.Errorf(format, args...)}) }

func (r *run) tell(format string, args ...any) {
	fmt.Fprintf(&r.story, "%8.3fs  %s\n", r.Clock.Now().Sub(fake.Epoch).Seconds(), fmt.Sprintf(format, args...))
}

// play returns what happened, and the first promise that was broken.
func play(steps []step, sabotage func(*loop.Loop)) (story string, err error) {
	r := &run{}
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case violation:
			story, err = r.story.String(), cause.error
		default:
			panic(cause)
		}
	}()
	r.begin()
	if sabotage != nil {
		sabotage(r.Loop)
	}
	for _, s := range steps {
		r.observe()
		pick(events, s.Event)(r, s)
		r.observe()
		r.move(s.Then)
	}
	r.converge()
	return "", nil
}

func pick[T any](choices []T, n int) T { return choices[n%len(choices)] }

func (r *run) begin() {
	r.World, r.witness = detectortest.NewWorld(r), newWitness()
	r.Temporal.PollerTTL, r.Temporal.DrainageGrace, r.Temporal.DrainageRefresh = 20*time.Second, 10*time.Second, 10*time.Second
	r.Cluster.Hook, r.Temporal.Hook, r.AfterStep = r.onWrite, r.onCall, r.afterStep
	r.Register(transformers.Registration{Name: "plugin", Manifests: r, Selector: labels.Everything()})
	r.Apply(&corev1.Secret{Namespace: detectortest.Namespace, Name: "gate", Data: map[string][]byte{"input": []byte(secret)}})
	for image, behaviour := range map[string]detectortest.Image{
		"w:slow": {Boot: 8 * time.Second}, "w:crashes": {Trouble: detectortest.CrashLoop}, "w:silent": {NeverPolls: true},
		"w:fails": {Workflows: fake.Behaviour{Fails: true}, Gate: fake.GateOutcome{Status: fake.Failed, After: time.Second}},
	} {
		r.SetImage(image, behaviour)
	}
	r.EditSpec(func(spec *v1alpha1.WorkerDeploymentSpec) {
		spec.Sunset = v1alpha1.Sunset{ScaledownDelay: "0s", DeleteDelay: "30s"}
	})
	r.Deploy("w:a")
	r.observe()
}

const pluginMark = "plugin.example/call"

// TransformManifests is a plugin at its worst: not deterministic, and sometimes down.
func (r *run) TransformManifests(_ context.Context, _ *transformers.Call, manifests *transformers.Manifests) error {
	if r.pluginDown {
		return transformers.Retryable(errors.New("it is down"))
	}
	r.pluginCalls++
	for _, m := range manifests.Items {
		if m.IsDeployment() {
			return unstructured.SetNestedField(m.Object.Object, fmt.Sprint(r.pluginCalls), "spec", "template", "metadata", "annotations", pluginMark)
		}
	}
	return nil
}

// move lets a little or a lot happen, so that events land inside the operator's steps as well as between them.
func (r *run) move(n int) {
	switch n, rest := n%10, n/10; {
	case n < 1:
	case n < 4:
		for range 1 + rest%6 {
			r.Tick()
			if r.RunErrand(); r.PassDue() {
				r.Pass()
			}
		}
	case n < 5 && r.ErrandPending():
		r.tell("Temporal is slow")
		r.Clock.Advance(pick([]time.Duration{time.Second, 5 * time.Second, 25 * time.Second}, rest))
		r.Tick()
		r.Pass()
	case n < 8:
		r.Advance(pick([]time.Duration{0, time.Second, 2 * time.Second}, rest))
	default:
		r.thaw()
		r.Advance(pick([]time.Duration{10 * time.Second, 25 * time.Second, 50 * time.Second}, rest))
	}
}

// events repeats the commoner ones.
var events = []func(*run, step){
	(*run).deploy, (*run).deploy, (*run).deploy, (*run).deploy, (*run).editPolicy, (*run).editPolicy, (*run).editScaling, (*run).request,
	(*run).startWorkflow, (*run).startWorkflow, (*run).startWorkflow, (*run).finishWorkflows,
	(*run).routeByHand, (*run).routeByHand, (*run).damage, (*run).damage, (*run).breakPods, (*run).deleteResource,
	(*run).staleCache, (*run).failWrite, (*run).failWrite, (*run).disturbTemporal, (*run).stallDrainage, (*run).restart, (*run).togglePlugin,
}

func (r *run) deleting() bool {
	wd := r.WorkerDeployment()
	return wd == nil || wd.DeletionTimestamp != nil
}

func (r *run) deploy(s step) {
	if wd := r.WorkerDeployment(); wd == nil || wd.DeletionTimestamp == nil {
		r.tell("deploy %s", r.Deploy(pick([]string{"w:a", "w:b", "w:c", "w:a", "w:b", "w:slow", "w:crashes", "w:silent", "w:fails"}, s.Which)))
	}
}

func (r *run) editPolicy(s step) {
	rollout := pick([]v1alpha1.Rollout{
		{Strategy: v1alpha1.AllAtOnce}, {Strategy: v1alpha1.Manual},
		detectortest.Progressive(4*time.Second, 20, 60), detectortest.Progressive(20*time.Second, 50),
	}, s.Which)
	if s.How%3 == 0 {
		rollout.Gate = &v1alpha1.Gate{WorkflowType: "Check", Timeout: "30s", InputFrom: &v1alpha1.GateInputSource{
			SecretKeyRef: &corev1.SecretKeySelector{Name: "gate", Key: "input"},
		}}
	}
	sunset := pick([]v1alpha1.Sunset{{ScaledownDelay: "0s", DeleteDelay: "0s"}, {ScaledownDelay: "15s", DeleteDelay: "1m"}}, s.How/3)
	r.tell("set %s with %d steps, gate %t, sunset %v", rollout.Strategy, len(rollout.Steps), rollout.Gate != nil, sunset)
	r.EditSpec(func(spec *v1alpha1.WorkerDeploymentSpec) { spec.Rollout, spec.Sunset = rollout, sunset })
}

func (r *run) editScaling(s step) {
	replicas := int32(1 + s.How%4)
	switch s.Which % 4 {
	case 0:
		r.tell("attach an HPA")
		r.EditSpec(func(spec *v1alpha1.WorkerDeploymentSpec) { spec.Replicas = nil })
		r.Attach("scaler", detectortest.HPA(1, 6))
	case 1:
		if t := fake.Find[*v1alpha1.WorkerResourceTemplate](r.Cluster, detectortest.Namespace, "scaler"); t != nil {
			r.tell("detach the HPA")
			r.Remove(t)
		}
	case 2:
		r.tell("demand %d Pods of %s", replicas, r.Current())
		r.SetDemand(r.Current(), replicas)
	default:
		r.tell("set %d replicas, none when draining", replicas)
		r.EditSpec(func(spec *v1alpha1.WorkerDeploymentSpec) {
			spec.Replicas, spec.DrainingDeployment = &replicas, &v1alpha1.DrainingDeployment{Replicas: new(int32)}
		})
	}
}

func (r *run) request(s step) {
	if verb, value := pick(v1alpha1.Verbs(), s.Which), r.target()+pick([]string{"", "/once"}, s.How); !r.deleting() {
		r.tell("request %s %s", verb, value)
		r.Request(verb, value)
	}
}

// record picks a version that Temporal lists, or "".
func (r *run) record(n int) string {
	if records := r.Routing().Records; len(records) > 0 {
		return pick(records, n).BuildID
	}
	return ""
}

func (r *run) startWorkflow(s step) {
	start := fake.WorkflowStart{Queue: detectortest.Queue, PinTo: pick([]string{"", r.record(s.Which)}, s.How)}
	if start.PinTo == "" && r.Current() == "" {
		return
	}
	if id, err := r.Temporal.StartWorkflow(start); err == nil {
		r.tell("start workflow %s, pinned to %q", id, start.PinTo)
	}
}

func (r *run) finishWorkflows(step) {
	r.tell("finish %d workflows", r.Temporal.FinishAll())
}

func (r *run) routeByHand(s step) {
	const person = "alice"
	if s.How%3 == 0 {
		r.tell("hand back: %v", r.Temporal.UnsetManager())
		return
	}
	err := r.Temporal.SetManager(person)
	route := loop.Route{BuildID: r.record(s.Which), Token: r.Routing().Token}
	switch {
	case err != nil:
	case s.How/3%3 == 0:
		_, err = r.Temporal.As(person).SetCurrent(context.Background(), route)
	case s.How/3%3 == 1:
		_, err = r.Temporal.As(person).SetRamp(context.Background(), route, 30)
	}
	r.tell("take over, and route (%d) to %s: %v", s.How/3%3, route.BuildID, err)
}

// damage never takes both of a version's revision and Deployment, since a restart would then leave nothing to restore from.
func (r *run) damage(s step) {
	deployments := fake.List[*appsv1.Deployment](r.Cluster)
	if len(deployments) == 0 {
		return
	}
	d := pick(deployments, s.Which).DeepCopy()
	id := d.Labels[v1alpha1.LabelBuildID]
	stored := r.revisionOwning(d)
	if stored == nil {
		return
	}
	switch s.How % 5 {
	case 0:
		r.tell("delete the Deployment of %s", id)
		r.Remove(d)
	case 1:
		r.tell("scale %s to 0", id)
		d.Spec.Replicas = new(int32)
		r.Apply(d)
	case 2:
		r.tell("edit the Pods of %s", id)
		d.Spec.Template.Spec.Containers[0].Args = []string{"--by-hand"}
		r.Apply(d)
	case 3:
		if controller := metav1.GetControllerOf(d); !r.deleting() && controller != nil && controller.UID == r.WorkerDeployment().UID && len(d.Spec.Template.Spec.Containers[0].Args) == 0 {
			r.tell("delete the revision of %s", id)
			r.Remove(stored)
		}
	default:
		for _, object := range r.Attached(id) {
			r.tell("delete the %s of %s", object.GetKind(), id)
			r.Remove(object)
		}
	}
}

func (r *run) revisionOwning(d *appsv1.Deployment) *appsv1.ControllerRevision {
	for _, stored := range fake.List[*appsv1.ControllerRevision](r.Cluster) {
		if slices.ContainsFunc(d.OwnerReferences, func(ref metav1.OwnerReference) bool { return ref.UID == stored.UID }) {
			return stored
		}
	}
	return nil
}

func (r *run) breakPods(s step) {
	image, trouble := pick([]string{"w:a", "w:b", "w:c"}, s.Which), pick([]detectortest.Trouble{"", detectortest.CrashLoop}, s.How)
	r.tell("the Pods of %s get trouble %q", image, trouble)
	r.SetImage(image, detectortest.Image{Trouble: trouble})
}

func (r *run) deleteResource(s step) {
	if s.Which%3 != 0 || r.deleting() || slices.ContainsFunc(fake.List[*appsv1.Deployment](r.Cluster), func(d *appsv1.Deployment) bool { return r.revisionOwning(d) == nil }) {
		return
	}
	policy := pick([]v1alpha1.DeletionPolicy{v1alpha1.DeletionDrain, v1alpha1.DeletionDrain, v1alpha1.DeletionOrphan}, s.How)
	cascade := pick([]metav1.DeletionPropagation{metav1.DeletePropagationBackground, metav1.DeletePropagationForeground}, s.How/3)
	r.tell("delete the resource: %s, %s", policy, cascade)
	r.EditSpec(func(spec *v1alpha1.WorkerDeploymentSpec) { spec.DeletionPolicy = policy })
	r.Delete(cascade)
}

func (r *run) togglePlugin(s step) {
	r.pluginDown = s.How%2 == 0
	r.tell("the plugin is down: %t", r.pluginDown)
}
