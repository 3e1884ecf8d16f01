// Package plugintest runs a plugin's built binary in a test, under the host
// that the operator uses. Package transformertest takes it from there:
//
//	func TestBinary(t *testing.T) {
//		plugin := plugintest.Start(t, plugintest.Build(t, "."))
//		transformertest.Conform(t, plugin)
//	}
//
// The binary may be written in any language.
package plugintest

import (
	"context"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/go-logr/logr/testr"

	"github.com/shiftwork-operator/shiftwork/plugins/host"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

// Build compiles a main package, such as ".", and returns the binary's path. It is removed after the test.
func Build(t testing.TB, pkg string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "plugin")
	build := exec.CommandContext(context.Background(), "go", "build", "-ldflags=-s -w", "-o", path, pkg)
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("go build %s: %v\n%s", pkg, err, output)
	}
	return path
}

// Start runs the plugin at path until the test ends. What it prints goes to the test's log.
func Start(t testing.TB, path string, args ...string) transformers.Registration {
	t.Helper()
	plugins := host.New(host.Options{Log: testr.NewWithInterface(t, testr.Options{})})
	t.Cleanup(plugins.Close)
	registration, err := plugins.Load(context.Background(), host.Spec{Path: path, Args: args})
	if err != nil {
		t.Fatal(err)
	}
	return registration
}
