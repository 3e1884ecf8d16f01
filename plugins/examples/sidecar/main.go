// Command sidecar is a plugin that adds a container to every worker Pod.
package main

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/shiftwork-operator/shiftwork/plugins/sdk"
)

type parameters struct {
	Name      string                      `json:"name" required:"true"`
	Image     string                      `json:"image" required:"true"`
	Args      []string                    `json:"args"`
	Env       []corev1.EnvVar             `json:"env"`
	Resources corev1.ResourceRequirements `json:"resources"`
}

var sidecar = sdk.Transformer[parameters]{
	Name:        "sidecar",
	Description: "Adds a container to every worker Pod.",
	Manifests: func(_ context.Context, _ *sdk.Call, p parameters, manifests *sdk.Manifests) error {
		return sdk.EditPods(manifests, func(group string, pod *corev1.PodTemplateSpec) error {
			if pod.Spec.Containers[0].Name == p.Name {
				return fmt.Errorf("parameter \"name\": %q is the worker's own container in group %s; choose another", p.Name, group)
			}
			sdk.SetContainer(&pod.Spec.Containers, corev1.Container{
				Name: p.Name, Image: p.Image, Args: p.Args, Env: p.Env, Resources: p.Resources,
			})
			return nil
		})
	},
}

func main() { sdk.Serve(sidecar) }
