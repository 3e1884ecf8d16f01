package main

import (
	"context"
	"encoding/json"
	"time"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
)

// routing is the part of "temporal worker deployment describe" that the story checks.
type routing struct {
	ManagerIdentity string
	RoutingConfig   struct{ CurrentVersionBuildID, RampingVersionBuildID string }
}

func (d *demo) decode(text string, into any) {
	if d.err == nil {
		d.err = json.Unmarshal([]byte(text), into)
	}
}

// routing asks Temporal, so that the operator is not its own witness.
func (d *demo) routing(ctx context.Context) (r routing) {
	d.decode(d.ask(ctx, "temporal worker deployment describe --name %s --output json", deployment), &r)
	return r
}

func (d *demo) current(ctx context.Context) string {
	return d.routing(ctx).RoutingConfig.CurrentVersionBuildID
}

func (d *demo) target(ctx context.Context) string {
	return d.ask(ctx, "kubectl get wd orders -o jsonpath={.status.targetVersion.buildID}")
}

// field reads a JSON path from each of a version's objects of these kinds.
func (d *demo) field(ctx context.Context, buildID, kinds, path string) string {
	return d.ask(ctx, "kubectl get %s -l %s=%s -o jsonpath={.items[*]%s}", kinds, v1alpha1.LabelBuildID, buildID, path)
}

// awaitNewWork waits until a new workflow runs on this version, since routing takes a moment to reach the queue.
func (d *demo) awaitNewWork(ctx context.Context, buildID string) {
	d.await(ctx, "new workflows to run on "+buildID, func() bool {
		ctx, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		ran, err := d.queue.RunQuick(ctx)
		return err == nil && ran == buildID
	})
}

// underLoad starts ten workflows a second while the steps run, and accounts for them all.
func (d *demo) underLoad(ctx context.Context, steps func()) localcluster.StreamReport {
	stream := d.queue.Stream(localcluster.StreamOptions{Interval: 100 * time.Millisecond})
	steps()
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return stream.Stop(ctx)
}
