package steer

import (
	"context"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/cli/kubectl"
	"github.com/shiftwork-operator/shiftwork/internal/cli/manifest"
)

// RestartCommand returns the restart verb.
func RestartCommand(env *kubectl.Env) *cobra.Command {
	e := &editor{Env: env}
	cmd := &cobra.Command{
		Use:   "restart NAME",
		Short: "Cut a new version of the same spec, through today's transformers",
		Long: `Set the annotation ` + kubectl.RestartAnnotation + ` on every Pod template. That is a
new version, which rolls out like any other. With unsafeCustomBuildID, the
version's Pods are replaced in place.`,
		Example:           "  kubectl shiftwork restart orders",
		Args:              kubectl.OneName,
		ValidArgsFunction: env.CompleteNames,
		RunE: func(cmd *cobra.Command, args []string) error {
			return e.edit(cmd.Context(), args[0], func(c client.Client, wd *v1alpha1.WorkerDeployment) error { return e.restart(cmd.Context(), c, wd) })
		},
	}
	e.addFlags(cmd)
	return cmd
}

func (e *editor) restart(ctx context.Context, c client.Client, wd *v1alpha1.WorkerDeployment) error {
	before, err := asStored(ctx, c, wd)
	if err != nil {
		return err
	}
	// Milliseconds keep two restarts in one second apart.
	after, now := before.DeepCopy(), time.Now().UTC().Format("2006-01-02T15:04:05.000Z")
	for _, template := range kubectl.PodTemplates(after) {
		if err := unstructured.SetNestedField(template, now, "metadata", "annotations", kubectl.RestartAnnotation); err != nil {
			return err
		}
	}
	if err := c.Patch(ctx, after, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{})); err != nil {
		return err
	}
	if tool, _ := keeper(wd); tool != "" && len(wd.Spec.WorkerGroups) > 0 {
		warn(e.Env, "%s manages %s. If it replaces spec.workerGroups whole, that removes the annotation and undoes the restart.", tool, wd.Name)
	}
	if custom := wd.Spec.WorkerOptions.UnsafeCustomBuildID; custom != "" {
		return e.report(wd, "Restarted %s in place: with unsafeCustomBuildID there is no new version, and the Pods of %s are replaced under its pinned workflows.", wd.Name, custom)
	}
	stored, err := manifest.Decode(after)
	if err != nil {
		return err
	}
	identity, err := stored.(*v1alpha1.WorkerDeployment).Spec.Identify()
	if err != nil {
		return err
	}
	return e.report(wd, "Restarted %s as version %s.", wd.Name, identity.BuildID)
}
