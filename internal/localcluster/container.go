package localcluster

import (
	"context"
	"fmt"
	"maps"
	"path"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/utils/ptr"
)

// container is what a program inside one would see. Only literal values and
// Secrets are resolved, once, when the Pod starts.
type container struct {
	env       map[string]string
	files     map[string][]byte
	behaviour behaviour
}

func resolveContainers(ctx context.Context, secrets corev1client.SecretInterface, pod *corev1.Pod) ([]container, error) {
	reader := secretReader{secrets}
	volumes := map[string]map[string][]byte{}
	for _, volume := range pod.Spec.Volumes {
		files, err := reader.volumeFiles(ctx, volume)
		if err != nil {
			return nil, fmt.Errorf("volume %s: %w", volume.Name, err)
		}
		volumes[volume.Name] = files
	}
	var containers []container
	for _, spec := range pod.Spec.Containers {
		env, err := reader.environment(ctx, spec.Env)
		if err != nil {
			return nil, err
		}
		b, err := parseBehaviour(env)
		if err != nil {
			return nil, err
		}
		containers = append(containers, container{env: env, files: mountFiles(spec.VolumeMounts, volumes), behaviour: b})
	}
	return containers, nil
}

func mountFiles(mounts []corev1.VolumeMount, volumes map[string]map[string][]byte) map[string][]byte {
	files := map[string][]byte{}
	for _, mount := range mounts {
		for name, content := range volumes[mount.Name] {
			switch mount.SubPath {
			case "":
				files[path.Join(mount.MountPath, name)] = content
			case name:
				files[path.Clean(mount.MountPath)] = content
			}
		}
	}
	return files
}

type secretReader struct {
	secrets corev1client.SecretInterface
}

func (r secretReader) environment(ctx context.Context, variables []corev1.EnvVar) (map[string]string, error) {
	env := map[string]string{}
	for _, variable := range variables {
		env[variable.Name] = variable.Value
		if variable.ValueFrom == nil || variable.ValueFrom.SecretKeyRef == nil {
			continue
		}
		ref := variable.ValueFrom.SecretKeyRef
		values, err := r.read(ctx, ref.Name, []corev1.KeyToPath{{Key: ref.Key, Path: ref.Key}}, ref.Optional)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", variable.Name, err)
		}
		env[variable.Name] = string(values[ref.Key])
	}
	return env, nil
}

func (r secretReader) volumeFiles(ctx context.Context, volume corev1.Volume) (map[string][]byte, error) {
	if secret := volume.Secret; secret != nil {
		return r.read(ctx, secret.SecretName, secret.Items, secret.Optional)
	}
	files := map[string][]byte{}
	for _, source := range ptr.Deref(volume.Projected, corev1.ProjectedVolumeSource{}).Sources {
		if secret := source.Secret; secret != nil {
			projected, err := r.read(ctx, secret.Name, secret.Items, secret.Optional)
			if err != nil {
				return nil, err
			}
			maps.Copy(files, projected)
		}
	}
	return files, nil
}

// read returns the chosen keys under their paths, or every key if none is chosen.
func (r secretReader) read(ctx context.Context, name string, items []corev1.KeyToPath, optional *bool) (map[string][]byte, error) {
	required := !ptr.Deref(optional, false)
	secret, err := r.secrets.Get(ctx, name, metav1.GetOptions{})
	switch {
	case apierrors.IsNotFound(err) && !required:
		return nil, nil
	case err != nil:
		return nil, err
	case len(items) == 0:
		return secret.Data, nil
	}
	files := map[string][]byte{}
	for _, item := range items {
		if content, found := secret.Data[item.Key]; found {
			files[item.Path] = content
		} else if required {
			return nil, fmt.Errorf("secret %q has no key %q", name, item.Key)
		}
	}
	return files, nil
}
