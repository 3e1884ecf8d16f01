package render

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/cli/kubectl"
	"github.com/shiftwork-operator/shiftwork/internal/cli/manifest"
	"github.com/shiftwork-operator/shiftwork/internal/cli/pipeline"
	"github.com/shiftwork-operator/shiftwork/internal/cli/screen"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

// Explanation is what each step did for one WorkerDeployment.
type Explanation struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	BuildID   string `json:"buildID"`
	Steps     []Step `json:"steps"`
}

// Step is one phase of one transformer.
type Step struct {
	Transformer string             `json:"transformer"`
	Phase       transformers.Phase `json:"phase"`
	Changes     []Change           `json:"changes,omitempty"`
}

// Change is a unified diff of one object, or of one worker group's configuration.
type Change struct {
	Object string `json:"object"`
	Diff   string `json:"diff"`
}

func (o *options) printSteps(set *manifest.Set, versions []*pipeline.Version) error {
	explanations := []Explanation{}
	for _, v := range versions {
		if len(v.Steps) == 0 {
			continue
		}
		explanation, err := explain(v, connectionOf(set, v.WorkerDeployment))
		if err != nil {
			return fmt.Errorf("explain %s: %w", v.Source, err)
		}
		explanations = append(explanations, explanation)
	}
	return kubectl.PrintItems(o.Out, o.format, explanations, Explanation.draw)
}

func (e Explanation) draw(page *screen.Page) {
	page.Gap()
	page.Line(screen.Bold.Of(e.Namespace+"/"+e.Name), screen.Plain.Of(", version "+e.BuildID))
	for _, step := range e.Steps {
		title := fmt.Sprintf("# %s (%s)", step.Transformer, step.Phase)
		if len(step.Changes) == 0 {
			page.Line(screen.Faint.Of(title + ": no change"))
		}
		for _, change := range step.Changes {
			if step.Phase == transformers.PhaseGenerate {
				page.Line(screen.Cyan.Of("# "+step.Transformer), screen.Plain.Of(": made "+change.Object))
				continue
			}
			page.Line(screen.Cyan.Of(title), screen.Plain.Of(": "+change.Object))
			page.Diff(0, change.Diff)
		}
	}
}

func explain(v *pipeline.Version, connection *v1alpha1.ConnectionSpec) (Explanation, error) {
	steps := v.Steps
	if connection != nil && len(v.Output.Manifests) > 0 {
		wired, err := wiringStep(v.Output, connection)
		if err != nil {
			return Explanation{}, err
		}
		steps = append(slices.Clip(steps), wired)
	}
	explanation := Explanation{Namespace: v.WorkerDeployment.Namespace, Name: v.WorkerDeployment.Name, BuildID: v.BuildID}
	for _, step := range steps {
		changes, err := changesIn(step)
		if err != nil {
			return Explanation{}, err
		}
		explanation.Steps = append(explanation.Steps, Step{step.Transformer, step.Phase, changes})
	}
	return explanation, nil
}

// wiringStep shows the connection, which the operator lays over the pipeline's output, as one more step.
func wiringStep(output transformers.Output, connection *v1alpha1.ConnectionSpec) (transformers.Step, error) {
	objects, err := manifestsOf(output, connection)
	after := slices.Clone(output.Manifests)
	for i, object := range objects {
		after[i].Object = object
	}
	return transformers.Step{
		Transformer: "connection", Phase: "apply",
		Before: transformers.Snapshot{Manifests: output.Manifests}, After: transformers.Snapshot{Manifests: after},
	}, err
}

// part is one group or object of a snapshot. Its key outlasts a step that names it.
type part struct {
	key, title, text string
}

func partsOf(snapshot transformers.Snapshot) (parts []part, err error) {
	seen := map[string]int{}
	add := func(key, title string, alone transformers.Snapshot) {
		text, printErr := alone.YAML()
		seen[key]++
		parts, err = append(parts, part{fmt.Sprint(key, seen[key]), title, text}), errors.Join(err, printErr)
	}
	for i, group := range snapshot.Groups {
		add(group.Name, "group "+group.Name, transformers.Snapshot{Groups: snapshot.Groups[i : i+1]})
	}
	for i, m := range snapshot.Manifests {
		add(m.Object.GetKind()+"/"+m.Template+"/", strings.TrimSpace(m.Object.GetKind()+" "+m.Object.GetName()), transformers.Snapshot{Manifests: snapshot.Manifests[i : i+1]})
	}
	return parts, err
}

func changesIn(step transformers.Step) (changes []Change, err error) {
	before, beforeErr := partsOf(step.Before)
	after, afterErr := partsOf(step.After)
	for _, is := range after {
		var was part
		if i := slices.IndexFunc(before, func(p part) bool { return p.key == is.key }); i >= 0 {
			was, before = before[i], slices.Delete(slices.Clone(before), i, i+1)
		}
		if was.text != is.text {
			changes = append(changes, Change{is.title, hunks(was.text, is.text)})
		}
	}
	for _, dropped := range before {
		changes = append(changes, Change{dropped.title, hunks(dropped.text, "")})
	}
	return changes, errors.Join(beforeErr, afterErr)
}

// hunks is a unified diff without the two lines that name files.
func hunks(before, after string) string {
	return strings.TrimPrefix(udiff.Unified("a", "b", before, after), "--- a\n+++ b\n")
}
