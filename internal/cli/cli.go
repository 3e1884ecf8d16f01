// Package cli puts the verbs of "kubectl shiftwork" together.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/go-logr/logr"
	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	"k8s.io/klog/v2"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/shiftwork-operator/shiftwork/internal/cli/convert"
	"github.com/shiftwork-operator/shiftwork/internal/cli/diff"
	"github.com/shiftwork-operator/shiftwork/internal/cli/kubectl"
	"github.com/shiftwork-operator/shiftwork/internal/cli/lint"
	"github.com/shiftwork-operator/shiftwork/internal/cli/render"
	"github.com/shiftwork-operator/shiftwork/internal/cli/status"
	"github.com/shiftwork-operator/shiftwork/internal/cli/steer"
)

// completerName is the program that kubectl runs to complete this plugin's arguments.
const completerName = "kubectl_complete-shiftwork"

// Main runs the process's command line, and returns its exit code.
func Main() int {
	debug.SetGCPercent(200) // the schema validator makes much garbage, and the process is short-lived
	klog.SetLogger(logr.Discard())
	ctrllog.SetLogger(logr.Discard())
	args := os.Args[1:]
	if strings.HasPrefix(filepath.Base(os.Args[0]), completerName) {
		args = slices.Insert(args, 0, cobra.ShellCompRequestCmd)
	}
	return Run(context.Background(), args, genericiooptions.IOStreams{In: os.Stdin, Out: os.Stdout, ErrOut: os.Stderr})
}

// Run runs one command line, and returns its exit code.
func Run(ctx context.Context, args []string, streams genericiooptions.IOStreams) int {
	root := newRoot(kubectl.NewEnv(streams))
	root.SetArgs(append([]string{}, args...)) // cobra reads os.Args when given nil
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	if message := err.Error(); message != "" {
		fmt.Fprintln(streams.ErrOut, "error:", kubectl.Explain(err))
	}
	if exit, ok := errors.AsType[*kubectl.Exit](err); ok {
		return exit.Code
	}
	return kubectl.ErrorCode(cmd)
}

func newRoot(env *kubectl.Env) *cobra.Command {
	root := &cobra.Command{
		Use:           "kubectl-shiftwork",
		Short:         "See, preview and steer the rollouts of Temporal workers",
		Annotations:   map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl shiftwork"},
		SilenceErrors: true,
		SilenceUsage:  true,
		// A shell completes "kubectl", which asks completerName.
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
	}
	root.SetOut(env.Out)
	root.SetErr(env.ErrOut)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %q", err, cmd.CommandPath()+" --help")
	})
	env.AddFlags(root)
	addGroup(root, "See", status.Command(env), steer.HistoryCommand(env))
	addGroup(root, "Preview", render.Command(env), lint.Command(env), diff.Command(env))
	addGroup(root, "Steer", append(steer.RequestCommands(env), steer.RestartCommand(env), steer.UndoCommand(env))...)
	root.AddCommand(convert.Command(env), pluginCommand(env), versionCommand(env))
	return root
}

func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
	for _, cmd := range commands {
		cmd.GroupID = title
		root.AddCommand(cmd)
	}
}
