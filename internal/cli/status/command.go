// Package status shows how rollouts stand, from Kubernetes alone.
package status

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/shiftwork-operator/shiftwork/internal/cli/kubectl"
	"github.com/shiftwork-operator/shiftwork/internal/cli/screen"
)

type options struct {
	*kubectl.Env
	watch, allNamespaces bool
	timeout              time.Duration
	selector             string
	format               kubectl.Format
}

// Command returns the status verb.
func Command(env *kubectl.Env) *cobra.Command {
	o := &options{Env: env}
	cmd := &cobra.Command{
		Use:   "status [NAME]",
		Short: "Show one rollout, or all of them",
		Long: `Show a WorkerDeployment's versions, traffic, Pods and steps, and what blocks it.
With no name, show a row for each. It needs no Temporal credentials.

With --watch it ends with 0 once the latest spec is Ready, 2 if that is Stalled
or deleted, and 3 on --timeout. With no name it waits for all of them.`,
		Example: `  kubectl shiftwork status -A
  kubectl apply -f orders.yaml && kubectl shiftwork status orders -w --timeout 30m`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: env.CompleteNames,
		RunE:              func(cmd *cobra.Command, args []string) error { return o.run(cmd.Context(), args) },
	}
	cmd.Flags().BoolVarP(&o.watch, "watch", "w", false, "Follow the rollout until it succeeds or fails")
	cmd.Flags().DurationVar(&o.timeout, "timeout", 0, "With --watch, how long to wait; 0 has no end")
	cmd.Flags().BoolVarP(&o.allNamespaces, "all-namespaces", "A", false, "With no name, look in every namespace")
	cmd.Flags().StringVarP(&o.selector, "selector", "l", "", "With no name, a label selector")
	o.format.AddFlag(cmd)
	return cmd
}

func (o *options) query(args []string) (q query, err error) {
	switch {
	case o.timeout < 0 || o.timeout > 0 && !o.watch:
		return q, errors.New("--timeout needs --watch, and cannot be negative")
	case len(args) == 1 && (o.allNamespaces || o.selector != ""):
		return q, errors.New("give a name, or --all-namespaces and --selector, but not both")
	case len(args) == 1:
		if q.name = kubectl.Name(args[0]); q.name == "" {
			return q, errors.New("the name is empty")
		}
	}
	if q.selector, err = labels.Parse(o.selector); err != nil {
		return q, fmt.Errorf("--selector: %w", err)
	}
	if !o.allNamespaces {
		q.namespace, _, err = o.Namespace()
	}
	return q, err
}

func (o *options) run(ctx context.Context, args []string) error {
	q, err := o.query(args)
	if err != nil {
		return err
	}
	if o.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, o.timeout)
		defer cancel()
	}
	r, err := o.read(ctx, q)
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return kubectl.Exitf(kubectl.ExitTimedOut, "timed out after %s, waiting for the API server", o.timeout)
	} else if err != nil {
		return err
	}
	out, reports := &display{query: q, screen: screen.New(o.Out), format: o.format}, r.reports()
	switch {
	case len(reports) == 0 && q.name != "":
		return kubectl.NotFound(q.namespace, q.name)
	case len(reports) == 0 && o.watch:
		return errors.New("found no WorkerDeployments to watch")
	case len(reports) == 0 && o.format == "":
		fmt.Fprintln(o.ErrOut, "Found no WorkerDeployments"+in(q.namespace)+".")
		return nil
	case o.watch:
		return o.follow(ctx, r, out)
	}
	return out.show(reports)
}

func in(namespace string) string {
	if namespace == "" {
		return ""
	}
	return " in namespace " + namespace
}

func (o *options) read(ctx context.Context, q query) (*reader, error) {
	c, err := o.Client()
	if err != nil {
		return nil, err
	}
	r, err := newReader(q)
	if err != nil {
		return nil, err
	}
	denied, err := r.fetch(ctx, c)
	for _, refusal := range denied {
		fmt.Fprintln(o.ErrOut, "Warning: some details are left out:", refusal)
	}
	return r, err
}
