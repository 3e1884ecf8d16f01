package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/shiftwork-operator/shiftwork/internal/cli/kubectl"
	"github.com/shiftwork-operator/shiftwork/internal/version"
)

func versionCommand(env *kubectl.Env) *cobra.Command {
	var format kubectl.Format
	cmd := &cobra.Command{
		Use:               "version",
		Short:             "Print this program's version",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(*cobra.Command, []string) error {
			if format != "" {
				return format.Print(env.Out, map[string]string{"version": version.String()})
			}
			_, err := fmt.Fprintln(env.Out, "kubectl-shiftwork", version.String())
			return err
		},
	}
	format.AddFlag(cmd)
	return cmd
}
