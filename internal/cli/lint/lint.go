// Package lint checks manifests with no cluster.
package lint

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/shiftwork-operator/shiftwork/internal/cli/kubectl"
	"github.com/shiftwork-operator/shiftwork/internal/cli/manifest"
	"github.com/shiftwork-operator/shiftwork/internal/cli/pipeline"
	"github.com/shiftwork-operator/shiftwork/internal/cli/screen"
)

// Result is lint's output as JSON or YAML.
type Result struct {
	// Checked counts Shiftwork's objects, and Skipped those of other kinds.
	Checked  int               `json:"checked"`
	Skipped  int               `json:"skipped"`
	Findings manifest.Findings `json:"findings"`
}

type options struct {
	*kubectl.Env
	pipeline.Input
	format kubectl.Format
	strict bool
}

// Command returns the lint verb.
func Command(env *kubectl.Env) *cobra.Command {
	o := &options{Env: env}
	cmd := &cobra.Command{
		Use:   "lint -f FILE",
		Short: "Check manifests with no cluster",
		Long: `Report, by file, line and field, what the API server's schema, the CRDs' rules
and the operator would refuse. Objects of other kinds are skipped.

It ends with 0 if there is no error in the manifests, 1 if there is, and 2 if
it could not check them.`,
		Example: `  kubectl shiftwork lint -R -f deploy/
  helm template ./chart | kubectl shiftwork lint -f -`,
		Annotations: map[string]string{kubectl.OneIsAnAnswer: ""},
		RunE: func(cmd *cobra.Command, _ []string) error {
			return o.With(cmd.Context(), env, func(set *manifest.Set, p *pipeline.Pipeline) error {
				_, findings := p.Run(cmd.Context(), set, pipeline.Options{SkipAbsent: true})
				return o.report(Result{Checked: len(set.Objects), Skipped: set.Others, Findings: findings.Sorted()})
			})
		},
	}
	o.Input.AddFlags(cmd)
	o.format.AddFlag(cmd)
	cmd.Flags().BoolVar(&o.strict, "strict", false, "Fail on warnings too")
	return cmd
}

func (o *options) report(result Result) error {
	if err := o.print(result); err != nil {
		return err
	}
	if result.Findings.Errors() > 0 || o.strict && len(result.Findings) > 0 {
		return &kubectl.Exit{Code: 1}
	}
	return nil
}

func (o *options) print(result Result) error {
	if o.format != "" {
		return o.format.Print(o.Out, result)
	}
	if err := result.Findings.Print(o.Out); err != nil {
		return err
	}
	errors := result.Findings.Errors()
	_, err := fmt.Fprintf(o.Out, "Checked %s: %s, %s.\n",
		screen.Count(result.Checked, "object"), screen.Count(errors, "error"), screen.Count(len(result.Findings)-errors, "warning"))
	return err
}
