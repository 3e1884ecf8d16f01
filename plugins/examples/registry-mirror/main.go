// Command registry-mirror is a plugin that pulls the workers' images through mirrors.
package main

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/distribution/reference"
	corev1 "k8s.io/api/core/v1"

	"github.com/shiftwork-operator/shiftwork/plugins/sdk"
)

type parameters struct {
	// Mirrors maps a registry to the prefix that replaces it.
	Mirrors map[string]string `json:"mirrors" required:"true"`
}

var mirror = sdk.Transformer[parameters]{
	Name:        "registry-mirror",
	Description: "Pulls the workers' images through mirrors.",
	Config: func(_ context.Context, call *sdk.Call, p parameters, config *sdk.Config) error {
		for _, registry := range slices.Sorted(maps.Keys(p.Mirrors)) {
			p.Mirrors[registry] = strings.TrimSuffix(p.Mirrors[registry], "/") + "/"
			if _, err := reference.ParseNamed(p.Mirrors[registry] + "some/image"); err != nil {
				return fmt.Errorf("parameter \"mirrors\": the mirror of %s must be a host and an optional path, such as mirror.example.com/hub", registry)
			}
		}
		for i := range config.Groups {
			pod := &config.Groups[i].Deployment.Template.Spec
			p.redirect(call, pod.InitContainers)
			p.redirect(call, pod.Containers)
		}
		return nil
	},
}

func (p parameters) redirect(call *sdk.Call, containers []corev1.Container) {
	for i, container := range containers {
		image, err := reference.ParseNormalizedNamed(container.Image)
		if err != nil {
			sdk.Warnf(call, "container %s keeps its image %q, which cannot be parsed", container.Name, container.Image)
			continue
		}
		registry := reference.Domain(image)
		if prefix, ok := p.Mirrors[registry]; ok && !p.isMirrored(image.String()) {
			containers[i].Image = prefix + strings.TrimPrefix(image.String(), registry+"/")
		}
	}
}

// isMirrored keeps an image from moving twice when a mirror's own registry has a mirror.
func (p parameters) isMirrored(image string) bool {
	for _, prefix := range p.Mirrors {
		if strings.HasPrefix(image, prefix) {
			return true
		}
	}
	return false
}

func main() { sdk.Serve(mirror) }
