package release

import (
	"context"
	"crypto/sha256"
	"crypto/tls"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
	"github.com/shiftwork-operator/shiftwork/test/harness"
)

// pluginImage is the file system of every plugin's image: the example plugins, at its root.
func pluginImage() string { return harness.InRepo("bin/plugins") }

// Checksum is that of an example plugin.
func Checksum(plugin string) string {
	GinkgoHelper()
	return fmt.Sprintf("%x", sha256.Sum256(harness.Must(os.ReadFile(filepath.Join(pluginImage(), plugin)))))
}

// Replica is the operator, run as one of the chart's Pods.
type Replica struct {
	*localcluster.Process
	// Addresses has the loopback address of each container port, by name.
	Addresses map[string]string

	release *Release
	pod     corev1.PodSpec
	// root stands for the container's root folder.
	root string
}

// Run starts a Pod of the named Deployment, with its ServiceAccount, arguments,
// environment and volumes, and waits until it is ready. Only paths and ports are changed.
func (r *Release) Run(deployment string) *Replica {
	GinkgoHelper()
	ctx := context.Background()
	pod := harness.Must(harness.Must(r.Clientset()).AppsV1().Deployments(r.Namespace).Get(ctx, deployment, metav1.GetOptions{})).Spec.Template.Spec
	p := &Replica{release: r, pod: pod, root: GinkgoT().TempDir(), Addresses: map[string]string{}}
	p.SyncVolumes()
	for _, init := range pod.InitContainers {
		Expect(init.Command).To(HaveLen(3))
		Expect(exec.Command(init.Command[0], pluginImage()+init.Command[1], p.root+init.Command[2]).CombinedOutput()).To(BeEmpty())
	}
	container := pod.Containers[0]
	ports := map[string]string{}
	for _, port := range container.Ports {
		p.Addresses[port.Name] = fmt.Sprintf("127.0.0.1:%d", harness.Must(localcluster.FreePort()))
		ports[fmt.Sprintf(":%d", port.ContainerPort)] = p.Addresses[port.Name]
	}
	options := localcluster.OperatorOptions{Kubeconfig: harness.Must(r.ServiceAccountKubeconfig(ctx, r.Namespace, pod.ServiceAccountName))}
	for _, arg := range container.Args {
		if flag, value, _ := strings.Cut(arg, "="); strings.HasPrefix(value, ":") {
			Expect(ports).To(HaveKey(value), "the Pod has no port for %s", arg)
			arg = flag + "=" + ports[value]
		}
		options.Args = append(options.Args, strings.Replace(arg, "=/", "="+p.root+"/", 1))
	}
	for _, variable := range container.Env {
		if variable.ValueFrom != nil {
			Expect(variable.ValueFrom.FieldRef).To(HaveField("FieldPath", "metadata.namespace"))
			variable.Value = r.Namespace
		}
		options.Env = append(options.Env, variable.Name+"="+variable.Value)
	}
	p.Process = harness.Must(r.StartOperator(options))
	DeferCleanup(func() {
		p.Kill()
		if CurrentSpecReport().Failed() {
			fmt.Fprintln(GinkgoWriter, p.Log())
		}
	})
	Eventually(func() error {
		select {
		case <-p.Exited():
			return StopTrying("the operator ended: " + p.Log())
		default:
			return p.Probe()
		}
	}).Should(Succeed())
	return p
}

// SyncVolumes brings the mounted ConfigMaps and Secrets up to date, as the kubelet does.
func (p *Replica) SyncVolumes() {
	GinkgoHelper()
	ctx, core := context.Background(), harness.Must(p.release.Clientset()).CoreV1()
	volumes := map[string]corev1.Volume{}
	for _, volume := range p.pod.Volumes {
		volumes[volume.Name] = volume
	}
	for _, mount := range p.pod.Containers[0].VolumeMounts {
		dir, files := p.root+mount.MountPath, map[string][]byte{}
		Expect(os.MkdirAll(dir, 0o700)).To(Succeed())
		switch volume := volumes[mount.Name]; {
		case volume.ConfigMap != nil:
			for name, text := range harness.Must(core.ConfigMaps(p.release.Namespace).Get(ctx, volume.ConfigMap.Name, metav1.GetOptions{})).Data {
				files[name] = []byte(strings.ReplaceAll(text, "path: /", "path: "+p.root+"/"))
			}
		case volume.Secret != nil:
			files = harness.Must(core.Secrets(p.release.Namespace).Get(ctx, volume.Secret.SecretName, metav1.GetOptions{})).Data
		case volume.Image != nil:
			Expect(os.Remove(dir)).To(Succeed())
			Expect(os.Symlink(pluginImage(), dir)).To(Succeed())
		}
		for name, data := range files {
			Expect(os.WriteFile(filepath.Join(dir, ".next"), data, 0o600)).To(Succeed())
			Expect(os.Rename(filepath.Join(dir, ".next"), filepath.Join(dir, name))).To(Succeed())
		}
	}
}

// Probe runs the Pod's liveness and readiness probes.
func (p *Replica) Probe() error {
	container := p.pod.Containers[0]
	for _, probe := range []*corev1.Probe{container.LivenessProbe, container.ReadinessProbe} {
		if _, err := Fetch("http://"+p.Addresses[probe.HTTPGet.Port.StrVal]+probe.HTTPGet.Path, ""); err != nil {
			return err
		}
	}
	return nil
}

// Fetch gets a URL, with a bearer token if there is one. It takes any certificate, as a scraper of a self-signed one must.
func Fetch(url, token string) (string, error) {
	request, err := http.NewRequest(http.MethodGet, url, nil)
	if err != nil {
		return "", err
	}
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	transport := &http.Transport{DisableKeepAlives: true, TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}
	response, err := (&http.Client{Transport: transport, Timeout: 30 * time.Second}).Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		return "", fmt.Errorf("%s: %s", response.Status, body)
	}
	return string(body), err
}
