// Package kubectl gives each verb kubectl's habits: its flags, its kubeconfig, its output formats and its completion.
package kubectl

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/kube"
)

// FieldManager is the name under which the plugin's writes are recorded.
const FieldManager = "kubectl-shiftwork"

// Env is what every verb is run with.
type Env struct {
	genericiooptions.IOStreams
	flags *genericclioptions.ConfigFlags
}

// NewEnv returns an Env that reads no kubeconfig until it is asked to.
func NewEnv(streams genericiooptions.IOStreams) *Env {
	return &Env{IOStreams: streams, flags: genericclioptions.NewConfigFlags(true)}
}

// AddFlags gives every verb the flags of "kubectl options". Help lists only the everyday ones, as kubectl's does.
func (e *Env) AddFlags(root *cobra.Command) {
	e.flags.AddFlags(root.PersistentFlags())
	root.PersistentFlags().VisitAll(func(flag *pflag.Flag) {
		flag.Hidden = !slices.Contains([]string{"namespace", "context", "kubeconfig"}, flag.Name)
	})
	root.SetUsageTemplate(root.UsageTemplate() + "\nThe flags of \"kubectl options\" that choose a cluster and a user work here too.\n")
	cobra.CheckErr(root.RegisterFlagCompletionFunc("namespace", e.completeNamespaces))
	cobra.CheckErr(root.RegisterFlagCompletionFunc("context", e.completeContexts))
}

// Namespace returns the namespace to work in, and whether --namespace gave it. It needs no kubeconfig.
func (e *Env) Namespace() (namespace string, explicit bool, err error) {
	namespace, explicit, err = e.flags.ToRawKubeConfigLoader().Namespace()
	if clientcmd.IsEmptyConfig(err) {
		return "default", false, nil
	}
	return namespace, explicit, err
}

// Config returns the way to the cluster.
func (e *Env) Config() (*rest.Config, error) {
	config, err := e.flags.ToRESTConfig()
	if err != nil {
		return nil, err
	}
	config = rest.CopyConfig(config)
	config.QPS, config.Burst = 50, 300
	config.WarningHandler = rest.NewWarningWriter(e.ErrOut, rest.WarningWriterOptions{Deduplicate: true})
	return config, nil
}

// Client returns a client with no cache.
func (e *Env) Client() (client.Client, error) {
	config, err := e.Config()
	if err != nil {
		return nil, err
	}
	return client.New(config, client.Options{Scheme: kube.NewScheme(), FieldOwner: FieldManager})
}

// Open reads the WorkerDeployment that an argument names, and returns the client that read it.
func (e *Env) Open(ctx context.Context, argument string) (client.Client, *v1alpha1.WorkerDeployment, error) {
	namespace, _, err := e.Namespace()
	if err != nil {
		return nil, nil, err
	}
	c, err := e.Client()
	if err != nil {
		return nil, nil, err
	}
	key, wd := client.ObjectKey{Namespace: namespace, Name: Name(argument)}, &v1alpha1.WorkerDeployment{}
	if err := c.Get(ctx, key, wd); apierrors.IsNotFound(err) {
		return nil, nil, NotFound(namespace, key.Name)
	} else if err != nil {
		return nil, nil, err
	}
	return c, wd, nil
}

// NotFound is the error for a name that no WorkerDeployment has.
func NotFound(namespace, name string) error {
	return fmt.Errorf("namespace %s has no WorkerDeployment %q; to list them all: kubectl shiftwork status -A", namespace, name)
}
