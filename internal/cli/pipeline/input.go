package pipeline

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/shiftwork-operator/shiftwork/internal/cli/kubectl"
	"github.com/shiftwork-operator/shiftwork/internal/cli/manifest"
)

// Input holds the flags that render, lint and diff share.
type Input struct {
	files   manifest.Files
	plugins Flags
}

// AddFlags adds them to a command.
func (in *Input) AddFlags(cmd *cobra.Command) {
	in.files.AddFlags(cmd)
	in.files.AddKustomizeFlag(cmd)
	in.plugins.AddFlags(cmd)
}

// With reads the files, and keeps the plugins running for as long as use takes.
func (in *Input) With(ctx context.Context, env *kubectl.Env, use func(*manifest.Set, *Pipeline) error) error {
	set, err := in.files.Read(ctx, env)
	if err != nil {
		return err
	}
	p, err := in.plugins.Start(ctx, env.ErrOut)
	if err != nil {
		return err
	}
	defer p.Close()
	return use(set, p)
}
