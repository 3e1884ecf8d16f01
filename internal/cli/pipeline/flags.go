// Package pipeline runs the operator's checks and transformers on files.
package pipeline

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-logr/logr/funcr"
	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/shiftwork-operator/shiftwork/internal/operatorconfig"
	"github.com/shiftwork-operator/shiftwork/plugins/host"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

// Flags say which plugins run.
type Flags struct {
	config  string
	plugins []string
	logs    bool
}

// AddFlags adds --config, --plugin and --plugin-logs.
func (f *Flags) AddFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.config, "config", "", "The operator's config file, for its plugins and allowed kinds")
	cmd.Flags().StringArrayVar(&f.plugins, "plugin", nil, "A plugin's program to run, as PATH or NAME=PATH; may be repeated")
	cmd.Flags().BoolVar(&f.logs, "plugin-logs", false, "Show the plugins' logs on standard error")
}

// Pipeline is the operator's pipeline, with the plugins that the flags name. Close it when done.
type Pipeline struct {
	transformers.Pipeline
	// Configured says that the operator's config file was given, so what it lacks the operator lacks too.
	Configured bool
	host       *host.Host
	// registered holds the plugins' names.
	registered []string
}

// Start starts the plugins.
func (f *Flags) Start(ctx context.Context, errOut io.Writer) (*Pipeline, error) {
	config, err := operatorconfig.Load(f.config)
	if err != nil {
		return nil, err
	}
	var options host.Options
	if f.logs {
		options.Log = funcr.New(func(_, line string) { fmt.Fprintln(errOut, line) }, funcr.Options{})
	}
	p := &Pipeline{Configured: f.config != "", host: host.New(options)}
	specs := config.Plugins
	var loaded []transformers.Registration
	for _, argument := range f.plugins {
		plugin, err := p.load(ctx, argument)
		if err != nil {
			p.Close()
			return nil, fmt.Errorf("--plugin %s: %w", argument, err)
		}
		// A new build of a configured plugin runs where and when that one would.
		if i := slices.IndexFunc(specs, func(spec host.Spec) bool { return spec.Name == plugin.Name }); i >= 0 {
			plugin.Order, plugin.Selector, plugin.Defaults = specs[i].Order, specs[i].Selector, specs[i].Parameters
			specs = slices.Delete(specs, i, i+1)
		}
		loaded, p.registered = append(loaded, plugin), append(p.registered, plugin.Name)
	}
	for _, spec := range specs {
		p.registered = append(p.registered, spec.Name)
	}
	p.host.Configure(specs)
	p.Allowed, p.Sources = config.Kinds(), []transformers.Source{transformers.Static(loaded...), p.host}
	return p, nil
}

func (p *Pipeline) load(ctx context.Context, argument string) (transformers.Registration, error) {
	name, path, named := strings.Cut(argument, "=")
	if !named || len(validation.IsDNS1123Label(name)) > 0 {
		name, path = "", argument
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return transformers.Registration{}, err
	}
	return p.host.Load(ctx, host.Spec{Name: name, Path: path, Selector: labels.Everything()})
}

// Close stops the plugins.
func (p *Pipeline) Close() {
	p.host.Close()
}
