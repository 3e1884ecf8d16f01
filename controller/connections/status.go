package connections

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/loop"
	"github.com/shiftwork-operator/shiftwork/controller/temporal"
)

// joinGrace is how long users get to join the Fleet, as after a restart, before a probe speaks for them.
const joinGrace = 30 * time.Second

// verdict is one shard's view of a connection.
type verdict struct {
	ready           metav1.ConditionStatus
	reason, message string
	// expiresAt is in Unix seconds, or 0.
	expiresAt int64
	// witnessed says that calls succeed, which outweighs whatever another shard sees.
	witnessed bool
}

// judge returns nil while there is nothing to say yet, and when to look again, or 0.
func (r *reconciler) judge(ctx context.Context, c connection, m *memory, users []types.NamespacedName) (v *verdict, again time.Duration) {
	health, joined := r.usersHealth(c, users)
	if joined || len(users) == 0 {
		m.unjoinedSince = time.Time{}
	} else if m.unjoinedSince.IsZero() {
		m.unjoinedSince = time.Now()
	}

	namespace := c.GetNamespace()
	switch {
	case joined:
		m.probe = nil
	case len(users) > 0 && time.Since(m.unjoinedSince) < joinGrace:
		return nil, joinGrace - time.Since(m.unjoinedSince)
	case len(users) > 0:
		health = r.probed(ctx, c, m, users[0].Namespace)
	case namespace == "" && len(c.spec.SecretNames()) > 0:
		return &verdict{ready: metav1.ConditionUnknown, reason: v1alpha1.ReasonNotInUse,
			message: "No WorkerDeployment uses it. Its Secrets are read in the namespace of each one that does."}, 0
	default:
		health = r.probed(ctx, c, m, namespace)
	}
	if !health.Known {
		return nil, 0
	}
	v = verdictOf(health, c.spec.HostPort, len(users) > 0)
	v.witnessed = joined && health.Err == nil
	if left := time.Until(health.CertificateExpiresAt); left > 0 {
		again = left + time.Second
	}
	if errors.Is(health.Err, temporal.ErrClientCreation) && !joined {
		m.probe, again = nil, joinGrace
	}
	return v, again
}

// usersHealth is good if any user's is: one tenant's bad Secret is that WorkerDeployment's problem.
func (r *reconciler) usersHealth(c connection, users []types.NamespacedName) (best temporal.Health, joined bool) {
	var expiresAt time.Time
	undecided := false
	for _, user := range users {
		health, ok := r.Fleet.Health(user, c.spec)
		joined, undecided = joined || ok, undecided || (ok && !health.Known)
		if at := health.CertificateExpiresAt; !at.IsZero() && (expiresAt.IsZero() || at.Before(expiresAt)) {
			expiresAt = at
		}
		if health.Known && (!best.Known || (best.Err != nil && health.Err == nil)) {
			best = health
		}
	}
	best.CertificateExpiresAt = expiresAt
	// In a ClusterConnection, a user yet to be heard may have other Secrets, and work.
	best.Known = best.Known && (best.Err == nil || !undecided || c.GetNamespace() != "")
	return best, joined
}

func verdictOf(health temporal.Health, hostPort string, used bool) *verdict {
	v := &verdict{ready: metav1.ConditionFalse}
	switch err := health.Err; {
	case err == nil && used:
		v.ready, v.reason, v.message = metav1.ConditionTrue, v1alpha1.ReasonConnected, hostPort+" answers."
	case err == nil:
		v.ready, v.reason, v.message = metav1.ConditionTrue, v1alpha1.ReasonNotInUse, hostPort+" accepts connections. No WorkerDeployment uses it, so no call has been tried."
	case errors.Is(err, temporal.ErrSecretInvalid), errors.Is(err, temporal.ErrDenied):
		v.reason = v1alpha1.ReasonAuthSecretInvalid
	case errors.Is(err, loop.ErrUnreachable):
		v.reason = v1alpha1.ReasonUnreachable
	default:
		v.reason = v1alpha1.ReasonTemporalClientCreationFailed
	}
	if health.Err != nil {
		v.message = fmt.Sprintf("%s: %s.", hostPort, health.Err)
	}
	if v.reason == v1alpha1.ReasonUnreachable && !used {
		v.message += " It is tried again when it is edited or used."
	}
	v.message = strings.Join(append([]string{v.message}, health.Warnings...), " ")
	if !health.CertificateExpiresAt.IsZero() {
		v.expiresAt = health.CertificateExpiresAt.Unix()
	}
	return v
}

// report writes a verdict when it is news. Shards that disagree therefore take no turns: each
// speaks once, and only one whose calls succeed corrects another, which then stays silent.
func (r *reconciler) report(ctx context.Context, c connection, m *memory, v verdict) error {
	stored := meta.FindStatusCondition(c.status.Conditions, v1alpha1.ConditionReady)
	news := m.reported == nil || *m.reported != v || stored == nil || c.status.ObservedGeneration != c.GetGeneration() ||
		(v.witnessed && stored.Reason != v1alpha1.ReasonConnected)
	status := v.applyTo(c.status, c.GetGeneration())
	if !news || equality.Semantic.DeepEqual(status, c.status) {
		m.reported = &v
		return nil
	}
	written, err := m.write(c, func(patch client.Patch) error {
		*c.status = *status
		return r.client.Status().Patch(ctx, c.Object, patch)
	})
	if written {
		m.reported = &v
	}
	return err
}

func (v verdict) applyTo(old *v1alpha1.ConnectionStatus, generation int64) *v1alpha1.ConnectionStatus {
	status := old.DeepCopy()
	status.ObservedGeneration, status.CertificateExpiresAt = generation, nil
	if v.expiresAt != 0 {
		status.CertificateExpiresAt = new(metav1.Unix(v.expiresAt, 0))
	}
	meta.SetStatusCondition(&status.Conditions, metav1.Condition{
		Type:               v1alpha1.ConditionReady,
		Status:             v.ready,
		Reason:             v.reason,
		Message:            v.message,
		ObservedGeneration: generation,
	})
	return status
}
