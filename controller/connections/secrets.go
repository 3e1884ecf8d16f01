package connections

import (
	"context"
	"fmt"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/shiftwork-operator/shiftwork/controller/temporal"
)

const (
	// sweepEvery is how long a value outlives its last use, at least.
	sweepEvery  = 30 * time.Second
	readTimeout = 10 * time.Second
)

// Secrets reads Secrets without caching the cluster's. It watches their metadata,
// and fetches one that is asked for only when its resourceVersion has moved.
type Secrets struct {
	metadata, live client.Reader

	mu      sync.Mutex
	entries map[types.NamespacedName]*secretEntry
	// inUse, set by Setup, says which values to keep although no one has asked for them lately.
	inUse func(types.NamespacedName) bool
}

var _ temporal.Secrets = (*Secrets)(nil)

type secretEntry struct {
	// asked is guarded by Secrets.mu.
	asked bool

	// mu lets one fetch serve all who wait.
	mu sync.Mutex
	// watched is the version that the watch showed at the fetch. The answer may be newer.
	watched string
	secret  *corev1.Secret
	err     error
}

// NewSecrets starts the watch with the manager. Give its cache TrimSecret for Secrets.
func NewSecrets(mgr manager.Manager) (*Secrets, error) {
	s := &Secrets{metadata: mgr.GetCache(), live: mgr.GetAPIReader(), entries: map[types.NamespacedName]*secretEntry{}}
	if _, err := mgr.GetCache().GetInformer(context.Background(), secretMetadata()); err != nil {
		return nil, fmt.Errorf("watch Secrets: %w", err)
	}
	err := mgr.Add(manager.RunnableFunc(func(ctx context.Context) error {
		wait.UntilWithContext(ctx, func(context.Context) { s.sweep() }, sweepEvery)
		return nil
	}))
	if err != nil {
		return nil, fmt.Errorf("watch Secrets: %w", err)
	}
	return s, nil
}

// TrimSecret is a cache transform that keeps only what identifies a Secret.
// Annotations go too, since "kubectl apply" copies the values into one.
func TrimSecret(object any) (any, error) {
	switch secret := object.(type) {
	case *metav1.PartialObjectMetadata:
		return &metav1.PartialObjectMetadata{TypeMeta: secret.TypeMeta, ObjectMeta: identity(secret)}, nil
	case *corev1.Secret:
		return &corev1.Secret{TypeMeta: secret.TypeMeta, ObjectMeta: identity(secret)}, nil
	}
	return object, nil
}

func identity(o metav1.Object) metav1.ObjectMeta {
	return metav1.ObjectMeta{Name: o.GetName(), Namespace: o.GetNamespace(), UID: o.GetUID(), ResourceVersion: o.GetResourceVersion()}
}

// Get returns a Secret, which the caller must not modify. It makes no request for
// one that is unchanged, or that the watch does not show.
func (s *Secrets) Get(ctx context.Context, namespace, name string) (*corev1.Secret, error) {
	key := types.NamespacedName{Namespace: namespace, Name: name}
	version, err := s.version(ctx, key)
	if err != nil {
		if apierrors.IsNotFound(err) {
			s.forget(key)
		}
		return nil, err
	}

	entry := s.entry(key)
	entry.mu.Lock()
	defer entry.mu.Unlock()
	if entry.watched == version || (entry.secret != nil && entry.secret.ResourceVersion == version) {
		return entry.secret, entry.err
	}
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	var secret corev1.Secret
	switch err := s.live.Get(ctx, key, &secret); {
	case apierrors.IsNotFound(err):
		entry.watched, entry.secret, entry.err = version, nil, err
	case err != nil:
		return nil, err
	default:
		entry.watched, entry.secret, entry.err = version, &corev1.Secret{ObjectMeta: identity(&secret), Type: secret.Type, Data: secret.Data}, nil
	}
	return entry.secret, entry.err
}

// version is the resourceVersion that the watch shows.
func (s *Secrets) version(ctx context.Context, key types.NamespacedName) (string, error) {
	watched := secretMetadata()
	err := s.metadata.Get(ctx, key, watched)
	return watched.ResourceVersion, err
}

func (s *Secrets) entry(key types.NamespacedName) *secretEntry {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.entries[key] == nil {
		s.entries[key] = &secretEntry{}
	}
	s.entries[key].asked = true
	return s.entries[key]
}

func (s *Secrets) forget(key types.NamespacedName) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.entries, key)
}

func (s *Secrets) keepWhile(inUse func(types.NamespacedName) bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.inUse = inUse
}

// sweep drops the values that no one has asked for since the last sweep, and no one uses.
func (s *Secrets) sweep() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for key, entry := range s.entries {
		if !entry.asked && (s.inUse == nil || !s.inUse(key)) {
			delete(s.entries, key)
		}
		entry.asked = false
	}
}

func secretMetadata() *metav1.PartialObjectMetadata {
	return &metav1.PartialObjectMetadata{APIVersion: "v1", Kind: "Secret"}
}
