package transformertest

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"sync"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"sigs.k8s.io/yaml"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

// repeats makes it very likely that output in a map's order is caught: a Go map
// of two keys is walked in the same order seven times in eight.
const repeats = 64

// Conform fails the test unless the transformer passes [Check] in every case.
// With no case, it uses the zero one.
func Conform(t testing.TB, transformer transformers.Registration, cases ...Case) {
	t.Helper()
	if len(cases) == 0 {
		cases = []Case{{}}
	}
	for i, c := range cases {
		if err := Check(context.Background(), transformer, c); err != nil {
			t.Errorf("case %d: %v", i+1, err)
		}
	}
}

// Check returns the first rule that the transformer breaks, with a diff:
//
//   - it succeeds, and its output passes the guard;
//   - concurrent runs all give the same manifests and warnings;
//   - running it on its own output changes nothing;
//   - its Pod templates are the same in every role, since they are frozen.
func Check(ctx context.Context, transformer transformers.Registration, c Case) error {
	first, err := Run(ctx, transformer, c)
	if err != nil {
		return fmt.Errorf("does not render: %w", err)
	}
	if err := checkRepeats(ctx, transformer, c, first); err != nil {
		return fmt.Errorf("is not deterministic: %w", err)
	}
	twice, err := run(ctx, transformer, c, true)
	if err == nil {
		err = differ("run once", first.Manifests, "run twice", twice.Manifests)
	}
	if err != nil {
		return fmt.Errorf("is not safe to run on its own output: %w", err)
	}
	for _, c.Role = range []v1alpha1.Role{v1alpha1.RoleRamping, v1alpha1.RoleCurrent, v1alpha1.RoleDraining} {
		other, err := Run(ctx, transformer, c)
		if err != nil {
			return fmt.Errorf("does not render a %s version: %w", c.Role, err)
		}
		for i, deployment := range other.Deployments {
			if err := differ(string(first.Version.Role), first.Deployments[i].Spec.Template, string(c.Role), deployment.Spec.Template); err != nil {
				return fmt.Errorf("makes Pod templates, which are frozen, depend on the role: %w", err)
			}
		}
	}
	return nil
}

func checkRepeats(ctx context.Context, transformer transformers.Registration, c Case, first Result) error {
	const lanes = 4
	var running sync.WaitGroup
	var faults [lanes]error
	for lane := range lanes {
		running.Go(func() {
			for i := 0; i < repeats/lanes && faults[lane] == nil; i++ {
				again, err := Run(ctx, transformer, c)
				if err == nil {
					err = cmp.Or(differ("one run", first.Manifests, "another run", again.Manifests),
						differ("one run's warnings", first.Warnings, "another run's warnings", again.Warnings))
				}
				faults[lane] = err
			}
		})
	}
	running.Wait()
	return cmp.Or(faults[:]...)
}

func differ[T any](nameA string, a T, nameB string, b T) error {
	if reflect.DeepEqual(a, b) {
		return nil
	}
	textA, errA := yaml.Marshal(a)
	textB, errB := yaml.Marshal(b)
	if err := cmp.Or(errA, errB); err != nil {
		return err
	}
	return fmt.Errorf("the results differ\n%s", udiff.Unified(nameA, nameB, string(textA), string(textB)))
}
