package fake

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
	"github.com/shiftwork-operator/shiftwork/detectors"
)

// recentTraffic is how long after a start its queue counts as active.
const recentTraffic = 30 * time.Second

func (t *Temporal) token() []byte {
	return strconv.AppendInt(nil, int64(t.revision), 10)
}

func (t *Temporal) modifiedBy(identity string) {
	t.routing.LastModifier = identity
	t.revision++
}

// admit makes the checks that come before any other. The last modifier may
// repeat an applied write whatever its token, and then nothing is left to do.
func (t *Temporal) admit(identity string, token []byte, applied bool) (proceed bool, err error) {
	switch {
	case len(token) == 0:
		return false, fmt.Errorf("%w: the write has no conflict token", loop.ErrStaleToken)
	case !t.routing.Exists:
		return false, t.noDeployment()
	case applied && t.routing.LastModifier == identity:
		return false, nil
	case !bytes.Equal(token, t.token()):
		return false, fmt.Errorf("%w: conflict token mismatch", loop.ErrStaleToken)
	}
	return true, nil
}

func (t *Temporal) noDeployment() error {
	return fmt.Errorf("%w: no Worker Deployment found with name '%s'", loop.ErrNotFound, t.name)
}

func (t *Temporal) checkManager(identity string) error {
	if manager := t.routing.Manager; manager != "" && manager != identity {
		return fmt.Errorf("%w: ManagerIdentity '%s' is set and does not match user identity '%s'", loop.ErrNotManager, manager, identity)
	}
	return nil
}

// checkRoute does not look for live pollers, and neither does the server.
func (t *Temporal) checkRoute(identity string, route loop.Route, checkQueues bool) error {
	target, current := t.version(route.BuildID), t.version(t.routing.Current)
	if target == nil && route.BuildID != "" {
		return fmt.Errorf("%w: build ID '%s' not found in Worker Deployment '%s'", loop.ErrNotFound, route.BuildID, t.name)
	}
	if err := t.checkManager(identity); err != nil {
		return err
	}
	if !checkQueues || route.IgnoreMissingQueues || target == nil || current == nil {
		return nil
	}
	for _, queue := range current.queues {
		if !slices.Contains(target.queues, queue) && t.active(queue) {
			return fmt.Errorf("%w: version %s is missing active task queues from the current version", loop.ErrMissingQueues, route.BuildID)
		}
	}
	return nil
}

func (t *Temporal) active(queue detectors.Queue) bool {
	return slices.ContainsFunc(t.workflows, func(w *workflowState) bool {
		return w.queue() == queue && ((w.running() && !w.begun) || t.now.Sub(w.StartedAt) < recentTraffic)
	})
}

func (t *Temporal) setManager(identity, manager string, token []byte) error {
	proceed, err := t.admit(identity, token, t.routing.Manager == manager)
	if proceed {
		t.routing.Manager = manager
		t.modifiedBy(identity)
	}
	return err
}

func (t *Temporal) setCurrent(identity string, route loop.Route) error {
	if proceed, err := t.admit(identity, route.Token, t.routing.Current == route.BuildID); !proceed {
		return err
	}
	if err := t.checkRoute(identity, route, true); err != nil {
		return err
	}
	if t.routing.Current != route.BuildID {
		if t.routing.Ramping(route.BuildID) {
			t.routing.Ramp = nil
		}
		t.routing.Current, t.routing.CurrentSince = route.BuildID, t.now
		t.followRouting()
	}
	t.modifiedBy(identity)
	return nil
}

func (t *Temporal) setRamp(identity string, route loop.Route, percent float32) error {
	if percent < 0 || percent > 100 {
		return fmt.Errorf("the percentage must be between 0 and 100, not %v", percent)
	}
	clears, same := route.BuildID == "" && percent == 0, t.routing.Ramping(route.BuildID)
	applied := (clears && t.routing.Ramp == nil) || (same && t.routing.Ramp.Percent == percent)
	if proceed, err := t.admit(identity, route.Token, applied); !proceed {
		return err
	}
	if !clears && route.BuildID == t.routing.Current {
		return fmt.Errorf("requested ramping version %s is already current", route.BuildID)
	}
	if err := t.checkRoute(identity, route, !same); err != nil {
		return err
	}
	switch {
	case applied:
	case clears:
		t.routing.Ramp = nil
	case same:
		t.routing.Ramp.Percent, t.routing.Ramp.ChangedAt = percent, t.now
	default:
		t.routing.Ramp = &detectors.Ramp{BuildID: route.BuildID, Percent: percent, Since: t.now, ChangedAt: t.now}
	}
	t.followRouting()
	t.modifiedBy(identity)
	return nil
}

// followRouting brings each version's state and times in line with the routing.
func (t *Temporal) followRouting() {
	for _, v := range t.versions {
		switch {
		case t.routing.Current == v.BuildID:
			v.activate(v1alpha1.VersionCurrent, t.now)
			v.CurrentAt = t.routing.CurrentSince
		case t.routing.Ramping(v.BuildID):
			v.activate(v1alpha1.VersionRamping, t.now)
		case v.State == v1alpha1.VersionCurrent || v.State == v1alpha1.VersionRamping:
			v.State, v.DeactivatedAt, v.nextCheck = v1alpha1.VersionDraining, t.now, t.now.Add(t.DrainageGrace)
			v.CheckedAt = t.now
		}
	}
}

func (v *versionRecord) activate(state v1alpha1.VersionState, now time.Time) {
	v.State, v.DeactivatedAt, v.CheckedAt, v.DrainedAt = state, time.Time{}, time.Time{}, time.Time{}
	if v.ActivatedAt.IsZero() {
		v.ActivatedAt = now
	}
}

func (t *Temporal) createVersion(buildID string) error {
	if !t.routing.Exists {
		return t.noDeployment()
	}
	_, err := t.addVersion(buildID)
	return err
}

func (t *Temporal) deleteVersion(identity, buildID string, evenIfDraining bool) error {
	v := t.version(buildID)
	if v == nil {
		return nil
	}
	if t.routing.Routes(buildID) {
		return fmt.Errorf("%w: version %s cannot be deleted since it is current or ramping", loop.ErrInUse, buildID)
	}
	if err := t.checkManager(identity); err != nil {
		return err
	}
	if err := t.busy(v, evenIfDraining); err != nil {
		return err
	}
	t.versions = slices.DeleteFunc(t.versions, func(other *versionRecord) bool { return other == v })
	t.routing.LastModifier = identity
	return nil
}

func (t *Temporal) deleteDeployment() error {
	if len(t.versions) > 0 {
		return fmt.Errorf("%w: deployment has versions, can't be deleted", loop.ErrInUse)
	}
	t.routing = detectors.Routing{}
	t.revision++
	return nil
}
