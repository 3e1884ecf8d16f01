package temporal

import (
	"context"
	"time"

	deploymentpb "go.temporal.io/api/deployment/v1"
	enumspb "go.temporal.io/api/enums/v1"
	"google.golang.org/protobuf/proto"
)

// listLag is how far a List is assumed to trail the truth.
const listLag = 3 * time.Second

type versionSummary = deploymentpb.WorkerDeploymentInfo_WorkerDeploymentVersionSummary

// mark is what both a List and a Describe show of a deployment.
type mark struct {
	exists bool
	routes
	// revision grows with each change of routes.
	revision int64
	// newest is the version created last, at newestAt in the server's nanoseconds.
	newest     string
	newestAt   int64
	registered bool
}

type routes struct {
	current, ramping string
	percent          float32
}

func markOf(config *deploymentpb.RoutingConfig, newest *versionSummary) mark {
	k := mark{exists: true, revision: config.GetRevisionNumber(), routes: routes{
		current: config.GetCurrentDeploymentVersion().GetBuildId(),
		ramping: config.GetRampingDeploymentVersion().GetBuildId(),
		percent: config.GetRampingVersionPercentage(),
	}}
	if newest != nil {
		k.newest, k.newestAt = newest.GetDeploymentVersion().GetBuildId(), newest.GetCreateTime().AsTime().UnixNano()
		k.registered = newest.GetStatus() != enumspb.WORKER_DEPLOYMENT_VERSION_STATUS_CREATED
	}
	return k
}

// after reports whether k is certainly the later, which lag cannot explain.
func (k mark) after(known mark) bool {
	if k.newest == known.newest {
		return k.revision > known.revision || (k.registered && !known.registered)
	}
	return k.revision > known.revision || k.newestAt > known.newestAt
}

// onlyAdds reports whether a registered version is all that k has over known.
func (k mark) onlyAdds(known mark) bool {
	return known.exists && k.registered && k.after(known) && k.revision == known.revision && k.routes == known.routes
}

// hints is what a member knows of its deployment, for comparing with Lists.
type hints struct {
	stale bool
	// known is from the last Describe, at knownAt, and its own writes since.
	known   mark
	knownAt time.Time
	// pruned says that it has deleted its newest version, and does not know which is newest now.
	pruned bool
	// writing counts its writes in flight, which a List may show before they return.
	writing int
	// hinted is the listing behind the last hint. One that stays wrong causes no second.
	hinted       *mark
	listFailedAt time.Time
	// newcomer says that the newest version in known is from a List, and has not been passed on.
	newcomer bool
	// resumed says that its first Describe has been put off.
	resumed bool
}

// Stale reports and clears the hint that the routing or the newest version has changed
// since the member's last Describe or own write, or that its calls may work again.
func (m *Member) Stale() bool {
	m.fleet.mu.Lock()
	defer m.fleet.unlock()
	stale := m.stale
	m.stale = false
	return stale
}

// Newcomer reports and clears the news that a version has registered, and nothing else has changed.
// Temporal is slow to answer a Describe just then, and it would tell no more.
func (m *Member) Newcomer() (buildID string, at time.Time) {
	m.fleet.mu.Lock()
	defer m.fleet.unlock()
	if !m.newcomer {
		return "", time.Time{}
	}
	m.newcomer = false
	return m.known.newest, time.Unix(0, m.known.newestAt)
}

func (m *Member) hint() {
	if !m.stale {
		m.stale = true
		m.fleet.wake(m)
	}
}

func (m *Member) noteListed(listed mark, began time.Time) {
	// A member whose own calls fail learns nothing from another's List, not even that something changed.
	if m.knownAt.IsZero() || m.writing > 0 || m.client == nil || m.failure != nil {
		return
	}
	differs := listed.exists != m.known.exists || listed.routes != m.known.routes || (listed.newest != m.known.newest && !m.pruned)
	switch {
	case !differs && !listed.after(m.known):
		m.hinted = nil
	case !m.resumed && !m.newcomer && listed.onlyAdds(m.known):
		m.known, m.knownAt, m.newcomer, m.pruned = listed, time.Now(), true, false
		m.fleet.wake(m)
	case m.hinted != nil && *m.hinted == listed:
	case listed.after(m.known) || began.Sub(m.knownAt) > listLag:
		m.hinted = &listed
		m.hint()
	}
}

func (m *Member) noteKnown(known mark) {
	m.known, m.knownAt, m.pruned, m.newcomer, m.resumed = known, time.Now(), false, false, false
	delete(m.space.claims, m)
	// A hint that came while the Describe was under way stands only if it is ahead of it.
	m.stale = m.stale && m.hinted != nil && m.hinted.after(known)
}

// change makes a write, and if it succeeds applies it to what the member knows.
func (c caller) change(ctx context.Context, method method, request, reply proto.Message, apply func(*hints)) error {
	m, f := c.member, c.member.fleet
	f.mu.Lock()
	m.writing++
	f.unlock()

	err := c.call(ctx, method, request, reply)

	f.mu.Lock()
	defer f.unlock()
	m.writing = max(0, m.writing-1)
	if err == nil && m.space == c.space && !m.knownAt.IsZero() {
		apply(&m.hints)
		m.knownAt = time.Now()
	}
	return err
}

func (h *hints) reroute(next routes) {
	if next != h.known.routes {
		h.known.routes = next
		h.known.revision++
	}
}

func (h *hints) promoted(buildID string) {
	next := h.known.routes
	if next.current != buildID && next.ramping == buildID {
		next = routes{}
	}
	next.current = buildID
	h.reroute(next)
}

func (h *hints) ramped(buildID string, percent float32) {
	h.reroute(routes{current: h.known.current, ramping: buildID, percent: percent})
}

func (h *hints) created(buildID string) {
	h.known.newest, h.known.registered, h.pruned = buildID, false, false
}

func (h *hints) deleted(buildID string) {
	h.pruned = h.pruned || h.known.newest == buildID
}

// removed keeps the revision and the newest version, by which a List that lags is recognised.
func (h *hints) removed() {
	h.known.exists, h.known.routes, h.pruned = false, routes{}, true
}
