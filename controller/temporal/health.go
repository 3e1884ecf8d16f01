package temporal

import (
	"context"
	"errors"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/types"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
)

// Health is what is known of a connection.
type Health struct {
	// Known is false until the server has answered, or failed to.
	Known bool
	// Err matches ErrSecretInvalid, ErrClientCreation, ErrDenied or loop.ErrUnreachable. Throttling is no error.
	Err error
	// CertificateExpiresAt is when the first client certificate expires. It is zero with none.
	CertificateExpiresAt time.Time
	Warnings             []string
}

// standing is how a member's calls with its present client have gone.
type standing struct {
	// answered says that a Describe has ended, and failure that it was denied or got no answer.
	answered bool
	failure  error
	// borrowed says that failure is another member's, with the same credentials.
	borrowed bool
	// missed says that a call has found the server unreachable since it last came back.
	missed bool
	// nudged says that another member's success has already been passed on.
	nudged bool
}

// Health says how a WorkerDeployment's own calls go. It makes none. joined is
// false unless the WorkerDeployment's last Join was with this spec.
func (f *Fleet) Health(key types.NamespacedName, spec *v1alpha1.ConnectionSpec) (health Health, joined bool) {
	f.mu.Lock()
	defer f.unlock()
	m := f.members[key]
	if m == nil || !equality.Semantic.DeepEqual(m.spec, spec) {
		return Health{}, false
	}
	if m.client == nil {
		return Health{Known: m.unbound != nil && !errors.Is(m.unbound, errLeft), Err: m.unbound}, true
	}
	health = m.client.health()
	if health.Err == nil {
		health.Err = m.failure
	}
	health.Known = health.Err != nil || m.answered || m.client.accepted
	return health, true
}

// OnHealthChange adds a function to call when a WorkerDeployment's Health may have changed. It must not block.
func (f *Fleet) OnHealthChange(observer func(key types.NamespacedName)) {
	f.mu.Lock()
	defer f.unlock()
	f.observers = append(f.observers, observer)
}

// Probe checks a connection's Secrets in a Kubernetes namespace, and connects once. It makes no
// call, as that would take a Temporal namespace, so an API key goes untried.
func (f *Fleet) Probe(ctx context.Context, namespace string, spec *v1alpha1.ConnectionSpec) Health {
	p, err := readProfile(ctx, f.options.Secrets, namespace, spec)
	if err != nil {
		return Health{Known: true, Err: err}
	}
	f.mu.Lock()
	c, err := f.clientFor(p)
	if err != nil {
		f.unlock()
		return Health{Known: true, Err: err}
	}
	c.users++
	f.unlock()

	connected, _ := c.await(ctx)
	health := c.health()
	health.Known = connected != nil

	f.mu.Lock()
	defer f.unlock()
	f.release(c)
	return health
}

func (c *client) health() Health {
	return Health{Err: c.outage(), CertificateExpiresAt: c.access.expiresAt(), Warnings: c.access.warnings(time.Now())}
}

func (f *Fleet) healthChanged(m *Member) {
	for _, observer := range f.observers {
		f.notices = append(f.notices, func() { observer(m.key) })
	}
}

// reachChanged follows an outage's start, end or new cause. At its end only those
// who missed an answer are woken: for the rest nothing is overdue.
func (f *Fleet) reachChanged(c *client) {
	outage := c.outage()
	f.mu.Lock()
	defer f.unlock()
	if outage != nil {
		f.options.Log.Info("Temporal cannot be reached", "hostPort", c.profile.hostPort, "namespace", c.profile.namespace, "cause", outage.Error())
	} else {
		f.options.Log.V(1).Info("Connected to Temporal", "hostPort", c.profile.hostPort, "namespace", c.profile.namespace)
	}
	for _, m := range f.members {
		if m.client != c {
			continue
		}
		f.healthChanged(m)
		if outage == nil && m.missed {
			m.missed = false
			m.hint()
		}
	}
}

func (c caller) noteMissed() {
	f := c.member.fleet
	f.mu.Lock()
	defer f.unlock()
	if c.current() {
		c.member.missed = true
	}
}

// current reports whether what the caller learns still concerns its member.
func (c caller) current() bool {
	return c.member.client == c.client && c.member.space == c.space
}

// noteDescribe learns from a Describe, the one call that every member makes and must be allowed.
func (c caller) noteDescribe(err error) {
	m := c.member
	switch {
	case errors.Is(err, context.Canceled), errors.Is(err, errBudgetSpent), errors.Is(err, errStopped):
	case errors.Is(err, ErrDenied):
		c.client.accepted = false
		c.shareDenial(err)
		m.stand(err, false)
	case errors.Is(err, loop.ErrUnreachable):
		m.stand(err, false)
	case errors.Is(err, loop.ErrBusy):
		if !m.answered {
			m.stand(nil, false)
		}
	default:
		c.client.accepted, m.missed, m.nudged = true, false, false
		m.stand(nil, false)
		c.shareRecovery()
	}
}

func (m *Member) stand(failure error, borrowed bool) {
	if !m.answered || errorText(failure) != errorText(m.failure) {
		m.fleet.healthChanged(m)
	}
	m.answered, m.failure, m.borrowed = true, failure, borrowed
	if failure != nil {
		m.space.failing[m] = struct{}{}
	} else {
		delete(m.space.failing, m)
	}
}

// shareDenial spares a revoked key from looking good until every member at rest has tried it.
func (c caller) shareDenial(err error) {
	for _, other := range c.space.members {
		if other.client == c.client && other.failure == nil {
			other.stand(err, true)
		}
	}
}

// shareRecovery covers the outages that leave the connection open, as behind a load balancer.
func (c caller) shareRecovery() {
	for other := range c.space.failing {
		switch {
		case other.client != c.client:
		case other.borrowed:
			other.stand(nil, false)
		case !other.nudged:
			other.nudged = true
			other.hint()
		}
	}
}
