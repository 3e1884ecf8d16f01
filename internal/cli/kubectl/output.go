package kubectl

import (
	"encoding/json"
	"errors"
	"io"

	"github.com/spf13/cobra"
	"sigs.k8s.io/yaml"

	"github.com/shiftwork-operator/shiftwork/internal/cli/screen"
)

// Format is the value of --output. Empty means the verb's own form.
type Format string

// The formats.
const (
	JSON Format = "json"
	YAML Format = "yaml"
)

// AddFlag adds --output to a command.
func (f *Format) AddFlag(cmd *cobra.Command) {
	cmd.Flags().VarP(f, "output", "o", "Output format: json or yaml")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("output", cobra.FixedCompletions([]string{string(JSON), string(YAML)}, cobra.ShellCompDirectiveNoFileComp)))
}

func (f *Format) String() string { return string(*f) }
func (f *Format) Type() string   { return "format" }

// Set implements pflag.Value.
func (f *Format) Set(value string) error {
	if *f = Format(value); *f != JSON && *f != YAML {
		return errors.New("use json or yaml")
	}
	return nil
}

// PrintItems writes a list in the format, or with none draws each item.
func PrintItems[T any](w io.Writer, format Format, items []T, draw func(T, *screen.Page)) error {
	if format != "" {
		return format.Print(w, map[string][]T{"items": items})
	}
	out := screen.New(w)
	page := out.Page()
	for _, item := range items {
		draw(item, page)
	}
	return out.Print(page)
}

// Print writes a value as one document.
func (f *Format) Print(w io.Writer, value any) error {
	if *f == JSON {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "    ")
		encoder.SetEscapeHTML(false)
		return encoder.Encode(value)
	}
	document, err := yaml.Marshal(value)
	if err != nil {
		return err
	}
	_, err = w.Write(document)
	return err
}
