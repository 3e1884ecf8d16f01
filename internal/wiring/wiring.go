// Package wiring lays a Connection over a Pod template.
//
// What it adds, and in which order, is part of every running version's Pods.
// Changing either would restart them when the operator is upgraded.
package wiring

import (
	"path"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

const (
	envAddress = "TEMPORAL_ADDRESS"
	envAPIKey  = "TEMPORAL_API_KEY"
	tlsVolume  = "temporal-tls"
	tlsDir     = "/etc/temporal/tls"
	caVolume   = "temporal-ca"
	caDir      = "/etc/temporal/ca"
)

type wires struct {
	env     []corev1.EnvVar
	mounts  []corev1.VolumeMount
	volumes []corev1.Volume
}

func wiresOf(c v1alpha1.ConnectionSpec) wires {
	var w wires
	w.set(envAddress, c.HostPort)
	if c.UsesTLS() {
		w.set("TEMPORAL_TLS", "true")
	}
	if c.MutualTLSSecretRef != nil {
		w.mount(tlsVolume, tlsDir, corev1.SecretVolumeSource{SecretName: c.MutualTLSSecretRef.Name})
		w.set("TEMPORAL_TLS_CLIENT_CERT_PATH", path.Join(tlsDir, corev1.TLSCertKey))
		w.set("TEMPORAL_TLS_CLIENT_KEY_PATH", path.Join(tlsDir, corev1.TLSPrivateKeyKey))
	}
	if c.APIKeySecretRef != nil {
		w.env = append(w.env, corev1.EnvVar{Name: envAPIKey, ValueFrom: &corev1.EnvVarSource{SecretKeyRef: c.APIKeySecretRef.DeepCopy()}})
	}
	if c.TLS != nil && c.TLS.ServerName != "" {
		w.set("TEMPORAL_TLS_SERVER_NAME", c.TLS.ServerName)
	}
	if c.TLS != nil && c.TLS.CACertSecretRef != nil {
		// Only the one key is mounted: a CA's Secret often holds its private key too.
		ca := c.TLS.CACertSecretRef
		w.mount(caVolume, caDir, corev1.SecretVolumeSource{SecretName: ca.Name, Items: []corev1.KeyToPath{{Key: ca.SecretKey(), Path: v1alpha1.CAKey}}})
		w.set("TEMPORAL_TLS_SERVER_CA_CERT_PATH", path.Join(caDir, v1alpha1.CAKey))
	}
	return w
}

func (w *wires) set(name, value string) {
	w.env = append(w.env, corev1.EnvVar{Name: name, Value: value})
}

func (w *wires) mount(name, dir string, source corev1.SecretVolumeSource) {
	w.mounts = append(w.mounts, corev1.VolumeMount{Name: name, MountPath: dir, ReadOnly: true})
	w.volumes = append(w.volumes, corev1.Volume{Name: name, Secret: &source})
}

// Lay gives the Pod's workers the connection's address and credentials. A
// variable, volume or mount that the template has already stands, but for the
// address: workers on another server than the operator's could never be routed to.
func Lay(pod *corev1.PodSpec, c v1alpha1.ConnectionSpec) {
	w := wiresOf(c)
	pod.Volumes = append(pod.Volumes, lacking(pod.Volumes, w.volumes, func(a, b corev1.Volume) bool { return a.Name == b.Name })...)
	for _, container := range workers(pod) {
		container.Env = slices.DeleteFunc(container.Env, func(e corev1.EnvVar) bool { return e.Name == envAddress })
		// Ours go first, so that the user's variables can refer to them.
		container.Env = append(lacking(container.Env, w.env, func(a, b corev1.EnvVar) bool { return a.Name == b.Name }), container.Env...)
		container.VolumeMounts = append(container.VolumeMounts,
			lacking(container.VolumeMounts, w.mounts, func(a, b corev1.VolumeMount) bool { return a.MountPath == b.MountPath })...)
	}
}

// Strip removes what the connection gave a Pod that was found running. An
// earlier variable of the same name goes too: temporal-worker-controller
// overrode it, and it would otherwise stand in place of the next connection's.
func Strip(pod *corev1.PodSpec, c v1alpha1.ConnectionSpec) {
	w := wiresOf(c)
	ours := func(name string) bool {
		return slices.ContainsFunc(w.volumes, func(v corev1.Volume) bool { return v.Name == name })
	}
	pod.Volumes = slices.DeleteFunc(pod.Volumes, func(v corev1.Volume) bool { return ours(v.Name) })
	for _, container := range workers(pod) {
		for _, e := range w.env {
			if hasVariable(container.Env, e) {
				container.Env = slices.DeleteFunc(container.Env, func(other corev1.EnvVar) bool { return other.Name == e.Name })
			}
		}
		container.VolumeMounts = slices.DeleteFunc(container.VolumeMounts, func(m corev1.VolumeMount) bool { return ours(m.Name) })
	}
}

// Uses reports whether a Pod that was found running has the connection's address and Secrets.
func Uses(pod *corev1.PodSpec, c v1alpha1.ConnectionSpec) bool {
	w, containers := wiresOf(c), workers(pod)
	if len(containers) == 0 {
		return false
	}
	for _, e := range w.env {
		if (e.Name == envAddress || e.Name == envAPIKey) && !hasVariable(containers[0].Env, e) {
			return false
		}
	}
	return c.MutualTLSSecretRef == nil || slices.ContainsFunc(pod.Volumes, func(v corev1.Volume) bool {
		return v.Name == tlsVolume && v.Secret != nil && v.Secret.SecretName == c.MutualTLSSecretRef.Name
	})
}

// workers are the containers that were told their Build ID. A sidecar that a
// plugin adds is not, and so gets no credentials.
func workers(pod *corev1.PodSpec) (containers []*corev1.Container) {
	for i := range pod.Containers {
		if slices.ContainsFunc(pod.Containers[i].Env, func(e corev1.EnvVar) bool { return e.Name == v1alpha1.EnvBuildID }) {
			containers = append(containers, &pod.Containers[i])
		}
	}
	return containers
}

func hasVariable(env []corev1.EnvVar, wanted corev1.EnvVar) bool {
	return slices.ContainsFunc(env, func(e corev1.EnvVar) bool { return equality.Semantic.DeepEqual(e, wanted) })
}

func lacking[T any](have, want []T, same func(a, b T) bool) []T {
	return slices.DeleteFunc(slices.Clone(want), func(w T) bool {
		return slices.ContainsFunc(have, func(h T) bool { return same(h, w) })
	})
}
