package host_test

import (
	"context"
	"fmt"

	"github.com/shiftwork-operator/shiftwork/plugins/host"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

// A Host is a source for the pipeline. A plugin that cannot start fails the renders that need it.
func Example() {
	plugins := host.New(host.Options{})
	defer plugins.Close()
	plugins.Configure([]host.Spec{{Name: "sidecar", Path: "/not/installed/sidecar"}})

	pipeline := transformers.Pipeline{Sources: []transformers.Source{plugins}}
	_, err := pipeline.Render(context.Background(), input("sidecar"))
	fmt.Println(err)
	fmt.Println(transformers.IsRetryable(err))
	// Output:
	// transformer "sidecar": plugin file "sidecar" does not exist; install it, or correct its path
	// true
}
