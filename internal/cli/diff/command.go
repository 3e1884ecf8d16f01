// Package diff previews what applying manifests would make the operator do.
package diff

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/shiftwork-operator/shiftwork/internal/cli/kubectl"
	"github.com/shiftwork-operator/shiftwork/internal/cli/manifest"
	"github.com/shiftwork-operator/shiftwork/internal/cli/pipeline"
	"github.com/shiftwork-operator/shiftwork/internal/cli/screen"
)

type options struct {
	*kubectl.Env
	pipeline.Input
	format kubectl.Format
}

// Command returns the diff verb.
func Command(env *kubectl.Env) *cobra.Command {
	o := &options{Env: env}
	cmd := &cobra.Command{
		Use:   "diff -f FILE",
		Short: "Show what applying manifests would make the operator do",
		Long: `Compare the files with the cluster: say whether they start a new version and
which fields cause it, and run the operator's detectors for their next changes.
It only reads, and needs no Temporal credentials.

As kubectl diff does, it ends with 0 for no differences, 1 for some, and 2 for
an error.`,
		Example:     "  kubectl shiftwork diff -f deploy/",
		Annotations: map[string]string{kubectl.OneIsAnAnswer: ""},
		RunE: func(cmd *cobra.Command, _ []string) error {
			return o.With(cmd.Context(), env, func(set *manifest.Set, p *pipeline.Pipeline) error { return o.run(cmd.Context(), set, p) })
		},
	}
	o.Input.AddFlags(cmd)
	o.format.AddFlag(cmd)
	return cmd
}

func (o *options) run(ctx context.Context, set *manifest.Set, p *pipeline.Pipeline) error {
	if set.Findings.Errors() > 0 {
		return set.Findings.Refuse(o.ErrOut)
	}
	c, err := o.Client()
	if err != nil {
		return err
	}
	run := &comparison{live: newLive(c), set: set, pipeline: p}
	items, err := run.compare(ctx)
	if err != nil {
		return err
	}
	if err := run.findings.Refuse(o.ErrOut); err != nil {
		return err
	}
	for kind, err := range run.unlisted {
		fmt.Fprintf(o.ErrOut, "Warning: changes to each %s are left out: %v\n", kind.Kind, err)
	}
	if err := kubectl.PrintItems(o.Out, o.format, items, Item.draw); err != nil || len(items) == 0 {
		return err
	}
	return &kubectl.Exit{Code: 1}
}

func (item Item) draw(page *screen.Page) {
	page.Gap()
	title := screen.Bold.Of(item.Kind + " " + strings.TrimPrefix(item.Namespace+"/"+item.Name, "/"))
	if item.New {
		title = screen.Join(title, screen.Green.Of(" is new"))
	}
	page.Fit(title)
	lead, r := screen.Spaces(2), item.Rollout
	if r != nil {
		page.Paragraph(lead, screen.Plain, r.summary())
		for _, cause := range r.Causes {
			cause.Draw(page, screen.Spaces(4))
		}
		if len(item.Fields) > 0 && r.Effect != NoNewVersion {
			page.Line(lead, screen.Plain.Of("It also changes:"))
		}
		lead = screen.Spaces(4)
	}
	for _, field := range item.Fields {
		field.Draw(page, lead)
	}
	if r != nil {
		r.drawPlan(page)
	}
}

func (r *Rollout) summary() (text string) {
	switch r.Effect {
	case NewVersion:
		text = "Starts a new version, " + r.To
	case EarlierVersion:
		text = "Returns to version " + r.To
	case UpdateInPlace:
		text = "Replaces the Pods of " + r.To + " in place, under its pinned workflows"
	default:
		return "Starts no new version."
	}
	if r.From != "" && r.From != r.To {
		text += ", after " + r.From
	}
	if len(r.Causes) > 0 {
		return text + ", because of:"
	}
	return text + "."
}

func (r *Rollout) drawPlan(page *screen.Page) {
	if len(r.Changes) > 0 {
		page.Line(screen.Spaces(2), screen.Plain.Of("The operator's next events would be:"))
	}
	widest := 0
	for _, change := range r.Changes {
		widest = max(widest, len(change.Type))
	}
	for _, change := range r.Changes {
		if change.Held {
			change.Message += " (held for now)"
		}
		page.Paragraph(screen.Join(screen.Spaces(4), screen.Cyan.Of(change.Type), screen.Spaces(widest-len(change.Type)+2)), screen.Plain, change.Message)
	}
	for _, obstacle := range r.Obstacles {
		page.Line(screen.Spaces(2), screen.Yellow.Of("! "+obstacle.Reason))
		page.Paragraph(screen.Spaces(4), screen.Plain, obstacle.Message)
	}
}
