package pipeline

import (
	"context"
	"fmt"
	"slices"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
	"github.com/shiftwork-operator/shiftwork/internal/cli/manifest"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

// Options say how to render.
type Options struct {
	// Role, if set, stands in for that of a new version.
	Role    v1alpha1.Role
	Explain bool
	// SkipAbsent renders without a requested plugin that no flag gave, and warns of it.
	SkipAbsent bool
}

// Version is what one WorkerDeployment of the input would get.
type Version struct {
	Source           *manifest.Object
	WorkerDeployment *v1alpha1.WorkerDeployment
	BuildID          string
	Output           transformers.Output
	Steps            []transformers.Step
}

// Run checks every object that the API server would take, and renders each WorkerDeployment
// with its templates. The findings include the set's own. With an error among them, versions are incomplete.
func (p *Pipeline) Run(ctx context.Context, set *manifest.Set, options Options) ([]*Version, manifest.Findings) {
	var versions []*Version
	var sources []*manifest.Object
	for _, o := range set.Objects {
		switch typed := o.Typed.(type) {
		case *v1alpha1.WorkerDeployment:
			versions = append(versions, &Version{Source: o, WorkerDeployment: typed})
		case *v1alpha1.WorkerResourceTemplate:
			sources = append(sources, o)
		}
	}
	findings, templates := slices.Clone(set.Findings), map[manifest.Key][]*v1alpha1.WorkerResourceTemplate{}
	for i, found := range manifest.Map(ctx, sources, p.checkTemplate) {
		if findings = append(findings, found...); found.Errors() == 0 {
			t := sources[i].Typed.(*v1alpha1.WorkerResourceTemplate)
			templates[OwnerKey(t)] = append(templates[OwnerKey(t)], t)
		}
	}
	for _, found := range manifest.Map(ctx, versions, func(v *Version) manifest.Findings {
		return p.render(ctx, set, v, templates[v.Source.Key()], options)
	}) {
		findings = append(findings, found...)
	}
	return versions, findings
}

// OwnerKey names the WorkerDeployment that a template refers to.
func OwnerKey(t *v1alpha1.WorkerResourceTemplate) manifest.Key {
	return manifest.Key{Kind: v1alpha1.KindWorkerDeployment, Namespace: t.Namespace, Name: t.Spec.WorkerDeploymentName()}
}

func (p *Pipeline) render(ctx context.Context, set *manifest.Set, v *Version, templates []*v1alpha1.WorkerResourceTemplate, options Options) manifest.Findings {
	wd := v.WorkerDeployment
	if faults := wd.Validate(); len(faults) > 0 {
		return v.Source.Faults(faults.ToAggregate())
	}
	identity, err := wd.Spec.Identify()
	if err != nil {
		return v.Source.Faults(err)
	}
	v.BuildID = identity.BuildID
	input := loop.InputOf(wd, v.BuildID, templates)
	if options.Role != "" {
		input.Version.Role = options.Role
	}
	var findings manifest.Findings
	if input.Requested, findings = p.present(v, options.SkipAbsent); findings.Errors() > 0 {
		return findings
	}
	if options.Explain {
		v.Output, v.Steps, err = p.Explain(ctx, input)
	} else {
		v.Output, err = p.Render(ctx, input)
	}
	findings = append(findings, v.Source.Faults(err)...)
	if err != nil { // a render that succeeds refuses these too
		v.Output.Refused = transformers.CheckTemplateSet(GroupNames(wd), templates)
	}
	for name, refusal := range v.Output.Refused {
		findings = append(findings, set.Find(manifest.Key{Kind: v1alpha1.KindWorkerResourceTemplate, Namespace: wd.Namespace, Name: name}).Faults(refusal)...)
	}
	for _, warning := range v.Output.Warnings {
		findings = append(findings, v.Source.Finding(manifest.Warning, "", "%s", warning))
	}
	return findings
}

// GroupNames lists a resource's worker groups.
func GroupNames(wd *v1alpha1.WorkerDeployment) (names []string) {
	for _, group := range wd.Spec.Groups() {
		names = append(names, group.Name)
	}
	return names
}

// present returns the requested transformers that can be run. With the operator's config, the pipeline is the judge of that.
func (p *Pipeline) present(v *Version, skipAbsent bool) (requested []v1alpha1.TransformerRef, findings manifest.Findings) {
	for i, ref := range v.WorkerDeployment.Spec.Transformers {
		path := fmt.Sprintf("spec.transformers[%d]", i)
		switch {
		case p.Configured || slices.Contains(p.registered, ref.Name):
			requested = append(requested, ref)
		case skipAbsent:
			findings = append(findings, v.Source.Finding(manifest.Warning, path, "plugin %q was not run; give it with --plugin or --config", ref.Name))
		default:
			findings = append(findings, v.Source.Finding(manifest.Error, path, "needs plugin %q; give it with --plugin %[1]s=PATH or --config FILE", ref.Name))
		}
	}
	return requested, findings
}
