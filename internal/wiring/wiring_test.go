package wiring_test

import (
	"os"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/wiring"
)

func TestWiring(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Wiring")
}

type wired struct {
	Connection v1alpha1.ConnectionSpec `json:"connection"`
	Pod        *corev1.PodSpec         `json:"pod"`
}

func golden(name string) wired {
	GinkgoHelper()
	text, err := os.ReadFile("testdata/wired.yaml")
	Expect(err).NotTo(HaveOccurred())
	var all map[string]wired
	Expect(yaml.UnmarshalStrict(text, &all)).To(Succeed())
	Expect(all).To(HaveKey(name))
	return all[name]
}

func unwired(env ...corev1.EnvVar) *corev1.PodSpec {
	return &corev1.PodSpec{
		Containers: []corev1.Container{{
			Name:         "worker",
			Env:          append([]corev1.EnvVar{{Name: v1alpha1.EnvBuildID, Value: "v1"}}, env...),
			VolumeMounts: []corev1.VolumeMount{{Name: "scratch", MountPath: "/scratch"}},
		}},
		Volumes: []corev1.Volume{{Name: "scratch"}},
	}
}

var _ = DescribeTable("A connection is laid as it always was, once, and comes off again",
	func(name string) {
		want, pod := golden(name), unwired()
		for range 2 {
			wiring.Lay(pod, want.Connection)
			Expect(pod).To(Equal(want.Pod))
		}
		Expect(wiring.Uses(pod, want.Connection)).To(BeTrue())
		wiring.Strip(pod, want.Connection)
		Expect(pod).To(Equal(unwired()))
	},
	EntryDescription("%s"),
	Entry(nil, "plain"),
	Entry(nil, "TLS alone"),
	Entry(nil, "credentials for the operator alone"),
	Entry(nil, "API key"),
	Entry(nil, "mutual TLS"),
)

var _ = Describe("Lay", func() {
	It("gives nothing to a container that was not told its Build ID", func() {
		pod := unwired()
		pod.Containers = append(pod.Containers, corev1.Container{Name: "sidecar"})
		pod.InitContainers = []corev1.Container{{Name: "setup"}}
		wiring.Lay(pod, golden("mutual TLS").Connection)
		Expect(pod.Containers[1]).To(Equal(corev1.Container{Name: "sidecar"}))
		Expect(pod.InitContainers).To(Equal([]corev1.Container{{Name: "setup"}}))
	})

	It("leaves the template's own variable, volume and mount standing, but not its address", func() {
		own := corev1.EnvVar{Name: "TEMPORAL_TLS_CLIENT_KEY_PATH", Value: "/own.key"}
		pod := unwired(own, corev1.EnvVar{Name: "TEMPORAL_ADDRESS", Value: "localhost:7233"})
		pod.Volumes[0].Name = "temporal-tls"
		pod.Containers[0].VolumeMounts[0] = corev1.VolumeMount{Name: "temporal-tls", MountPath: "/etc/temporal/tls"}
		wiring.Lay(pod, golden("mutual TLS").Connection)
		Expect(pod.Containers[0].Env).To(ContainElements(own, HaveField("Value", "temporal:7233")))
		Expect(pod.Containers[0].Env).NotTo(ContainElement(HaveField("Value", BeElementOf("localhost:7233", "/etc/temporal/tls/tls.key"))))
		Expect(pod.Volumes).To(HaveExactElements(corev1.Volume{Name: "temporal-tls"}, HaveField("Name", "temporal-ca")))
		Expect(pod.Containers[0].VolumeMounts).To(HaveExactElements(HaveField("ReadOnly", false), HaveField("Name", "temporal-ca")))
	})
})

var _ = Describe("Strip", func() {
	It("leaves a variable that has the template's own value", func() {
		own := corev1.EnvVar{Name: "TEMPORAL_API_KEY", Value: "own"}
		pod, connection := unwired(own), golden("API key").Connection
		wiring.Lay(pod, connection)
		wiring.Strip(pod, connection)
		Expect(pod).To(Equal(unwired(own)))
	})

	It("removes a variable that the connection's overrode", func() {
		pod := unwired(corev1.EnvVar{Name: "TEMPORAL_ADDRESS", Value: "localhost:7233"}, corev1.EnvVar{Name: "TEMPORAL_ADDRESS", Value: "temporal:7233"})
		wiring.Strip(pod, golden("plain").Connection)
		Expect(pod).To(Equal(unwired()))
	})
})

var _ = DescribeTable("Uses tells a Pod from one with",
	func(name string, edit func(*v1alpha1.ConnectionSpec)) {
		running := golden(name)
		edit(&running.Connection)
		Expect(wiring.Uses(running.Pod, running.Connection)).To(BeFalse())
	},
	Entry("another address", "plain", func(c *v1alpha1.ConnectionSpec) { c.HostPort = "other:7233" }),
	Entry("another API key", "API key", func(c *v1alpha1.ConnectionSpec) { c.APIKeySecretRef.Key = "other" }),
	Entry("another certificate", "mutual TLS", func(c *v1alpha1.ConnectionSpec) { c.MutualTLSSecretRef.Name = "other" }),
	Entry("a certificate in place of a key", "API key", func(c *v1alpha1.ConnectionSpec) { c.Credentials = golden("mutual TLS").Connection.Credentials }),
)
