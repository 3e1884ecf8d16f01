package connections

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/shiftwork-operator/shiftwork/controller/temporal"
)

// probe is one try of a connection that no one's calls speak for.
type probe struct {
	// input identifies the spec and the Secrets that were tried.
	input  string
	began  time.Time
	result atomic.Pointer[temporal.Health]
}

// probed returns the result for the connection as it is, which is not Known until the probe ends.
// The probe runs in the background, so that an unreachable server holds up no other connection.
func (r *reconciler) probed(ctx context.Context, c connection, m *memory, namespace string) temporal.Health {
	input := fmt.Sprint(c.GetGeneration(), " ", namespace)
	for _, name := range c.spec.SecretNames() {
		// A Secret that cannot be found has no version, and the probe says why.
		version, _ := r.Secrets.version(ctx, types.NamespacedName{Namespace: namespace, Name: name})
		input += " " + version
	}
	if m.probe != nil && m.probe.input == input && !m.probe.outlived() {
		if health := m.probe.result.Load(); health != nil {
			return *health
		}
		return temporal.Health{}
	}

	p, spec, request := &probe{input: input, began: time.Now()}, c.spec.DeepCopy(), reconcile.Request{NamespacedName: client.ObjectKeyFromObject(c)}
	m.probe = p
	go func() {
		p.result.Store(new(r.Fleet.Probe(r.life, namespace, spec)))
		r.queue.Add(request)
	}()
	return temporal.Health{}
}

// outlived reports whether a certificate has expired since the probe.
func (p *probe) outlived() bool {
	health := p.result.Load()
	return health != nil && health.CertificateExpiresAt.After(p.began) && health.CertificateExpiresAt.Before(time.Now())
}
