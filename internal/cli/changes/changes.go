// Package changes lists the fields in which two specs differ, with their values.
package changes

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/cli/screen"
	"github.com/shiftwork-operator/shiftwork/internal/jsontree"
	"github.com/shiftwork-operator/shiftwork/internal/revision"
)

// Field is one difference. From is nil for a field that is added, and To for one that is removed.
type Field struct {
	Path string `json:"path"`
	From any    `json:"from,omitempty"`
	To   any    `json:"to,omitempty"`
}

// Between compares two values as JSON.
func Between[T any](path string, from, to T) (fields []Field, err error) {
	var trees [2]any
	var values [2]map[string]any
	for i, side := range []T{from, to} {
		encoded, err := json.Marshal(side)
		if err == nil {
			err = utiljson.Unmarshal(encoded, &trees[i])
		}
		if err != nil {
			return nil, fmt.Errorf("compare %s: %w", path, err)
		}
		values[i] = map[string]any{}
		index(values[i], path, trees[i])
	}
	for _, at := range jsontree.Differences(path, trees[0], trees[1]) {
		fields = append(fields, Field{at, values[0][at], values[1][at]})
	}
	return fields, nil
}

// index records each value of a tree under the path that jsontree.Differences gives it.
func index(values map[string]any, path string, tree any) {
	values[path] = tree
	switch tree := tree.(type) {
	case map[string]any:
		for key, value := range tree {
			index(values, path+"."+key, value)
		}
	case []any:
		for i, item := range tree {
			index(values, fmt.Sprintf("%s[%d]", path, i), item)
		}
	}
}

// Pods is what a Build ID is made of.
type Pods struct {
	Groups       []v1alpha1.WorkerGroup
	Transformers []v1alpha1.TransformerRef
}

// PodsOf is the input that a version was cut from.
func PodsOf(frozen *revision.Frozen) Pods {
	return Pods{frozen.Groups, frozen.Transformers}
}

// PodsIn is the input that a spec gives.
func PodsIn(spec *v1alpha1.WorkerDeploymentSpec) Pods {
	return Pods{spec.Groups(), spec.Transformers}
}

// InPods lists the fields that give two versions different Build IDs, by their place in a spec.
// Neither the spec's shape nor the order of groups and transformers is among them.
func InPods(from, to Pods, spec *v1alpha1.WorkerDeploymentSpec) (fields []Field, err error) {
	before, after := from.templates(), to.templates()
	all := maps.Clone(before)
	maps.Copy(all, after)
	for _, group := range slices.Sorted(maps.Keys(all)) {
		switch {
		case before[group] == nil:
			fields = append(fields, Field{Path: "spec.workerGroups", To: group})
		case after[group] == nil:
			fields = append(fields, Field{Path: "spec.workerGroups", From: group})
		default:
			found, err := Between(spec.GroupPath(group).Child("template").String(), before[group], after[group])
			if err != nil {
				return nil, err
			}
			fields = append(fields, found...)
		}
	}
	found, err := Between("spec.transformers", from.transformers(), to.transformers())
	return append(fields, found...), err
}

func (p Pods) templates() map[string]*corev1.PodTemplateSpec {
	templates := map[string]*corev1.PodTemplateSpec{}
	for _, group := range p.Groups {
		templates[group.Name] = &group.Deployment.Template
	}
	return templates
}

func (p Pods) transformers() map[string]v1alpha1.TransformerRef {
	byName := map[string]v1alpha1.TransformerRef{}
	for _, ref := range p.Transformers {
		byName[ref.Name] = ref
	}
	return byName
}

// Draw adds the difference on one line if it fits, and otherwise on a line for each value.
func (f Field) Draw(page *screen.Page, lead screen.Text) {
	from, to := value(screen.Red, "- ", f.From), value(screen.Green, "+ ", f.To)
	line := screen.Join(lead, screen.Plain.Of(f.Path+": "), from, to)
	if f.From != nil && f.To != nil {
		line = screen.Join(lead, screen.Plain.Of(f.Path+": "), value(screen.Red, "", f.From), screen.Plain.Of(" → "), value(screen.Green, "", f.To))
	}
	if page.Width == 0 || line.Width() <= page.Width {
		page.Line(line)
		return
	}
	page.Fit(lead, screen.Plain.Of(f.Path+":"))
	for _, side := range []screen.Text{from, to} {
		if side != nil {
			page.Fit(lead, screen.Spaces(2), side)
		}
	}
}

func value(style screen.Style, sign string, tree any) screen.Text {
	if tree == nil {
		return nil
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(tree) // it was decoded from JSON
	return style.Of(sign + strings.TrimSpace(text.String()))
}
