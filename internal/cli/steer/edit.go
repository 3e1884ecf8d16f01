package steer

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/cli/kubectl"
	"github.com/shiftwork-operator/shiftwork/internal/cli/screen"
)

// editor is what the verbs that change a spec share.
type editor struct {
	*kubectl.Env
	dryRun bool
}

func (e *editor) addFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&e.dryRun, "dry-run", false, "Have the API server check the change, and store nothing")
}

// edit reads the resource and calls change, afresh if it was written in between, as by the operator's status.
func (e *editor) edit(ctx context.Context, name string, change func(client.Client, *v1alpha1.WorkerDeployment) error) error {
	return retry.RetryOnConflict(retry.DefaultBackoff, func() error {
		c, wd, err := e.Open(ctx, name)
		switch {
		case err != nil:
			return err
		case wd.DeletionTimestamp != nil:
			return fmt.Errorf("%s is being deleted, so it rolls nothing out", wd.Name)
		case wd.Spec.Undecodable != "":
			return fmt.Errorf("the spec of %s cannot be decoded (%s); apply a good one", wd.Name, wd.Spec.Undecodable)
		case e.dryRun:
			c = client.NewDryRunClient(c)
		}
		return change(c, wd)
	})
}

// asStored reads a resource with no Go type, through which an edit would respell quantities and drop fields newer than this program.
func asStored(ctx context.Context, c client.Reader, wd *v1alpha1.WorkerDeployment) (*unstructured.Unstructured, error) {
	object := &unstructured.Unstructured{}
	object.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind(v1alpha1.KindWorkerDeployment))
	return object, c.Get(ctx, client.ObjectKeyFromObject(wd), object)
}

// report says what was done, and how to follow it.
func (e *editor) report(wd *v1alpha1.WorkerDeployment, format string, args ...any) error {
	if e.dryRun {
		return say(e.Env, format+" (dry run)", args...)
	}
	out := screen.New(e.Out)
	page := out.Page()
	page.Paragraph(nil, screen.Plain, fmt.Sprintf(format, args...)+" To follow it:")
	page.Command(screen.Spaces(2), kubectl.Suggest("status", wd)+" --watch")
	return out.Print(page)
}
