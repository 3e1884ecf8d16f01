// Package steer has the verbs that act on a live rollout, and the history that they choose from.
package steer

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/api/validate/content"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/cli/kubectl"
	"github.com/shiftwork-operator/shiftwork/internal/cli/screen"
	"github.com/shiftwork-operator/shiftwork/internal/cli/status"
)

// RequestCommands returns the verbs that the operator takes as annotations.
func RequestCommands(env *kubectl.Env) []*cobra.Command {
	return []*cobra.Command{
		requestCommand(env, v1alpha1.VerbPause, "Keep a rollout at its present share of new work"),
		requestCommand(env, v1alpha1.VerbResume, "Let a paused rollout go on"),
		requestCommand(env, v1alpha1.VerbPromote, "End the present step, or with --full skip the rest"),
		requestCommand(env, v1alpha1.VerbAbort, "Stop a rollout, and give all new work to the current version"),
		requestCommand(env, v1alpha1.VerbRetry, "Roll a failed or aborted version out again, from its gate"),
	}
}

type requestOptions struct {
	*kubectl.Env
	verb       v1alpha1.Verb
	buildID    string
	full, wait bool
	timeout    time.Duration
}

func requestCommand(env *kubectl.Env, verb v1alpha1.Verb, short string) *cobra.Command {
	o := &requestOptions{Env: env, verb: verb}
	cmd := &cobra.Command{
		Use:   string(verb) + " NAME",
		Short: short,
		Long: short + `.

The request is for one Build ID, so it cannot reach a later rollout. It ends with
1 if the request could have no effect, and with 3 if the operator has not taken
it within --timeout.`,
		Example:           "  kubectl shiftwork " + string(verb) + " orders",
		Args:              kubectl.OneName,
		ValidArgsFunction: env.CompleteNames,
		RunE:              func(cmd *cobra.Command, args []string) error { return o.run(cmd.Context(), args[0]) },
	}
	cmd.Flags().StringVar(&o.buildID, "build-id", "", "The version meant, which need not be cut yet; the default is the present target")
	cmd.Flags().BoolVar(&o.wait, "wait", true, "Wait for the operator to take the request, and show the result")
	cmd.Flags().DurationVar(&o.timeout, "timeout", 20*time.Second, "How long to wait for the operator")
	if verb == v1alpha1.VerbPromote {
		cmd.Flags().BoolVar(&o.full, "full", false, "Skip the remaining steps")
	}
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("build-id", env.CompleteBuildIDs))
	return cmd
}

func (o *requestOptions) run(ctx context.Context, name string) error {
	if len(content.IsLabelValue(o.buildID)) > 0 {
		return fmt.Errorf("--build-id %q is not a Build ID; \"kubectl shiftwork history\" lists them", o.buildID)
	}
	if o.full {
		o.verb = v1alpha1.VerbPromoteFull
	}
	c, wd, err := o.Open(ctx, name)
	if err != nil {
		return err
	}
	r := &resource{Client: c, wd: wd, deadline: time.Now().Add(o.timeout)}
	buildID, err := o.choose(ctx, r)
	if err != nil {
		return err
	}
	stored, err := kubectl.ListRevisions(ctx, c, client.ObjectKeyFromObject(wd))
	if err != nil {
		return err
	}
	request := v1alpha1.Request{Verb: o.verb, BuildID: buildID, Value: buildID}
	outcome, err := predict(r.wd, stored, request)
	if err != nil {
		return err
	}
	before := r.wd.DeepCopy()
	metav1.SetMetaDataAnnotation(&r.wd.ObjectMeta, o.verb.Annotation(), request.Value)
	if err := c.Patch(ctx, r.wd, client.MergeFrom(before)); err != nil {
		return err
	}
	warnOfManager(o.Env, r.wd)
	switch {
	case outcome == "":
		return say(o.Env, "Asked to %s %s. There is no such version yet; the request waits for it.", o.verb, buildID)
	case !o.wait:
		return say(o.Env, "Asked to %s %s.", o.verb, buildID)
	}
	return o.await(ctx, r, request, outcome)
}

// choose never takes the target from a status that describes an earlier spec.
func (o *requestOptions) choose(ctx context.Context, r *resource) (string, error) {
	if o.buildID != "" {
		return o.buildID, nil
	}
	switch seen, err := r.until(ctx, r.deadline, kubectl.Observed); {
	case err != nil:
		return "", err
	case !seen:
		return "", kubectl.Exitf(kubectl.ExitTimedOut, "the operator has not seen the latest spec of %s, so its target is unknown; check that the operator runs, or give --build-id", r.wd.Name)
	case r.wd.Status.TargetVersion.BuildID == "":
		return "", fmt.Errorf("%s has no target version: %s", r.wd.Name, kubectl.Headline(r.wd).Message)
	}
	return r.wd.Status.TargetVersion.BuildID, nil
}

// echoWait is how long status may take to show the effect of a request. Some have none to show.
const echoWait = 4 * time.Second

func (o *requestOptions) await(ctx context.Context, r *resource, request v1alpha1.Request, outcome string) error {
	was := kubectl.Headline(r.wd)
	switch taken, err := r.until(ctx, r.deadline, func(wd *v1alpha1.WorkerDeployment) bool { return wd.Annotations[o.verb.Annotation()] != request.Value }); {
	case err != nil:
		return err
	case !taken:
		return kubectl.Exitf(kubectl.ExitTimedOut, "the operator has not taken the request within %s; it stays in place until the operator does. To withdraw it: kubectl annotate wd %s -n %s %s-",
			o.timeout, r.wd.Name, r.wd.Namespace, o.verb.Annotation())
	}
	deadline := time.Now().Add(echoWait)
	if o.verb == v1alpha1.VerbRetry { // a "status --watch" that follows would end on the old failure
		deadline = r.deadline
	}
	if _, err := r.until(ctx, deadline, func(wd *v1alpha1.WorkerDeployment) bool {
		is := kubectl.Headline(wd)
		return is.Reason != was.Reason || is.Message != was.Message
	}); err != nil {
		return err
	}
	out := screen.New(o.Out)
	page := out.Page()
	if target := r.wd.Status.TargetVersion.BuildID; target != request.BuildID {
		outcome = fmt.Sprintf("The operator took the request for %s, but the target is now %s.", request.BuildID, target)
	}
	page.Paragraph(nil, screen.Plain, outcome)
	status.DrawHeadline(page, r.wd)
	return out.Print(page)
}
