package harness

import (
	"errors"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	deploymentpb "go.temporal.io/api/deployment/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/api/workflowservice/v1"
	temporalclient "go.temporal.io/sdk/client"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
)

// Option edits a spec.
type Option func(*v1alpha1.WorkerDeploymentSpec)

// Build sets the image's tag, and the environment as names and values in turn.
func Build(tag string, env ...string) Option {
	return func(spec *v1alpha1.WorkerDeploymentSpec) { spec.Template = new(PodTemplate(tag, env...)) }
}

// PodTemplate is a worker's Pod, as Build sets it.
func PodTemplate(tag string, env ...string) corev1.PodTemplateSpec {
	container := corev1.Container{Name: "worker", Image: "worker:" + tag}
	for pair := range slices.Chunk(env, 2) {
		container.Env = append(container.Env, corev1.EnvVar{Name: pair[0], Value: pair[1]})
	}
	return corev1.PodTemplateSpec{Spec: corev1.PodSpec{Containers: []corev1.Container{container}}}
}

// Step is a step with a pause.
func Step(percent int32, pause v1alpha1.Duration) v1alpha1.Step {
	return v1alpha1.Step{RampPercentage: percent, PauseDuration: pause}
}

// Progressive sets that strategy.
func Progressive(steps ...v1alpha1.Step) Option {
	return func(spec *v1alpha1.WorkerDeploymentSpec) {
		spec.Rollout.Strategy, spec.Rollout.Steps = v1alpha1.Progressive, steps
	}
}

// Sunset sets both delays.
func Sunset(scaledown, remove v1alpha1.Duration) Option {
	return func(spec *v1alpha1.WorkerDeploymentSpec) {
		spec.Sunset = v1alpha1.Sunset{ScaledownDelay: scaledown, DeleteDelay: remove}
	}
}

// Autoscaled leaves replicas out.
func Autoscaled(spec *v1alpha1.WorkerDeploymentSpec) { spec.Replicas = nil }

// Worker is one WorkerDeployment.
type Worker struct {
	*Env
	Name  string
	Queue localcluster.Queue
}

// NewWorker creates a WorkerDeployment: one replica of tag v1, AllAtOnce, through ConnectionName.
func (e *Env) NewWorker(name string, options ...Option) *Worker {
	GinkgoHelper()
	wd := &v1alpha1.WorkerDeployment{Name: name, Spec: v1alpha1.WorkerDeploymentSpec{
		Replicas: new(int32(1)), Template: new(PodTemplate("v1")), Rollout: v1alpha1.Rollout{Strategy: v1alpha1.AllAtOnce},
		WorkerOptions: v1alpha1.WorkerOptions{ConnectionRef: v1alpha1.ConnectionRef{Name: ConnectionName}, TemporalNamespace: e.TemporalNamespace},
	}}
	for _, option := range options {
		option(&wd.Spec)
	}
	e.Create(wd)
	return e.Worker(name)
}

// Worker refers to a WorkerDeployment that the spec applies itself.
func (e *Env) Worker(name string) *Worker {
	return &Worker{Env: e, Name: name, Queue: localcluster.Queue{Client: e.Temporal, Name: localcluster.DefaultTaskQueue(e.Namespace, name)}}
}

// TemporalName is its name in Temporal.
func (w *Worker) TemporalName() string { return v1alpha1.TemporalName(w.Namespace, w.Name) }

// Read returns the resource.
func (w *Worker) Read() (*v1alpha1.WorkerDeployment, error) {
	wd := &v1alpha1.WorkerDeployment{}
	return wd, w.Get(w.Name, wd)
}

// Status returns its status.
func (w *Worker) Status() v1alpha1.WorkerDeploymentStatus {
	GinkgoHelper()
	return Must(w.Read()).Status
}

// Edit changes the spec, and returns the Build ID that it then asks for.
func (w *Worker) Edit(options ...Option) string {
	GinkgoHelper()
	wd := Edit(w.Env, w.Name, &v1alpha1.WorkerDeployment{}, func(wd *v1alpha1.WorkerDeployment) {
		for _, option := range options {
			option(&wd.Spec)
		}
	})
	return Must(wd.Spec.Identify()).BuildID
}

// Ask annotates a request, as a user of plain kubectl does.
func (w *Worker) Ask(verb v1alpha1.Verb, buildID string) {
	GinkgoHelper()
	w.Run("annotate", "wd", w.Name, "--overwrite", verb.Annotation()+"="+buildID)
}

// Condition returns a function to poll: the condition if it describes the latest spec, else the zero value.
func (w *Worker) Condition(conditionType string) func() (metav1.Condition, error) {
	return func() (metav1.Condition, error) {
		wd, err := w.Read()
		if c := meta.FindStatusCondition(wd.Status.Conditions, conditionType); c != nil && c.ObservedGeneration == wd.Generation {
			return *c, err
		}
		return metav1.Condition{}, err
	}
}

// Say matches a condition by its reason and parts of its message.
func Say(reason string, parts ...string) types.GomegaMatcher {
	matchers := []types.GomegaMatcher{HaveField("Reason", reason)}
	for _, part := range parts {
		matchers = append(matchers, HaveField("Message", ContainSubstring(part)))
	}
	return And(matchers...)
}

// Await waits for Ready to give a reason.
func (w *Worker) Await(reason string, parts ...string) {
	GinkgoHelper()
	Eventually(w.Condition(v1alpha1.ConditionReady)).Should(Say(reason, parts...))
}

// AwaitCurrent waits for the rollout to end, checks that Temporal agrees, and returns the Build ID.
func (w *Worker) AwaitCurrent() string {
	GinkgoHelper()
	w.Await(v1alpha1.ReasonRolloutComplete)
	buildID := w.Status().TargetVersion.BuildID
	Eventually(w.Routing).Should(HaveField("Current", buildID))
	return buildID
}

// Roll edits the spec, and waits for the result to be current.
func (w *Worker) Roll(options ...Option) string {
	GinkgoHelper()
	w.Edit(options...)
	return w.AwaitCurrent()
}

// Routing is what Temporal itself says.
type Routing struct {
	Current, Ramping, Manager string
	Percent                   float32
	// States is by Build ID, in Temporal's words, such as "Drained".
	States map[string]string
}

// Routing asks Temporal directly, and again while it says that the deployment is busy.
func (w *Worker) Routing() (Routing, error) {
	for {
		reply, err := w.Temporal.WorkflowService().DescribeWorkerDeployment(w.Ctx,
			&workflowservice.DescribeWorkerDeploymentRequest{Namespace: w.TemporalNamespace, DeploymentName: w.TemporalName()})
		if _, busy := errors.AsType[*serviceerror.ResourceExhausted](err); !busy {
			if err != nil {
				GinkgoWriter.Println("Describe:", err)
			}
			return routingOf(reply.GetWorkerDeploymentInfo()), err
		}
		time.Sleep(200 * time.Millisecond)
	}
}

func routingOf(info *deploymentpb.WorkerDeploymentInfo) Routing {
	config := info.GetRoutingConfig()
	routing := Routing{
		Current: config.GetCurrentDeploymentVersion().GetBuildId(), Ramping: config.GetRampingDeploymentVersion().GetBuildId(),
		Percent: config.GetRampingVersionPercentage(), Manager: info.GetManagerIdentity(), States: map[string]string{},
	}
	for _, v := range info.GetVersionSummaries() {
		routing.States[v.GetDeploymentVersion().GetBuildId()] = v.GetStatus().String()
	}
	return routing
}

// CLI runs a "temporal worker deployment" command on this deployment, as the person "alice".
func (w *Worker) CLI(args ...string) {
	GinkgoHelper()
	args = slices.Concat([]string{"worker", "deployment"}, args,
		[]string{"--deployment-name", w.TemporalName(), "--namespace", w.TemporalNamespace, "--identity", "alice", "--yes"})
	// The CLI gives up when it loses a race for the conflict token, and a person would run it again.
	Eventually(func() error { _, err := w.TemporalCLI(args...); return err }).WithPolling(time.Second).Should(Succeed())
}

// Pin starts a workflow that stays open, pinned to the version that new work goes to.
func (w *Worker) Pin(buildID string) temporalclient.WorkflowRun {
	GinkgoHelper()
	// Routing reaches the queue a moment after Temporal accepts it.
	Eventually(func() (string, error) { return w.Queue.RunQuick(w.Ctx) }).Should(Equal(buildID))
	run := Must(w.Queue.Start(w.Ctx, localcluster.PinnedWorkflow))
	Expect(w.Queue.AwaitBuild(w.Ctx, run)).To(Equal(buildID))
	return run
}

// List fills a list with a version's objects, or with all of the resource's for an empty Build ID.
func (w *Worker) List(buildID string, list client.ObjectList) {
	GinkgoHelper()
	labels := client.MatchingLabels{v1alpha1.LabelDeploymentName: w.Name}
	if buildID != "" {
		labels[v1alpha1.LabelBuildID] = buildID
	}
	Expect(w.Client.List(w.Ctx, list, client.InNamespace(w.Namespace), labels)).To(Succeed())
}

// Deployments returns a function to poll a version's Deployments with.
func (w *Worker) Deployments(buildID string) func() []appsv1.Deployment {
	return func() []appsv1.Deployment {
		var list appsv1.DeploymentList
		w.List(buildID, &list)
		return list.Items
	}
}

// Deployment waits for a version's one Deployment.
func (w *Worker) Deployment(buildID string) *appsv1.Deployment {
	GinkgoHelper()
	var found []appsv1.Deployment
	Eventually(func() []appsv1.Deployment { found = w.Deployments(buildID)(); return found }).Should(HaveLen(1))
	return &found[0]
}

// Pods returns a function to poll the names of a version's Pods with.
func (w *Worker) Pods(buildID string) func() []string {
	return func() (names []string) {
		var list corev1.PodList
		w.List(buildID, &list)
		for _, pod := range list.Items {
			names = append(names, pod.Name)
		}
		return names
	}
}

// Revisions lists the Build IDs that have a revision.
func (w *Worker) Revisions() (buildIDs []string) {
	var list appsv1.ControllerRevisionList
	w.List("", &list)
	for _, revision := range list.Items {
		buildIDs = append(buildIDs, revision.Labels[v1alpha1.LabelBuildID])
	}
	return buildIDs
}

// Events lists the resource's events, oldest first, each as "Reason: message".
func (w *Worker) Events() (events []string) {
	var list corev1.EventList
	Expect(w.Client.List(w.Ctx, &list, client.InNamespace(w.Namespace), client.MatchingFields{"involvedObject.name": w.Name})).To(Succeed())
	for _, event := range list.Items {
		events = append(events, event.Reason+": "+event.Message)
	}
	return events
}
