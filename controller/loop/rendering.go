package loop

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	"github.com/shiftwork-operator/shiftwork/internal/jsontree"
	"github.com/shiftwork-operator/shiftwork/internal/revision"
	"github.com/shiftwork-operator/shiftwork/internal/wiring"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

// rendering is the objects that a version should have. It is reused until its inputs change.
type rendering struct {
	inputs  renderInputs
	wiring  *v1alpha1.ConnectionSpec
	objects []*wanted

	// The pipeline's last good output. Attached is nil if there has been none.
	attached []transformers.Manifest
	scalers  map[string]transformers.Scaler
	refused  map[string]error
	outdated string

	// err is the pipeline's failure, tried again at retryAt if that is set.
	err                   error
	failingSince, retryAt time.Time
}

// renderInputs stands for what all versions' renders depend on, and for what one's does.
type renderInputs struct{ shared, own string }

// render brings a version's rendering up to date. Its Deployments come from the
// revision alone, so only attached objects depend on the pipeline.
func (p *pass) render(ctx context.Context, v *version, posture detectors.Posture) *rendering {
	inputs := renderInputs{p.pipelineInputs(), fmt.Sprint(v.object.UID, v.id == p.state.Target, posture)}
	last := v.rendering
	if last != nil && last.inputs == inputs && equality.Semantic.DeepEqual(last.wiring, v.wiring) && !p.retryDue(last) {
		return last
	}
	next := &rendering{inputs: inputs, wiring: v.wiring}
	if !posture.Asleep {
		p.renderAttached(ctx, v, posture, next)
	}
	if !posture.Retired {
		next.objects = p.wantedObjects(v, next)
	}
	v.rendering = next
	return next
}

// pipelineInputs changes whenever a render of any version might.
func (p *pass) pipelineInputs() string {
	if p.sharedInputs != "" {
		return p.sharedInputs
	}
	var inputs strings.Builder
	fmt.Fprint(&inputs, p.wd.Generation, p.wd.Labels, p.state.Deleting, p.Pipeline.Generation(), p.Pipeline.Kinds())
	for _, t := range p.templates {
		fmt.Fprint(&inputs, " ", t.UID, t.Generation)
	}
	p.sharedInputs = inputs.String()
	return p.sharedInputs
}

func (p *pass) retryDue(r *rendering) bool {
	if r.retryAt.IsZero() {
		return false
	}
	if p.now.Before(r.retryAt) {
		p.trouble.LookAgainAt(r.retryAt)
		return false
	}
	return true
}

// fail records the pipeline's error, and times another try if one can help.
func (p *pass) fail(r, last *rendering, err error) {
	r.err, r.failingSince = err, p.now
	if last != nil && last.err != nil {
		r.failingSince = last.failingSince
	}
	if transformers.IsRetryable(err) {
		r.retryAt = p.Now().Add(backoff(p.now.Sub(r.failingSince), time.Second, 30*time.Second))
		p.trouble.LookAgainAt(r.retryAt)
	}
}

func (p *pass) renderAttached(ctx context.Context, v *version, posture detectors.Posture, next *rendering) {
	input := InputOf(p.wd, v.id, p.templatesFor(v))
	input.Groups, input.Requested, input.Version.Role, input.Floors = v.frozen.Groups, v.frozen.Transformers, posture.Role, posture.Floors
	output, err := p.Pipeline.Render(ctx, input)
	var deployments map[string]*appsv1.Deployment
	if err == nil {
		deployments, next.attached, err = split(output)
	}
	if err != nil {
		p.fail(next, v.rendering, err)
		if last := v.rendering; last != nil {
			next.attached, next.scalers, next.refused, next.outdated = last.attached, last.scalers, last.refused, last.outdated
		}
		return
	}
	next.scalers, next.refused = output.Scalers, output.Refused
	for _, group := range v.frozen.Groups {
		fresh, frozen := deployments[group.Name], v.frozen.Deployments[group.Name]
		if fresh.Name != frozen.Name {
			for _, m := range next.attached {
				jsontree.ReplaceString(m.Object.Object, fresh.Name, frozen.Name)
			}
		}
		if next.outdated == "" && !v.frozen.Adopted {
			next.outdated = podDifference(frozen, fresh)
		}
	}
	p.warn(v.versionMemo, output.Warnings)
}

// warn shows the warnings that the last render of a new version did not give.
func (p *pass) warn(v *versionMemo, warnings []string) {
	afterRestart := v.rendering == nil && v.object != nil
	for _, warning := range warnings {
		if !afterRestart && v.version.BuildID == p.state.Target && !slices.Contains(v.warned, warning) {
			p.Cluster.Event(p.wd, "Warning", "TransformerWarning", warning)
		}
	}
	v.warned = warnings
}

// templatesFor narrows the templates to the groups that an older version has.
func (p *pass) templatesFor(v *version) []*v1alpha1.WorkerResourceTemplate {
	if v.id == p.state.Target {
		return p.templates
	}
	var templates []*v1alpha1.WorkerResourceTemplate
	for _, t := range p.templates {
		if len(t.Spec.WorkerGroups) > 0 {
			t = t.DeepCopy()
			t.Spec.WorkerGroups = slices.DeleteFunc(t.Spec.WorkerGroups, func(name string) bool { return v.frozen.Deployments[name] == nil })
			if len(t.Spec.WorkerGroups) == 0 {
				continue
			}
		}
		templates = append(templates, t)
	}
	return templates
}

// InputOf is what the pipeline gets when a version of the resource is cut.
func InputOf(wd *v1alpha1.WorkerDeployment, buildID string, templates []*v1alpha1.WorkerResourceTemplate) transformers.Input {
	return transformers.Input{
		Version: transformers.Version{
			Namespace: wd.Namespace, Name: wd.Name, Labels: wd.Labels, BuildID: buildID,
			TemporalNamespace: wd.Spec.WorkerOptions.TemporalNamespace, Role: v1alpha1.RoleRamping,
		},
		Groups:    wd.Spec.Groups(),
		Requested: wd.Spec.Transformers,
		Templates: templates,
	}
}

// split separates the groups' Deployments from the attached objects. The latter is never nil.
func split(output transformers.Output) (map[string]*appsv1.Deployment, []transformers.Manifest, error) {
	deployments, attached := map[string]*appsv1.Deployment{}, []transformers.Manifest{}
	for _, m := range output.Manifests {
		if !m.IsDeployment() {
			attached = append(attached, m)
			continue
		}
		deployments[m.Group] = &appsv1.Deployment{}
		if err := runtime.DefaultUnstructuredConverter.FromUnstructured(m.Object.Object, deployments[m.Group]); err != nil {
			return nil, nil, fmt.Errorf("decode Deployment %s: %w", m.Object.GetName(), err)
		}
	}
	return deployments, attached, nil
}

func podDifference(frozen, fresh *appsv1.Deployment) string {
	if equality.Semantic.DeepEqual(frozen.Spec.Template, fresh.Spec.Template) {
		return ""
	}
	paths := jsontree.Differences("template", tree(&frozen.Spec.Template), tree(&fresh.Spec.Template))
	return strings.Join(paths[:min(len(paths), 5)], ", ")
}

// deploymentOf lays what stays live over a group's frozen Deployment. Replicas are left to the detectors.
func (p *pass) deploymentOf(frozen *revision.Frozen, input v1alpha1.WorkerGroup, connection *v1alpha1.ConnectionSpec) *appsv1.Deployment {
	d, live := frozen.Deployments[input.Name].DeepCopy(), p.liveGroup(input)
	was, is := &input.Deployment, &live.Deployment
	d.APIVersion, d.Kind, d.Spec.Replicas = "apps/v1", "Deployment", nil
	d.Spec.Strategy = edited(d.Spec.Strategy, was.Strategy, is.Strategy)
	d.Spec.MinReadySeconds = edited(d.Spec.MinReadySeconds, was.MinReadySeconds, is.MinReadySeconds)
	d.Spec.RevisionHistoryLimit = edited(d.Spec.RevisionHistoryLimit, was.RevisionHistoryLimit, is.RevisionHistoryLimit)
	d.Spec.Paused = edited(d.Spec.Paused, was.Paused, is.Paused)
	d.Spec.ProgressDeadlineSeconds = edited(d.Spec.ProgressDeadlineSeconds, was.ProgressDeadlineSeconds, is.ProgressDeadlineSeconds)
	for key := range input.DeploymentLabels {
		if _, kept := live.DeploymentLabels[key]; !kept {
			delete(d.Labels, key)
		}
	}
	for key, value := range live.DeploymentLabels {
		if old, had := input.DeploymentLabels[key]; !had || old != value {
			d.Labels = merged(d.Labels, map[string]string{key: value})
		}
	}
	d.Labels = merged(d.Labels, v1alpha1.SelectorLabels(p.wd.Name, frozen.BuildID, input.Name))

	if frozen.Adopted {
		if equality.Semantic.DeepEqual(forWorkers(*connection), forWorkers(frozen.Wiring)) {
			return d
		}
		wiring.Strip(&d.Spec.Template.Spec, frozen.Wiring)
	}
	wiring.Lay(&d.Spec.Template.Spec, *connection)
	return d
}

func forWorkers(connection v1alpha1.ConnectionSpec) v1alpha1.ConnectionSpec {
	connection.OperatorCredentials = nil
	return connection
}

// edited returns what the spec says now if the user has changed it since the
// cut, and otherwise what was rendered, which a transformer may have chosen.
func edited[T any](rendered, was, is T) T {
	if equality.Semantic.DeepEqual(was, is) {
		return rendered
	}
	return is
}

// tree converts one of Kubernetes' own types, which always succeeds.
func tree(typed any) map[string]any {
	object, err := runtime.DefaultUnstructuredConverter.ToUnstructured(typed)
	if err != nil {
		panic(err)
	}
	return object
}
