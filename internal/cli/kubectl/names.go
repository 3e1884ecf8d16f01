package kubectl

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

// completionTimeout keeps a shell from hanging on a cluster that does not answer.
const completionTimeout = 5 * time.Second

// Name takes NAME, or TYPE/NAME as "kubectl get -o name" prints it.
func Name(argument string) string {
	kind, name, found := strings.Cut(argument, "/")
	kind, _, _ = strings.Cut(strings.ToLower(kind), ".")
	if found && slices.Contains([]string{"wd", "wdeployment", "workerdeployment", "workerdeployments"}, kind) {
		return name
	}
	return argument
}

// OneName checks the arguments of a verb that acts on one WorkerDeployment.
func OneName(cmd *cobra.Command, args []string) error {
	if len(args) != 1 || Name(args[0]) == "" {
		return fmt.Errorf("name one WorkerDeployment: %s", cmd.UseLine())
	}
	return nil
}

// Suggest is one of the plugin's verbs for a resource, ready to paste.
func Suggest(verb string, resource metav1.Object) string {
	return fmt.Sprintf("kubectl shiftwork %s %s -n %s", verb, resource.GetName(), resource.GetNamespace())
}

// CompleteNames completes the name of a WorkerDeployment.
func (e *Env) CompleteNames(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	namespace, _, err := e.Namespace()
	if err != nil || len(args) > 0 {
		return Completions(nil, typed)
	}
	return Completions(e.names(cmd.Context(), v1alpha1.GroupVersion.WithKind("WorkerDeploymentList"), client.InNamespace(namespace)), typed)
}

// CompleteBuildIDs completes a Build ID of the WorkerDeployment that is already named.
func (e *Env) CompleteBuildIDs(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	if len(args) != 1 {
		return Completions(nil, typed)
	}
	ctx, cancel := context.WithTimeout(cmd.Context(), completionTimeout)
	defer cancel()
	_, wd, err := e.Open(ctx, args[0])
	if err != nil {
		return Completions(nil, typed)
	}
	var ids []string
	for _, v := range Versions(&wd.Status) {
		ids = append(ids, cobra.CompletionWithDesc(v.BuildID, string(v.Status)))
	}
	return Completions(ids, typed)
}

func (e *Env) completeNamespaces(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	return Completions(e.names(cmd.Context(), corev1.SchemeGroupVersion.WithKind("NamespaceList")), typed)
}

func (e *Env) completeContexts(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	config, _ := e.flags.ToRawKubeConfigLoader().RawConfig()
	return Completions(slices.Sorted(maps.Keys(config.Contexts)), typed)
}

// names lists a kind. Completion has nowhere to show an error, so a failure gives no names.
func (e *Env) names(ctx context.Context, kind schema.GroupVersionKind, options ...client.ListOption) (names []string) {
	ctx, cancel := context.WithTimeout(ctx, completionTimeout)
	defer cancel()
	list := &metav1.PartialObjectMetadataList{}
	list.SetGroupVersionKind(kind)
	if c, err := e.Client(); err != nil || c.List(ctx, list, options...) != nil {
		return nil
	}
	for _, item := range list.Items {
		names = append(names, item.Name)
	}
	return names
}

// Completions offers the candidates that start with what was typed, and no file names.
func Completions(candidates []string, typed string) ([]string, cobra.ShellCompDirective) {
	return slices.DeleteFunc(candidates, func(c string) bool { return !strings.HasPrefix(c, typed) }), cobra.ShellCompDirectiveNoFileComp
}
