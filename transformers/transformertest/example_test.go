package transformertest_test

import (
	"context"
	"fmt"
	"strings"

	"github.com/shiftwork-operator/shiftwork/transformers"
	"github.com/shiftwork-operator/shiftwork/transformers/transformertest"
)

// verbose appends without looking, which is the commonest mistake.
type verbose struct{}

func (verbose) TransformConfig(_ context.Context, _ *transformers.Call, config *transformers.Config) error {
	worker := &config.Groups[0].Deployment.Template.Spec.Containers[0]
	worker.Args = append(worker.Args, "--verbose")
	return nil
}

func Example() {
	ctx, transformer := context.Background(), transformers.Registration{Name: "verbose", Config: verbose{}}

	result, err := transformertest.Run(ctx, transformer, transformertest.Case{})
	fmt.Println(result.Pod().Spec.Containers[0].Args, err)

	rule, _, _ := strings.Cut(transformertest.Check(ctx, transformer, transformertest.Case{}).Error(), ":")
	fmt.Println(rule)
	// Output:
	// [--verbose] <nil>
	// is not safe to run on its own output
}
