// Package temporal is the operator's way to Temporal. A Fleet shares clients, a
// budget of calls and one watch for change among WorkerDeployments, and gives
// each a Member, which implements loop.Temporal.
package temporal

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/go-logr/logr"
	"github.com/prometheus/client_golang/prometheus"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/types"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
)

// Secrets reads Secrets. Get comes before every call to Temporal, so it should
// answer from memory. What it returns is never modified.
type Secrets interface {
	Get(ctx context.Context, namespace, name string) (*corev1.Secret, error)
}

// Options configure a Fleet.
type Options struct {
	// Identity is the operator's ManagerIdentity.
	Identity string
	// Budget takes what it leaves at zero from DefaultBudget.
	Budget  Budget
	Secrets Secrets
	// Wake, if set, is called when a member has turned Stale, or should Join again. It must not block.
	Wake func(key types.NamespacedName)
	// Metrics may be nil.
	Metrics prometheus.Registerer
	Log     logr.Logger
}

// Fleet holds every WorkerDeployment's access to Temporal.
type Fleet struct {
	options Options
	metrics *metrics
	life    context.Context
	end     context.CancelFunc
	running sync.WaitGroup

	// mu also guards the bookkeeping of every Member, client and space. It is
	// never held across I/O, and is released by unlock.
	mu        sync.Mutex
	members   map[types.NamespacedName]*Member
	clients   map[profile]*client
	spaces    map[spaceKey]*space
	observers []func(types.NamespacedName)
	// notices are the callbacks that wait for mu to be released.
	notices []func()
}

var (
	errStopped = errors.New("the operator is stopping")
	errLeft    = errors.New("the WorkerDeployment no longer has a client")
)

// NewFleet returns a Fleet that can be joined at once. Start must be called to end it.
func NewFleet(options Options) *Fleet {
	life, end := context.WithCancel(context.Background())
	return &Fleet{
		options: options,
		metrics: newMetrics(options.Metrics),
		life:    life,
		end:     end,
		members: map[types.NamespacedName]*Member{},
		clients: map[profile]*client{},
		spaces:  map[spaceKey]*space{},
	}
}

// Start blocks until the context ends, and then closes every client.
func (f *Fleet) Start(ctx context.Context) error {
	<-ctx.Done()
	f.mu.Lock()
	f.end()
	f.unlock()
	f.running.Wait()
	return nil
}

// Join returns the WorkerDeployment's Member, the same one until it leaves. It
// makes no call to Temporal. An error matches ErrSecretInvalid or ErrClientCreation.
func (f *Fleet) Join(ctx context.Context, key types.NamespacedName, spec v1alpha1.ConnectionSpec, temporalNamespace string) (*Member, error) {
	f.mu.Lock()
	m := f.members[key]
	if m == nil {
		m = newMember(f, key)
		f.members[key] = m
	}
	if m.spec == nil || !equality.Semantic.DeepEqual(m.spec, &spec) {
		m.spec, m.last = spec.DeepCopy(), nil
		f.healthChanged(m)
	}
	m.leaving = loop.IsLeaving(ctx)
	f.place(m, spaceKey{hostPort: spec.HostPort, namespace: temporalNamespace})
	f.unlock()

	if err := m.bind(ctx); err != nil {
		return nil, err
	}
	return m, nil
}

// Leave forgets a WorkerDeployment, whether or not its Join succeeded. A client closes with its last user.
func (f *Fleet) Leave(key types.NamespacedName) {
	f.mu.Lock()
	defer f.unlock()
	if m := f.members[key]; m != nil {
		delete(f.members, key)
		m.use(nil, errLeft)
		f.displace(m)
		f.healthChanged(m)
	}
}

// SecretChanged wakes the WorkerDeployments that refer to a Secret, those whose Join failed included.
func (f *Fleet) SecretChanged(secret types.NamespacedName) {
	f.mu.Lock()
	defer f.unlock()
	for _, m := range f.members {
		if m.refersTo(secret) {
			f.wake(m)
		}
	}
}

// UsesSecret reports whether any WorkerDeployment refers to the Secret.
func (f *Fleet) UsesSecret(secret types.NamespacedName) bool {
	f.mu.Lock()
	defer f.unlock()
	for _, m := range f.members {
		if m.refersTo(secret) {
			return true
		}
	}
	return false
}

func (m *Member) refersTo(secret types.NamespacedName) bool {
	return m.key.Namespace == secret.Namespace && slices.Contains(m.spec.SecretNames(), secret.Name)
}

func (f *Fleet) unlock() {
	notices := f.notices
	f.notices = nil
	f.mu.Unlock()
	for _, notice := range notices {
		notice()
	}
}

func (f *Fleet) wake(m *Member) {
	if f.options.Wake != nil {
		f.notices = append(f.notices, func() { f.options.Wake(m.key) })
	}
}

// spawn runs a goroutine that ends with the Fleet, or sooner by the function returned.
func (f *Fleet) spawn(run func(context.Context)) context.CancelFunc {
	ctx, stop := context.WithCancel(f.life)
	if ctx.Err() == nil {
		f.running.Go(func() { run(ctx) })
	}
	return stop
}
