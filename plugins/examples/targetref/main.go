// Command targetref is a plugin that points an attached object's empty
// spec.targetRef, as a VerticalPodAutoscaler has, at its version's Deployment.
package main

import (
	"cmp"
	"context"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/shiftwork-operator/shiftwork/plugins/sdk"
)

type parameters struct {
	// Field is the dotted path of the reference. The default is spec.targetRef.
	Field string `json:"field"`
}

var targetRef = sdk.Transformer[parameters]{
	Name:        "targetref",
	Description: "Points an attached object's empty targetRef at its version's Deployment.",
	Manifests:   wire,
}

func wire(_ context.Context, call *sdk.Call, p parameters, manifests *sdk.Manifests) error {
	field := cmp.Or(p.Field, "spec.targetRef")
	path := strings.Split(field, ".")
	deployments := map[string]string{}
	for _, item := range manifests.Items {
		if item.IsDeployment() {
			deployments[item.Group] = item.Object.GetName()
			deployments[""] = cmp.Or(deployments[""], item.Object.GetName())
		}
	}
	for _, item := range manifests.Items {
		value, _, _ := unstructured.NestedFieldNoCopy(item.Object.Object, path...)
		ref, isObject := value.(map[string]any)
		switch deployment := deployments[item.Group]; {
		case !isObject || item.IsDeployment():
		case len(ref) == 0:
			ref["apiVersion"], ref["kind"], ref["name"] = "apps/v1", "Deployment", deployment
		case ref["name"] != deployment:
			sdk.Warnf(call, "%s %s keeps the %s that it has; write {} to point it at each version", item.Object.GetKind(), cmp.Or(item.Template, item.Object.GetName()), field)
		}
	}
	return nil
}

func main() { sdk.Serve(targetRef) }
