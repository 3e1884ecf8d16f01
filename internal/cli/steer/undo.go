package steer

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/cli/kubectl"
	"github.com/shiftwork-operator/shiftwork/internal/revision"
)

// UndoCommand returns the undo verb.
func UndoCommand(env *kubectl.Env) *cobra.Command {
	e, to := &editor{Env: env}, ""
	cmd := &cobra.Command{
		Use:   "undo NAME",
		Short: "Return the spec to an earlier version",
		Long: `Put an earlier version's Pod templates and transformers back in the spec, so that
it has that version's Build ID again. Replicas and rollout policy stay as they are.

During a rollout, the default is the current version. At rest, it is the latest
one that had traffic and was not stopped.`,
		Example: `  kubectl shiftwork undo orders
  kubectl shiftwork undo orders --to v41-3f9c0a7d21be`,
		SuggestFor:        []string{"rollback", "revert"},
		Args:              kubectl.OneName,
		ValidArgsFunction: env.CompleteNames,
		RunE: func(cmd *cobra.Command, args []string) error {
			return e.edit(cmd.Context(), args[0], func(c client.Client, wd *v1alpha1.WorkerDeployment) error { return e.undo(cmd.Context(), c, wd, to) })
		},
	}
	e.addFlags(cmd)
	cmd.Flags().StringVar(&to, "to", "", "The Build ID to return to, from \"kubectl shiftwork history\"")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("to", env.CompleteBuildIDs))
	return cmd
}

func (e *editor) undo(ctx context.Context, c client.Client, wd *v1alpha1.WorkerDeployment, to string) error {
	stored, err := kubectl.ListRevisions(ctx, c, client.ObjectKeyFromObject(wd))
	if err != nil {
		return err
	}
	earlier, err := chooseEarlier(wd, stored, to)
	if err != nil {
		return err
	}
	next := wd.DeepCopy()
	if next.Spec, err = restored(wd.Spec, earlier.Frozen); err != nil {
		return err
	}
	before, beforeErr := asWritten(wd)
	after, afterErr := asWritten(next)
	if err := errors.Join(beforeErr, afterErr); err != nil {
		return err
	}
	if err := c.Patch(ctx, after, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{})); err != nil {
		return err
	}
	if tool, when := keeper(wd); tool != "" {
		warn(e.Env, "%s manages %s, and will put the spec back %s. Revert the change at its source too.", tool, wd.Name, when)
	}
	if halt := earlier.Memory.Halt; halt != nil {
		warn(e.Env, "The last rollout of %s was stopped (%s), so it gets no new work until: %s", earlier.BuildID, halt.Reason, kubectl.Suggest("retry", wd))
	}
	if wd.Spec.Rollout.Strategy == v1alpha1.Manual && earlier.BuildID != kubectl.Current(wd) {
		warn(e.Env, "The strategy is Manual, so no traffic moves until: %s", kubectl.Suggest("promote", wd))
	}
	warnOfManager(e.Env, wd)
	return e.report(wd, "Returned the spec of %s to version %s.", wd.Name, earlier.BuildID)
}

// asWritten drops the empty metadata and resources that Go's types give a Pod template,
// which would leave the spec different from the file that the version came from.
func asWritten(wd *v1alpha1.WorkerDeployment) (*unstructured.Unstructured, error) {
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(wd)
	if err != nil {
		return nil, err
	}
	object := &unstructured.Unstructured{Object: fields}
	object.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind(v1alpha1.KindWorkerDeployment))
	for _, template := range kubectl.PodTemplates(object) {
		dropEmpty(template, "metadata")
		pod, _ := template["spec"].(map[string]any)
		containers, _ := pod["containers"].([]any)
		initContainers, _ := pod["initContainers"].([]any)
		for _, item := range slices.Concat(containers, initContainers) {
			container, _ := item.(map[string]any)
			dropEmpty(container, "resources")
		}
	}
	return object, nil
}

func dropEmpty(parent map[string]any, key string) {
	if value, _ := parent[key].(map[string]any); len(value) == 0 {
		delete(parent, key)
	}
}

func chooseEarlier(wd *v1alpha1.WorkerDeployment, stored kubectl.Revisions, to string) (*kubectl.Revision, error) {
	target, history := targetOf(wd), kubectl.Suggest("history", wd)
	// An invalid spec leaves the target where it was, and undo is then the way back to it.
	if len(wd.Validate()) > 0 {
		target = ""
	}
	if current := kubectl.Current(wd); to == "" && current != target && stored.Find(current) != nil {
		to = current
	}
	switch {
	case to != "" && to == target:
		return nil, fmt.Errorf("the spec of %s already asks for %s", wd.Name, to)
	case to != "" && stored.Find(to) == nil:
		return nil, errors.Join(fmt.Errorf("%s has no stored version %q; a version's revision goes when the version is deleted. To list them: %s", wd.Name, to, history), stored.Unreadable)
	case to != "":
		return stored.Find(to), nil
	}
	for i, r := range stored.Items {
		served := slices.Contains([]v1alpha1.VersionState{v1alpha1.VersionDraining, v1alpha1.VersionDrained, v1alpha1.VersionUnknown}, stateIn(wd, r.BuildID))
		if r.BuildID != target && r.Memory.Halt == nil && served {
			return &stored.Items[i], nil
		}
	}
	return nil, fmt.Errorf("%s has no earlier version that had traffic and was not stopped; choose one with --to, from: %s", wd.Name, history)
}

func stateIn(wd *v1alpha1.WorkerDeployment, buildID string) v1alpha1.VersionState {
	for _, v := range kubectl.Versions(&wd.Status) {
		if v.BuildID == buildID {
			return v.Status
		}
	}
	return v1alpha1.VersionUnknown
}

// restored is the spec with a stored version's Pods, and has that version's identity or is an error.
func restored(live v1alpha1.WorkerDeploymentSpec, frozen *revision.Frozen) (v1alpha1.WorkerDeploymentSpec, error) {
	spec := *live.DeepCopy()
	if frozen.Adopted {
		return spec, fmt.Errorf("%s was adopted from running Deployments, so the spec that it came from is not stored; apply that manifest again, and the operator returns to it", frozen.BuildID)
	}
	restorePods(&spec, frozen.Groups)
	spec.Transformers, spec.WorkerOptions.UnsafeCustomBuildID = frozen.Transformers, ""
	identity, err := spec.Identify()
	if err != nil {
		return spec, err
	}
	if identity.Fingerprint != frozen.Fingerprint {
		return spec, fmt.Errorf("the stored Pod templates of %s would give another version, %s, so nothing was changed; use a kubectl-shiftwork as new as the operator", frozen.BuildID, identity.BuildID)
	}
	if identity.BuildID != frozen.BuildID {
		spec.WorkerOptions.UnsafeCustomBuildID = frozen.BuildID
	}
	return spec, nil
}

// restorePods keeps the spec's shape, and each group's other settings, wherever the stored groups allow.
func restorePods(spec *v1alpha1.WorkerDeploymentSpec, stored []v1alpha1.WorkerGroup) {
	if only := stored[0]; only.Name == v1alpha1.DefaultGroup {
		switch {
		case spec.Template != nil:
			spec.Template = &only.Deployment.Template
		case spec.Deployment != nil:
			spec.Deployment.Template = only.Deployment.Template
		default:
			spec.Deployment, spec.WorkerGroups = &only.Deployment, nil
		}
		return
	}
	groups := slices.DeleteFunc(spec.WorkerGroups, func(live v1alpha1.WorkerGroup) bool {
		return !slices.ContainsFunc(stored, func(g v1alpha1.WorkerGroup) bool { return g.Name == live.Name })
	})
	for _, group := range stored {
		if i := slices.IndexFunc(groups, func(live v1alpha1.WorkerGroup) bool { return live.Name == group.Name }); i >= 0 {
			groups[i].Deployment.Template = group.Deployment.Template
		} else {
			groups = append(groups, group)
		}
	}
	spec.WorkerGroups, spec.Deployment, spec.Template = groups, nil, nil
	spec.Replicas, spec.MinReadySeconds, spec.ProgressDeadlineSeconds = nil, 0, nil
}
