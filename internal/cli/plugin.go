package cli

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/shiftwork-operator/shiftwork/internal/cli/kubectl"
	"github.com/shiftwork-operator/shiftwork/internal/scaffold"
)

func pluginCommand(env *kubectl.Env) *cobra.Command {
	var module, sdk string
	initialize := &cobra.Command{
		Use:   "init DIR",
		Short: "Write a Go module with a small transformer, its test and a README",
		Example: `  kubectl shiftwork plugin init budget
  kubectl shiftwork plugin init budget --module example.com/platform/budget --sdk ~/src/shiftwork`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 {
				return fmt.Errorf("name one folder, which also names the plugin: %s", cmd.UseLine())
			}
			return nil
		},
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE: func(_ *cobra.Command, args []string) error {
			if err := scaffold.Init(args[0], module, sdk); err != nil {
				return err
			}
			dir, err := filepath.Abs(args[0])
			if err != nil {
				return err
			}
			_, err = fmt.Fprintf(env.Out, `Wrote a plugin in %[1]s. There, run:

  go test
  go build -o %[2]s
  kubectl shiftwork render -f YOUR_MANIFESTS --plugin ./%[2]s --explain
`, args[0], scaffold.PluginName(dir))
			return err
		},
	}
	initialize.Flags().StringVar(&module, "module", "", "The module's path; the default is example.com/ and the folder's name")
	initialize.Flags().StringVar(&sdk, "sdk", "", "A checkout of Shiftwork to take the SDK from; the default is the one that holds this program")
	cobra.CheckErr(initialize.MarkFlagDirname("sdk"))

	cmd := &cobra.Command{
		Use:   "plugin",
		Short: "Start a transformer plugin of your own",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(initialize)
	return cmd
}
