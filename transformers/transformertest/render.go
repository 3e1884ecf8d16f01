package transformertest

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/shiftwork-operator/shiftwork/transformers"
)

// Result is a finished render.
type Result struct {
	transformers.Output
	// Version is what was rendered.
	Version transformers.Version
	// Deployments holds each worker group's Deployment, sorted by group.
	Deployments []appsv1.Deployment
}

// Pod returns the first worker group's Pod template. Most specs have one group.
func (r Result) Pod() corev1.PodTemplateSpec { return r.Deployments[0].Spec.Template }

// Objects returns the manifests of one kind.
func (r Result) Objects(kind string) []*unstructured.Unstructured {
	var objects []*unstructured.Unstructured
	for _, manifest := range r.Manifests {
		if manifest.Object.GetKind() == kind {
			objects = append(objects, manifest.Object)
		}
	}
	return objects
}

// Render is [Run] for a case that must succeed.
func Render(t testing.TB, transformer transformers.Registration, c Case) Result {
	t.Helper()
	result, err := Run(context.Background(), transformer, c)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// Run renders a case with the transformer, the built-ins and the guard. Unlike
// the controller, it fails on a refused template, which the transformer would never see.
func Run(ctx context.Context, transformer transformers.Registration, c Case) (Result, error) {
	return run(ctx, transformer, c, false)
}

func run(ctx context.Context, transformer transformers.Registration, c Case, twice bool) (Result, error) {
	transformer.Name = cmp.Or(transformer.Name, "under-test")
	in, err := c.input(transformer.Name)
	if err != nil {
		return Result{}, err
	}
	registered := []transformers.Registration{transformer}
	if twice {
		again, request := transformer, in.Requested[0]
		again.Name += " (second run)"
		request.Name = again.Name
		registered, in.Requested = append(registered, again), append(in.Requested, request)
	}
	pipeline := transformers.Pipeline{Allowed: c.Allowed, Sources: []transformers.Source{transformers.Static(registered...)}}
	out, err := pipeline.Render(ctx, in)
	if err != nil {
		return Result{}, err
	}
	if refused := slices.Sorted(maps.Keys(out.Refused)); len(refused) > 0 {
		return Result{}, fmt.Errorf("the case's template %q: %w", refused[0], out.Refused[refused[0]])
	}
	return newResult(in.Version, out)
}

func newResult(version transformers.Version, out transformers.Output) (Result, error) {
	result := Result{Output: out, Version: version}
	for _, manifest := range out.Manifests {
		if !manifest.IsDeployment() {
			continue
		}
		var deployment appsv1.Deployment
		if err := runtime.DefaultUnstructuredConverter.FromUnstructured(manifest.Object.Object, &deployment); err != nil {
			return Result{}, fmt.Errorf("read the Deployment of worker group %q: %w", manifest.Group, err)
		}
		result.Deployments = append(result.Deployments, deployment)
	}
	return result, nil
}
