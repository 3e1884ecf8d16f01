package temporal

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
)

// Member is one WorkerDeployment's access to Temporal. It is safe for concurrent use.
type Member struct {
	fleet *Fleet
	key   types.NamespacedName
	// name is the deployment's in Temporal.
	name string
	// binding keeps an older reading of the Secrets from replacing a newer one.
	binding sync.Mutex
	// drainage guards opinions, which are by Build ID.
	drainage sync.Mutex
	opinions map[string]opinion

	// The rest is guarded by Fleet.mu. spec is replaced, never edited.
	spec  *v1alpha1.ConnectionSpec
	space *space
	// client is nil while unbound says why.
	client  *client
	unbound error
	// last is what its Secrets last held. It is used without them only while leaving.
	last    *profile
	leaving bool
	standing
	hints
}

var _ loop.Temporal = (*Member)(nil)

func newMember(f *Fleet, key types.NamespacedName) *Member {
	return &Member{fleet: f, key: key, name: v1alpha1.TemporalName(key.Namespace, key.Name)}
}

// Warnings lists what is amiss with the credentials, though not enough to refuse them.
func (m *Member) Warnings() []string {
	m.fleet.mu.Lock()
	defer m.fleet.unlock()
	if m.client == nil {
		return nil
	}
	return m.client.access.warnings(time.Now())
}

// bind gives the member the client for its Secrets as they are now.
func (m *Member) bind(ctx context.Context) error {
	f := m.fleet
	m.binding.Lock()
	defer m.binding.Unlock()
	f.mu.Lock()
	spec := m.spec
	f.unlock()

	wanted, err := readProfile(ctx, f.options.Secrets, m.key.Namespace, spec)

	f.mu.Lock()
	defer f.unlock()
	if err == nil && (m.last == nil || *m.last != wanted) {
		m.last = new(wanted)
	} else if errors.Is(err, ErrSecretInvalid) && m.leaving && m.last != nil {
		wanted, err = *m.last, nil
	}
	var c *client
	switch {
	case f.life.Err() != nil:
		return fmt.Errorf("%w: %w", ErrClientCreation, errStopped)
	case m.space == nil:
		return fmt.Errorf("%w: %w", ErrClientCreation, errLeft)
	case m.client != nil && (m.client.profile == wanted || errors.Is(err, errSecretUnread)):
		return nil
	case err == nil:
		c, err = f.clientFor(wanted)
	}
	m.use(c, err)
	return err
}

// use replaces the member's client.
func (m *Member) use(c *client, unbound error) {
	f, old := m.fleet, m.client
	if c == old && errorText(unbound) == errorText(m.unbound) {
		return
	}
	failing := m.failure != nil || m.missed || m.unbound != nil
	m.client, m.unbound, m.standing = c, unbound, standing{}
	if m.space != nil {
		delete(m.space.failing, m)
	}
	if c != nil {
		c.users++
		// One member's Describe tries new credentials for all who share them.
		if failing || (old != nil && c.users == 1) {
			m.hint()
		}
	}
	if old != nil {
		f.release(old)
	}
	f.healthChanged(m)
}

func (f *Fleet) clientFor(p profile) (*client, error) {
	if c := f.clients[p]; c != nil {
		return c, nil
	}
	c, err := newClient(p)
	if err != nil {
		return nil, err
	}
	c.stop = f.spawn(func(ctx context.Context) { c.run(ctx, func() { f.reachChanged(c) }) })
	f.clients[p] = c
	f.metrics.clients.Inc()
	return c, nil
}

// release drops one use of a client, by a member or by a call.
func (f *Fleet) release(c *client) {
	if c.users--; c.users == 0 {
		delete(f.clients, c.profile)
		c.stop()
		f.metrics.clients.Dec()
	}
}

func errorText(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}
