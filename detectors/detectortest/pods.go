package detectortest

import (
	"maps"
	"reflect"
	"slices"
	"strconv"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors/detectortest/fake"
)

// Image is how the Pods behave whose first container has an image. The zero value is a good worker that starts at once.
type Image struct {
	// Boot is how long a Pod takes to be ready and to poll.
	Boot time.Duration
	// Trouble keeps its Pods from being ready.
	Trouble Trouble
	// NeverPolls makes its Pods ready with no worker in them.
	NeverPolls bool
	// Queues are what its workers poll. The default is the name of their worker group.
	Queues []string
	// Workflows and Gate are how those end on its version.
	Workflows fake.Behaviour
	Gate      fake.GateOutcome
}

// Trouble is why a Pod is not ready.
type Trouble string

// The troubles. Under OverQuota no new Pod is created, and those that exist are well.
const (
	NeverReady    Trouble = "NeverReady"
	CannotPull    Trouble = "ImagePullBackOff"
	CrashLoop     Trouble = "CrashLoopBackOff"
	Unschedulable Trouble = "Unschedulable"
	OverQuota     Trouble = "OverQuota"

	starting Trouble = "ContainerCreating"
)

// SetImage says how an image's Pods behave, the running ones included.
func (w *World) SetImage(image string, behaviour Image) {
	w.kubelet.images[image], w.kubelet.restedAt = behaviour, 0
}

// kubelet is the Deployment controller and the kubelet in one.
type kubelet struct {
	*World
	images map[string]Image
	sets   map[types.UID]*podSet
	serial int
	// next is when a Pod next changes by itself; restedAt is the cluster's version when there was last nothing to do.
	next     time.Time
	restedAt int
}

// podSet is a Deployment's Pods, oldest first.
type podSet struct {
	generation int64
	template   *corev1.PodTemplateSpec
	pods       []*pod
}

type pod struct {
	name               string
	template           *corev1.PodTemplateSpec
	createdAt, readyAt time.Time
	trouble            Trouble
	// polling is the Image that its worker was started with, or nil.
	polling *Image
}

func (k *kubelet) sync() {
	k.next = time.Time{}
	deployments := fake.List[*appsv1.Deployment](k.Cluster)
	for _, uid := range slices.Sorted(maps.Keys(k.sets)) {
		if !slices.ContainsFunc(deployments, func(d *appsv1.Deployment) bool { return d.UID == uid }) {
			k.removePods(k.sets[uid], func(*pod) bool { return true })
			delete(k.sets, uid)
		}
	}
	for _, d := range deployments {
		if k.sets[d.UID] == nil {
			k.sets[d.UID] = &podSet{}
		}
		k.syncDeployment(d, k.sets[d.UID])
	}
}

// syncDeployment replaces Pods with a full surge: an old one goes when a new one is available.
func (k *kubelet) syncDeployment(d *appsv1.Deployment, set *podSet) {
	if set.generation != d.Generation && !reflect.DeepEqual(set.template, &d.Spec.Template) {
		set.template = &d.Spec.Template
	}
	set.generation = d.Generation
	want, updated := *d.Spec.Replicas, int32(0)
	k.removePods(set, func(p *pod) bool {
		gone := fake.Find[*corev1.Pod](k.Cluster, d.Namespace, p.name) == nil
		if gone || (p.template == set.template && updated == want) {
			return true
		}
		if p.template == set.template {
			updated++
		}
		return false
	})
	for updated < want && k.createPod(d, set) {
		updated++
	}
	for _, p := range set.pods {
		k.run(p)
	}

	status := appsv1.DeploymentStatus{ObservedGeneration: d.Generation, UpdatedReplicas: updated}
	minReady, room := time.Duration(d.Spec.MinReadySeconds)*time.Second, want
	available := func(p *pod) bool { return p.trouble == "" && k.due(p.readyAt.Add(minReady)) }
	for _, p := range set.pods {
		if p.template == set.template && available(p) {
			room--
		}
	}
	k.removePods(set, func(p *pod) bool {
		if p.template == set.template {
			return false
		}
		room--
		return room < 0
	})
	for _, p := range set.pods {
		status.Replicas++
		if available(p) {
			status.ReadyReplicas, status.AvailableReplicas = status.ReadyReplicas+1, status.AvailableReplicas+1
		}
	}
	k.report(d, status)
}

func (k *kubelet) report(d *appsv1.Deployment, status appsv1.DeploymentStatus) {
	want := *d.Spec.Replicas
	condition := appsv1.DeploymentCondition{Type: appsv1.DeploymentAvailable, Status: corev1.ConditionFalse, LastTransitionTime: metav1.NewTime(k.Clock.Now().Truncate(time.Second))}
	if status.AvailableReplicas >= want-want/4 {
		condition.Status = corev1.ConditionTrue
	}
	if last := d.Status.Conditions; len(last) > 0 && last[0].Status == condition.Status {
		condition = last[0]
	}
	status.Conditions = []appsv1.DeploymentCondition{condition}
	if status.UpdatedReplicas < want {
		status.Conditions = append(status.Conditions, appsv1.DeploymentCondition{
			Type: appsv1.DeploymentReplicaFailure, Status: corev1.ConditionTrue, Message: `pods "` + d.Name + `" is forbidden: exceeded quota`,
		})
	}
	if !reflect.DeepEqual(status, d.Status) {
		k.must(k.Cluster.ApplyStatus(&appsv1.Deployment{Namespace: d.Namespace, Name: d.Name, Status: status}))
	}
}

func (k *kubelet) createPod(d *appsv1.Deployment, set *podSet) bool {
	k.serial++
	p := &pod{name: d.Name + "-" + strconv.Itoa(k.serial), template: set.template, createdAt: k.Clock.Now(), trouble: starting}
	if k.images[p.image()].Trouble == OverQuota || k.Cluster.Apply(p.object()) != nil {
		return false
	}
	set.pods = append(set.pods, p)
	return true
}

func (k *kubelet) removePods(set *podSet, unwanted func(*pod) bool) {
	var kept []*pod
	for _, p := range set.pods {
		if !unwanted(p) {
			kept = append(kept, p)
			continue
		}
		k.Temporal.StopWorker(p.identity())
		if object := fake.Find[*corev1.Pod](k.Cluster, Namespace, p.name); object != nil {
			k.Remove(object)
		}
	}
	set.pods = kept
}

// run brings a Pod's status and its worker in line with its image.
func (k *kubelet) run(p *pod) {
	image := k.images[p.image()]
	trouble := image.Trouble
	if trouble == "" || trouble == OverQuota {
		if trouble = ""; !k.due(p.createdAt.Add(image.Boot)) {
			trouble = starting
		}
	}
	if trouble != p.trouble {
		p.trouble, p.readyAt = trouble, k.Clock.Now()
		k.must(k.Cluster.ApplyStatus(p.object()))
	}
	switch polls := trouble == "" && !image.NeverPolls; {
	case !polls && p.polling != nil:
		k.Temporal.StopWorker(p.identity())
		p.polling = nil
	case polls && (p.polling == nil || !reflect.DeepEqual(*p.polling, image)):
		buildID, queues := p.template.Labels[v1alpha1.LabelBuildID], image.Queues
		if len(queues) == 0 {
			queues = []string{v1alpha1.GroupOf(p.template.Labels)}
		}
		k.Temporal.SetBehaviour(buildID, image.Workflows)
		k.Temporal.SetGateOutcome(buildID, image.Gate)
		k.Temporal.StartWorker(fake.Worker{Identity: p.identity(), BuildID: buildID, Queues: fake.Queues(queues...)})
		p.polling = &image
	}
}

// due reports whether t has come, and otherwise sets a timer for it.
func (k *kubelet) due(t time.Time) bool {
	if !k.reached(t) {
		k.next = earliest(k.next, t)
	}
	return k.reached(t)
}

func (p *pod) image() string { return p.template.Spec.Containers[0].Image }

// identity is in the form that Temporal's SDKs use.
func (p *pod) identity() string { return "1@" + p.name + "@" }

func (p *pod) object() *corev1.Pod {
	object := &corev1.Pod{Namespace: Namespace, Name: p.name, Labels: p.template.Labels}
	container := corev1.ContainerStatus{Name: p.template.Spec.Containers[0].Name, Image: p.image(), Ready: p.trouble == ""}
	switch p.trouble {
	case Unschedulable:
		object.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodScheduled, Status: corev1.ConditionFalse, Reason: string(p.trouble), Message: "no node has room"}}
		return object
	case "", NeverReady:
		container.State.Running = &corev1.ContainerStateRunning{}
	default:
		container.State.Waiting = &corev1.ContainerStateWaiting{Reason: string(p.trouble)}
	}
	object.Status.ContainerStatuses = []corev1.ContainerStatus{container}
	return object
}
