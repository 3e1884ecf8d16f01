package cli_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
	. "github.com/shiftwork-operator/shiftwork/test/harness"
)

// BenchmarkCommands times whole runs of the built plugin, against the operator on real servers. kubectl's own verbs are there to compare with.
func BenchmarkCommands(b *testing.B) {
	RegisterTestingT(b)
	servers := Must(localcluster.Start(b.Context(), localcluster.Options{CRDs: []string{InRepo("config/crd/bases")}}))
	defer func() { Expect(servers.Stop()).To(Succeed()) }()
	defer Must(servers.StartOperator(localcluster.OperatorOptions{})).Kill()
	save := func(documents ...string) string {
		path := filepath.Join(b.TempDir(), "manifests.yaml")
		Expect(os.WriteFile(path, []byte(strings.Join(documents, "\n---\n")), 0o600)).To(Succeed())
		return path
	}

	for _, count := range []int{1, 1000} {
		// With no replicas, each rollout stays open to requests, and no worker competes for the cores.
		fleet := func(tag string) (documents []string) {
			for i := range count {
				documents = append(documents, worker(fmt.Sprint("w", i), allAtOnce, "replicas: 0", pods(tag)))
			}
			return append(documents, connection(servers.TemporalAddress))
		}
		namespace, applied := fmt.Sprint("fleet-", count), save(fleet("v1")...)
		Must(servers.Kubectl("create", "namespace", namespace))
		Must(servers.Kubectl("apply", "-n", namespace, "-f", applied))
		Eventually(func() []string {
			return strings.Fields(Must(servers.Kubectl("get", "wd", "-n", namespace, "-o=jsonpath={.items[*].status.targetVersion.deployment.name}")))
		}, "5m", "2s").Should(HaveLen(count))

		// One more has workers, and a rollout that waits for approval at each of 20 steps.
		steps := make([]string, 20)
		for i := range steps {
			steps[i] = fmt.Sprintf("{rampPercentage: %d, requireApproval: true}", i+1)
		}
		rollTo := func(tag, state string) (buildID string) {
			Must(servers.Kubectl("apply", "-n", namespace, "-f", save(worker("live", "rollout: {strategy: Progressive, steps: ["+strings.Join(steps, ", ")+"]}", pods(tag)))))
			Eventually(func() string {
				target := Must(servers.Kubectl("get", "wd/live", "-n", namespace, "-o=jsonpath={.status.targetVersion.buildID} {.status.targetVersion.status}"))
				buildID, _, _ = strings.Cut(target, " ")
				return target
			}, "2m", "1s").Should(MatchRegexp("^%s-.* %s$", tag, state))
			return buildID
		}
		rollTo("v1", "Current")
		ramping := rollTo("v2", "Ramping")

		for _, c := range []struct {
			name string
			code int
			// Each line is one run of kubectl.
			lines []string
		}{
			{"kubectl get", 0, []string{"get wd"}},
			{"status of the fleet", 0, []string{"shiftwork status"}},
			{"status of one", 0, []string{"shiftwork status w0"}},
			{"history", 0, []string{"shiftwork history w0"}},
			{"render", 0, []string{"shiftwork render -f " + applied}},
			{"lint", 0, []string{"shiftwork lint -f " + applied}},
			{"convert", 0, []string{"shiftwork convert -f " + save(strings.NewReplacer("kind: ", "kind: Temporal").Replace(strings.Join(fleet("v1"), "\n---\n")))}},
			{"kubectl apply as a dry run", 0, []string{"apply --dry-run=server -f " + save(fleet("v2")...)}},
			{"diff of one", 1, []string{"shiftwork diff -f " + save(fleet("v2")[0])}},
			{"diff of all", 1, []string{"shiftwork diff -f " + save(fleet("v2")...)}},
			{"pause and resume", 0, []string{"shiftwork pause w0", "shiftwork resume w0"}},
			{"abort and retry", 0, []string{"shiftwork abort w0", "shiftwork retry w0"}},
			{"restart", 0, []string{"shiftwork restart w0"}},
			{"promote", 0, []string{"shiftwork promote live"}},
			{"undo and redo", 0, []string{"shiftwork undo live", "shiftwork undo live --to " + ramping}},
		} {
			b.Run(fmt.Sprintf("%s/%d", c.name, count), func(b *testing.B) {
				for b.Loop() {
					for _, line := range c.lines {
						cmd := exec.CommandContext(b.Context(), Must(localcluster.Tool("kubectl")), append(strings.Fields(line), "-n", namespace)...)
						cmd.Env = []string{"PATH=" + InRepo("bin"), "HOME=" + servers.Dir, "KUBECONFIG=" + servers.Kubeconfig}
						if output, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != c.code {
							b.Fatalf("kubectl %s ended with %d:\n%.2000s", line, cmd.ProcessState.ExitCode(), output)
						}
					}
				}
			})
		}
	}
}

// BenchmarkPluginInit times a whole run of the built plugin. It needs no cluster.
func BenchmarkPluginInit(b *testing.B) {
	RegisterTestingT(b)
	for b.Loop() {
		if output, err := exec.CommandContext(b.Context(), InRepo("bin/kubectl-shiftwork"), "plugin", "init", filepath.Join(b.TempDir(), "budget")).CombinedOutput(); err != nil {
			b.Fatalf("%v:\n%s", err, output)
		}
	}
}
