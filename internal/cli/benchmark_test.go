package cli_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/shiftwork-operator/shiftwork/internal/cli"
)

// fleet is count copies of a manifest, each under a name of its own.
func fleet(count int, manifest string) string {
	documents := []string{connection}
	for i := range count {
		documents = append(documents, strings.NewReplacer("orders", fmt.Sprint("orders-", i), "name: hpa", fmt.Sprint("name: hpa-", i)).Replace(manifest))
	}
	return strings.Join(documents, "---\n")
}

// production has steps, twenty variables, resources, probes, a volume, a sidecar and an autoscaler.
func production() string {
	var env strings.Builder
	for i := range 20 {
		fmt.Fprintf(&env, "            - name: SETTING_%d\n              value: value-%d\n", i, i)
	}
	return edit(orders, "    strategy: AllAtOnce\n", `    strategy: Progressive
    steps: [{rampPercentage: 10, pauseDuration: 5m}, {rampPercentage: 50, pauseDuration: 10m}]
`) + "          env:\n" + env.String() + `          ports: [{name: metrics, containerPort: 9090}]
          resources: {requests: {cpu: 500m, memory: 1Gi}, limits: {memory: 1Gi}}
          readinessProbe: {httpGet: {path: /ready, port: metrics}}
          volumeMounts: [{name: config, mountPath: /etc/config}]
        - {name: proxy, image: "proxy:1", args: [--port, "8080"]}
      volumes: [{name: config, configMap: {name: orders}}]
---
` + hpa
}

// BenchmarkRender leaves out starting the process and building the validators, which happen once.
func BenchmarkRender(b *testing.B) {
	for _, size := range []struct{ name, manifest string }{{"small", orders}, {"production", production()}} {
		for _, count := range []int{1, 1000} {
			input := fleet(count, size.manifest)
			b.Run(fmt.Sprintf("%s/%d", size.name, count), func(b *testing.B) {
				for b.Loop() {
					var errOut strings.Builder
					streams := genericiooptions.IOStreams{In: strings.NewReader(input), Out: io.Discard, ErrOut: &errOut}
					if cli.Run(b.Context(), []string{"render", "-f", "-", "-n", "default"}, streams) != 0 {
						b.Fatal(errOut.String())
					}
				}
			})
		}
	}
}
