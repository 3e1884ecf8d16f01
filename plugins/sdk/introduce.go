package sdk

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/shiftwork-operator/shiftwork/plugins/internal/wire"
	pluginv1 "github.com/shiftwork-operator/shiftwork/plugins/proto/v1"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

// introduce writes a config file that registers this program, with what it is in the comments.
func introduce(out io.Writer, registration transformers.Registration, description string, parameters []parameter) error {
	path, err := os.Executable()
	if err != nil {
		return fmt.Errorf("find this program's file: %w", err)
	}
	sum, err := wire.Checksum(path)
	if err != nil {
		return fmt.Errorf("read this program's file: %w", err)
	}
	name := cmp.Or(registration.Name, filepath.Base(path))
	about := fmt.Sprintf("%s is a Shiftwork transformer plugin (protocol version %d).\n", name, pluginv1.Version)
	if description != "" {
		about += description + "\n"
	}
	about += "Phases: " + phases(registration) + "\n"
	for _, p := range parameters {
		about += fmt.Sprintf("Parameter %s: %s", p.name, typeName(p.typ))
		if p.required {
			about += ", required"
		}
		about += "\n"
	}
	about += "The operator starts it. To register it, put this in the operator's --config file:"
	_, err = fmt.Fprintf(out, "# %s\nplugins:\n  - name: %s\n    path: %q\n    sha256: %s\n", strings.ReplaceAll(about, "\n", "\n# "), name, path, sum)
	return err
}

func phases(registration transformers.Registration) string {
	switch {
	case registration.Manifests == nil:
		return "config"
	case registration.Config == nil:
		return "manifests"
	}
	return "config, manifests"
}
