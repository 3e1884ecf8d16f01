// Package convert rewrites manifests of the two old kinds.
package convert

import (
	"bytes"
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/shiftwork-operator/shiftwork/internal/cli/kubectl"
	"github.com/shiftwork-operator/shiftwork/internal/cli/manifest"
	"github.com/shiftwork-operator/shiftwork/internal/cli/screen"
)

type options struct {
	*kubectl.Env
	files   manifest.Files
	inPlace bool
}

// Command returns the convert verb.
func Command(env *kubectl.Env) *cobra.Command {
	o := &options{Env: env}
	cmd := &cobra.Command{
		Use:   "convert -f FILE",
		Short: "Rewrite TemporalWorkerDeployment and TemporalConnection manifests",
		Long: `Rename TemporalWorkerDeployment to WorkerDeployment, and TemporalConnection to
Connection, wherever they are a kind: in objects, and in references such as a
kustomize patch's target. Comments, order and layout stay as they are.`,
		Example: `  kubectl shiftwork convert -f old.yaml > new.yaml
  kubectl shiftwork convert -R -f deploy/ --in-place`,
		RunE: func(cmd *cobra.Command, _ []string) error { return o.run(cmd.Context()) },
	}
	o.files.AddFlags(cmd)
	cmd.Flags().BoolVar(&o.inPlace, "in-place", false, "Rewrite the files, in place of printing them")
	return cmd
}

// run writes nothing unless every file can be converted.
func (o *options) run(ctx context.Context) error {
	sources, err := o.files.Sources(ctx, o.In)
	if err != nil {
		return err
	}
	results := make([]rewriting, len(sources))
	for i, source := range sources {
		if o.inPlace && !source.IsFile {
			return fmt.Errorf("--in-place needs files, and %s is not one", source.Name)
		}
		text, err := source.Text()
		if err != nil {
			return err
		}
		if results[i], err = rewrite(text); err != nil {
			return fmt.Errorf("%s: %w", source.Name, err)
		}
	}
	kinds := 0
	for i, result := range results {
		if kinds += result.kinds; result.exported {
			fmt.Fprintf(o.ErrOut, "Warning: %s was exported from a cluster; remove resourceVersion, uid and finalizers before you apply it.\n", sources[i].Name)
		}
		if err := o.write(sources[i], result, i == 0); err != nil {
			return err
		}
	}
	fmt.Fprintf(o.ErrOut, "Renamed %s.\n", screen.Count(kinds, "kind"))
	return nil
}

func (o *options) write(source manifest.Source, result rewriting, first bool) error {
	if o.inPlace {
		if result.kinds == 0 {
			return nil
		}
		return os.WriteFile(source.Name, result.text, 0o600) // the file exists, and keeps its mode
	}
	text := result.text
	if !first && !bytes.HasPrefix(text, []byte("---")) {
		text = append([]byte("---\n"), text...)
	}
	if !bytes.HasSuffix(text, []byte("\n")) {
		text = append(text, '\n')
	}
	_, err := o.Out.Write(text)
	return err
}
