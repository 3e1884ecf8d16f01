package diff

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/cli/changes"
	"github.com/shiftwork-operator/shiftwork/internal/cli/manifest"
	"github.com/shiftwork-operator/shiftwork/internal/cli/pipeline"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

// Item is an object that the files change, or a WorkerDeployment that feels the change of another.
type Item struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
	// New says that the cluster lacks it.
	New bool `json:"new,omitempty"`
	// Fields are those that change, less the Rollout's causes.
	Fields  []changes.Field `json:"fields,omitempty"`
	Rollout *Rollout        `json:"rollout,omitempty"`
}

// comparison is one run of diff.
type comparison struct {
	*live
	set      *manifest.Set
	pipeline *pipeline.Pipeline
	findings manifest.Findings
}

// compare returns no items if the findings have an error.
func (c *comparison) compare(ctx context.Context) ([]Item, error) {
	if err := c.allowLiveKinds(ctx); err != nil {
		return nil, err
	}
	if _, c.findings = c.pipeline.Run(ctx, c.set, pipeline.Options{SkipAbsent: true}); c.findings.Errors() > 0 {
		return nil, nil
	}
	edits, err := manifest.TryMap(ctx, c.set.Objects, func(o *manifest.Object) (*edit, error) { return c.editOf(ctx, o) })
	if err != nil {
		return nil, err
	}
	items, overlay := map[manifest.Key]*Item{}, map[manifest.Key]client.Object{}
	for i, e := range edits {
		if c.findings = append(c.findings, e.refused...); e.changed() {
			key := c.set.Objects[i].Key()
			overlay[key], items[key] = e.next, &Item{New: e.isNew, Fields: e.fields}
		}
	}
	if c.findings.Errors() > 0 {
		return nil, nil
	}
	if err := c.addRollouts(ctx, items, overlay); err != nil {
		return nil, err
	}
	sorted := []Item{}
	for _, key := range slices.SortedFunc(maps.Keys(items), causesFirst) {
		item := *items[key]
		item.Kind, item.Namespace, item.Name = key.Kind, key.Namespace, key.Name
		sorted = append(sorted, item)
	}
	return sorted, nil
}

// causesFirst puts connections and templates before the WorkerDeployments that feel their changes.
func causesFirst(a, b manifest.Key) int {
	order := []string{v1alpha1.KindClusterConnection, v1alpha1.KindConnection, v1alpha1.KindWorkerResourceTemplate, v1alpha1.KindWorkerDeployment}
	return cmp.Or(slices.Index(order, a.Kind)-slices.Index(order, b.Kind), a.Compare(b))
}

// allowLiveKinds stands in for the operator's config: a kind that it has attached is one that it allows.
func (c *comparison) allowLiveKinds(ctx context.Context) error {
	seen := map[string]bool{"": true}
	for _, o := range c.set.Objects {
		if c.pipeline.Configured || seen[o.GetNamespace()] {
			continue
		}
		seen[o.GetNamespace()] = true
		templates, err := find[*v1alpha1.WorkerResourceTemplate](ctx, c.live, &v1alpha1.WorkerResourceTemplateList{}, byRef, types.NamespacedName{Namespace: o.GetNamespace()})
		if err != nil {
			return err
		}
		for _, t := range templates {
			if kind, err := transformers.TemplateKind(t); err == nil && len(t.Status.Versions) > 0 && !c.pipeline.Allowed.Has(kind.GroupKind()) {
				c.pipeline.Allowed = append(c.pipeline.Allowed, kind.GroupKind())
			}
		}
	}
	return nil
}

func (c *comparison) addRollouts(ctx context.Context, items map[manifest.Key]*Item, overlay map[manifest.Key]client.Object) error {
	p := &previewer{
		before: newCluster(c.live, c.pipeline.Allowed, nil), after: newCluster(c.live, c.pipeline.Allowed, overlay),
		pipeline: c.pipeline, now: time.Now(),
	}
	affected, err := c.affected(ctx, overlay)
	if err != nil {
		return err
	}
	rollouts, err := manifest.TryMap(ctx, affected, func(name types.NamespacedName) (*Rollout, error) { return p.rollout(ctx, name) })
	if err != nil {
		return err
	}
	for i, rollout := range rollouts {
		name := affected[i]
		if err := c.checkTemplates(ctx, p.after, name); err != nil {
			return err
		}
		key := manifest.Key{Kind: v1alpha1.KindWorkerDeployment, Namespace: name.Namespace, Name: name.Name}
		if items[key] == nil && (rollout == nil || len(rollout.Changes) == 0) {
			continue
		}
		item := cmp.Or(items[key], &Item{})
		item.Rollout, items[key] = rollout, item
		item.Fields = slices.DeleteFunc(item.Fields, func(f changes.Field) bool {
			return slices.ContainsFunc(rollout.Causes, func(cause changes.Field) bool { return overlap(f.Path, cause.Path) })
		})
	}
	return nil
}

// overlap reports whether a cause already tells of a changed path. The two can stop at
// different depths, since a revision has no empty lists and always has metadata.
func overlap(path, cause string) bool {
	within := func(inner, outer string) bool {
		return inner == outer || strings.HasPrefix(inner, outer+".") || strings.HasPrefix(inner, outer+"[")
	}
	switch {
	case cause == "spec.workerGroups": // a group came or went, which says nothing of the others
		return false
	case within(cause, "spec.transformers"):
		return within(path, "spec.transformers")
	}
	return within(path, cause) || strings.HasSuffix(path, ".metadata") && within(cause, path)
}

// checkTemplates finds the templates of the files that clash with the cluster's.
func (c *comparison) checkTemplates(ctx context.Context, after *cluster, name types.NamespacedName) error {
	snapshot, err := after.Snapshot(ctx, name)
	if err != nil || snapshot.WorkerDeployment == nil {
		return err
	}
	for template, refusal := range transformers.CheckTemplateSet(pipeline.GroupNames(snapshot.WorkerDeployment), snapshot.Templates) {
		if o := c.set.Find(manifest.Key{Kind: v1alpha1.KindWorkerResourceTemplate, Namespace: name.Namespace, Name: template}); o != nil {
			c.findings = append(c.findings, o.Faults(refusal)...)
		} else if o := c.set.Find(manifest.Key{Kind: v1alpha1.KindWorkerDeployment, Namespace: name.Namespace, Name: name.Name}); o != nil {
			c.findings = append(c.findings, o.Finding(manifest.Warning, "spec", "the cluster's template %q would be refused: %v", template, refusal))
		}
	}
	return nil
}
