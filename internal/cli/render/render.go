// Package render prints the manifests that a new version would get, with no cluster.
package render

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"go.yaml.in/yaml/v2"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
	"github.com/shiftwork-operator/shiftwork/internal/cli/kubectl"
	"github.com/shiftwork-operator/shiftwork/internal/cli/manifest"
	"github.com/shiftwork-operator/shiftwork/internal/cli/pipeline"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

var roles = []string{string(v1alpha1.RoleRamping), string(v1alpha1.RoleCurrent), string(v1alpha1.RoleDraining)}

type options struct {
	*kubectl.Env
	pipeline.Input
	format  kubectl.Format
	role    string
	explain bool
}

// Command returns the render verb.
func Command(env *kubectl.Env) *cobra.Command {
	o := &options{Env: env}
	cmd := &cobra.Command{
		Use:   "render -f FILE",
		Short: "Print the manifests that a new version would get, with no cluster",
		Long: `Run the operator's own pipeline on each WorkerDeployment in the files, with the
templates and the Connection that are among them, and print the result.`,
		Example: `  kubectl shiftwork render -f deploy/
  kubectl shiftwork render -f deploy/ --plugin ./sidecar --explain`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if !slices.Contains(roles, o.role) {
				return fmt.Errorf("--role is %q; use ramping, current or draining", o.role)
			}
			return o.With(cmd.Context(), env, func(set *manifest.Set, p *pipeline.Pipeline) error { return o.run(cmd.Context(), set, p) })
		},
	}
	o.Input.AddFlags(cmd)
	o.format.AddFlag(cmd)
	cmd.Flags().BoolVar(&o.explain, "explain", false, "Show what each transformer changed, in place of the manifests")
	cmd.Flags().StringVar(&o.role, "role", roles[0], "Which of the templates' overrides to use: ramping, current or draining")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("role", cobra.FixedCompletions(roles, cobra.ShellCompDirectiveNoFileComp)))
	return cmd
}

func (o *options) run(ctx context.Context, set *manifest.Set, p *pipeline.Pipeline) error {
	versions, findings := p.Run(ctx, set, pipeline.Options{Role: v1alpha1.Role(o.role), Explain: o.explain})
	if findings.Errors() == 0 {
		findings = append(findings, missing(set, versions)...)
	} else if o.explain { // the steps before a failure are what shows its cause
		if err := o.printSteps(set, versions); err != nil {
			return err
		}
	}
	switch err := findings.Refuse(o.ErrOut); {
	case err != nil:
		return err
	case len(versions) == 0:
		return errors.New("the input holds no WorkerDeployment")
	case o.explain:
		return o.printSteps(set, versions)
	}
	return o.printManifests(ctx, set, versions)
}

// connectionOf returns nil for a connection that is not among the files.
func connectionOf(set *manifest.Set, wd *v1alpha1.WorkerDeployment) *v1alpha1.ConnectionSpec {
	return set.Connection(wd.Namespace, wd.Spec.WorkerOptions.ConnectionRef)
}

// manifestsOf leaves out the empty strategy that Go's Deployment type adds, which would read as a change.
func manifestsOf(output transformers.Output, connection *v1alpha1.ConnectionSpec) ([]*unstructured.Unstructured, error) {
	objects, err := loop.Manifests(output, connection)
	for i, object := range objects {
		if strategy, _, _ := unstructured.NestedMap(object.Object, "spec", "strategy"); len(strategy) == 0 && output.Manifests[i].IsDeployment() {
			unstructured.RemoveNestedField(object.Object, "spec", "strategy")
		}
	}
	return objects, err
}

// missing warns of what the files refer to and lack: of each connection once.
func missing(set *manifest.Set, versions []*pipeline.Version) (findings manifest.Findings) {
	warned := map[manifest.Key]bool{}
	for _, v := range versions {
		wd := v.WorkerDeployment
		ref := wd.Spec.WorkerOptions.ConnectionRef
		if key := manifest.ConnectionKey(wd.Namespace, ref); !warned[key] && connectionOf(set, wd) == nil {
			warned[key] = true
			findings = append(findings, v.Source.Finding(manifest.Warning, "spec.workerOptions.connectionRef", "%s is not among the files, so the Pods lack its address and credentials", ref))
		}
	}
	for _, o := range set.Objects {
		if t, ok := o.Typed.(*v1alpha1.WorkerResourceTemplate); ok && set.Find(pipeline.OwnerKey(t)) == nil {
			findings = append(findings, o.Finding(manifest.Warning, "spec", "WorkerDeployment %s is not among the files, so this is not rendered", t.Spec.WorkerDeploymentName()))
		}
	}
	return findings
}

func (o *options) printManifests(ctx context.Context, set *manifest.Set, versions []*pipeline.Version) error {
	rendered, err := manifest.TryMap(ctx, versions, func(v *pipeline.Version) ([]*unstructured.Unstructured, error) {
		objects, err := manifestsOf(v.Output, connectionOf(set, v.WorkerDeployment))
		if err != nil {
			return nil, fmt.Errorf("render %s: %w", v.Source, err)
		}
		return objects, nil
	})
	if err != nil {
		return err
	}
	objects := slices.Concat(rendered...)
	if o.format == kubectl.JSON {
		return o.format.Print(o.Out, map[string]any{"apiVersion": "v1", "kind": "List", "items": objects})
	}
	// This is the encoder behind kubectl's YAML, less a round trip through JSON that these trees do not need.
	documents, err := manifest.TryMap(ctx, objects, func(object *unstructured.Unstructured) ([]byte, error) { return yaml.Marshal(object.Object) })
	if err != nil {
		return err
	}
	out := bufio.NewWriter(o.Out)
	for _, document := range documents {
		fmt.Fprintf(out, "---\n%s", document)
	}
	return out.Flush()
}
