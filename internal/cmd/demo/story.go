package main

import (
	"context"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/shiftwork-operator/shiftwork/internal/cli/screen"
)

const (
	deployment       = "default/orders"
	operatorIdentity = "shiftwork"
	order            = "order-1001"
)

func (d *demo) tell(ctx context.Context) error {
	for i, scene := range []struct {
		title string
		play  func(context.Context)
	}{
		{"v1 goes live", d.goLive},
		{"A workflow is pinned to v1", d.pin},
		{"v2 ramps up, with its own autoscaler and a plugin's sidecar", d.ramp},
		{"A person takes over, and hands back", d.takeOver},
		{"The workflow finishes on v1, and v1 retires", d.retire},
		{"A bad v3 is backed out", d.backOut},
	} {
		heading := fmt.Sprintf("── %d. %s ", i+1, scene.title)
		d.print(screen.Bold, "\n%s%s", heading, strings.Repeat("─", columns-1-utf8.RuneCountInString(heading)))
		if scene.play(ctx); d.err != nil {
			return fmt.Errorf("%s: %w", scene.title, d.err)
		}
	}
	return nil
}

func (d *demo) goLive(ctx context.Context) {
	d.run(ctx, "kubectl apply -f connection.yaml -f autoscaler.yaml -f orders.yaml")
	d.run(ctx, "kubectl wait --for=condition=Ready wd/orders --timeout=60s")
	d.draw(ctx, "kubectl shiftwork status")
	d.v1 = d.target(ctx)
	d.say("")
	d.confirm(strings.HasPrefix(d.v1, "v1-") && d.current(ctx) == d.v1, "Temporal sends new work to %s.", d.v1)
}

func (d *demo) pin(ctx context.Context) {
	d.hush(ctx, "temporal workflow start --task-queue orders --type Pinned -w %s", order)
	var described struct {
		WorkflowExecutionInfo struct {
			VersioningInfo struct {
				Behavior          string
				DeploymentVersion struct{ BuildID string }
			}
		}
	}
	versioning := &described.WorkflowExecutionInfo.VersioningInfo
	d.await(ctx, "a worker to run "+order, func() bool {
		d.decode(d.ask(ctx, "temporal workflow describe -w %s --output json", order), &described)
		return versioning.Behavior != ""
	})
	d.say("")
	d.confirm(versioning.Behavior == "VERSIONING_BEHAVIOR_PINNED" && versioning.DeploymentVersion.BuildID == d.v1,
		"%s is pinned to %s, and waits for a signal.", order, d.v1)
}

func (d *demo) ramp(ctx context.Context) {
	d.say(`
v2.yaml changes the image and asks for the "sidecar" plugin, a process of its
own. From here to the end of the ramp, ten workflows start each second.`)
	load := d.underLoad(ctx, func() {
		d.run(ctx, "kubectl patch wd orders --type merge --patch-file v2.yaml")
		d.draw(ctx, "kubectl shiftwork status orders --watch")
	})
	d.v2 = d.target(ctx)
	d.run(ctx, "kubectl get pods -o custom-columns=POD:metadata.name,IMAGES:spec..image")
	d.say("")
	events := d.ask(ctx, "kubectl get events --field-selector involvedObject.name=orders -o jsonpath={.items[*].message}")
	d.confirm(strings.Contains(events, "25%") && strings.Contains(events, "50%") && d.v2 != d.v1 && d.current(ctx) == d.v2,
		"%s took 25%%, then 50%%, and is now current.", d.v2)
	d.confirm(load.Completed[d.v1] > 0 && load.Completed[d.v2] > 0 && load.Completed[d.v1]+load.Completed[d.v2] == load.Started,
		"All %d workflows completed: %d on v1, and %d on v2.", load.Started, load.Completed[d.v1], load.Completed[d.v2])
	scaled := func(buildID string) bool {
		name := d.field(ctx, buildID, "deployments", ".metadata.name")
		return name != "" && d.field(ctx, buildID, "hpa", ".spec.scaleTargetRef.name") == name
	}
	d.confirm(scaled(d.v1) && scaled(d.v2), "Each version has an autoscaler of its own.")
	containers := func(buildID string) string { return d.field(ctx, buildID, "pods", ".spec.containers[*].name") }
	d.confirm(containers(d.v1) == "worker" && containers(d.v2) == "worker logs", "The plugin added its container to v2, and left v1 as it was.")
}

func (d *demo) takeOver(ctx context.Context) {
	d.say("\nAlice has doubts about v2, and routes back to v1 by hand.")
	d.asAlice(ctx, "manager-identity set --self")
	d.asAlice(ctx, "set-current-version --build-id "+d.v1)
	d.ask(ctx, "kubectl wait --for=condition=ManagedElsewhere wd/orders --timeout=60s")
	d.ask(ctx, "kubectl wait --for=jsonpath={.status.currentVersion.buildID}=%s wd/orders --timeout=60s", d.v1)
	d.draw(ctx, "kubectl shiftwork status orders")
	d.awaitNewWork(ctx, d.v1)
	d.pause(ctx, 2*time.Second)
	d.say("")
	now := d.routing(ctx)
	d.confirm(now.ManagerIdentity == "alice" && now.RoutingConfig.CurrentVersionBuildID == d.v1, "New work runs on v1, and the operator leaves Alice's routing alone.")

	d.asAlice(ctx, "manager-identity unset")
	d.run(ctx, "kubectl wait --for=condition=Ready wd/orders --timeout=60s")
	d.awaitNewWork(ctx, d.v2)
	d.say("")
	now = d.routing(ctx)
	d.confirm(now.ManagerIdentity == operatorIdentity && now.RoutingConfig.CurrentVersionBuildID == d.v2, "The operator is in charge again, and new work runs on v2.")
}

func (d *demo) asAlice(ctx context.Context, command string) {
	d.run(ctx, "temporal worker deployment %s --deployment-name %s --identity alice --yes", command, deployment)
}

func (d *demo) retire(ctx context.Context) {
	d.say("")
	d.confirm(d.field(ctx, d.v1, "pods", ".status.phase") == "Running", "v1 gets no new work, but has kept its Pod for %s.", order)
	d.run(ctx, "temporal workflow signal -w %s --name finish", order)
	result := d.run(ctx, "temporal workflow result -w %s", order)
	d.say("")
	d.confirm(strings.Contains(result, "COMPLETED") && strings.Contains(result, d.v1), "%s finished on the build that began it.", order)

	d.say("\nOnce v1 has drained, its sunset runs: seconds here, and by default a day.")
	d.await(ctx, "v1 to retire", func() bool { return d.field(ctx, d.v1, "deployments,pods,hpa", ".metadata.name") == "" })
	d.run(ctx, "kubectl get deployments,hpa -o name")
	d.say("")
	d.confirm(d.field(ctx, d.v2, "pods", ".status.phase") == "Running", "v1's Deployment, Pod and autoscaler are gone, and v2 runs on.")
}

func (d *demo) backOut(ctx context.Context) {
	d.say(`
v3 starts and polls like any other build, but fails most of its workflows. Its
first step is to last ten minutes, at ten workflows a second. Nobody steps in.`)
	load := d.underLoad(ctx, func() {
		d.run(ctx, "kubectl patch wd orders --type merge --patch-file v3.yaml")
		d.run(ctx, "kubectl wait --for=condition=Stalled wd/orders --timeout=90s")
		d.await(ctx, "the ramp to end", func() bool {
			return d.ask(ctx, "kubectl get wd orders -o jsonpath={.status.targetVersion.status}") != "Ramping"
		})
	})
	v3 := d.target(ctx)
	d.draw(ctx, "kubectl shiftwork status orders")
	d.say("")
	reason := d.ask(ctx, `kubectl get wd orders -o jsonpath={.status.conditions[?(@.type=="Stalled")].reason}`)
	d.confirm(reason == "AnalysisFailed" && load.Failed > 0 && len(load.Lost) == 0,
		"%s was withdrawn after %d of %d workflows had failed.", v3, load.Failed, load.Started)
	now := d.routing(ctx).RoutingConfig
	d.confirm(now.CurrentVersionBuildID == d.v2 && now.RampingVersionBuildID == "", "Temporal sends all new work to v2 again.")
}
