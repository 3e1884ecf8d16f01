// Package crd_test checks the CRDs, the samples and rendered manifests on a real API server with no webhook.
package crd_test

import (
	"context"
	"encoding/json"
	"os"
	"strings"
	"testing"

	jsonpatch "github.com/evanphx/json-patch/v5"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/yaml"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
)

const (
	crdDir     = "../../config/crd/bases"
	samplesDir = "../../config/samples"
)

var (
	cluster *localcluster.Cluster
	objects dynamic.Interface
)

func TestCRDs(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "CRDs")
}

var _ = BeforeSuite(func(ctx context.Context) {
	cluster = startAPIServer(ctx, crdDir)
	config, err := cluster.RESTConfig()
	Expect(err).NotTo(HaveOccurred())
	objects = dynamic.NewForConfigOrDie(config)
})

// startAPIServer installs the CRDs with plain "kubectl apply".
func startAPIServer(ctx context.Context, crds ...string) *localcluster.Cluster {
	GinkgoHelper()
	started, err := localcluster.StartAPIServer(ctx, localcluster.Options{})
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(started.Stop)
	Expect(started.InstallCRDs(crds...)).To(Succeed())
	return started
}

func readFile(path string) string {
	GinkgoHelper()
	text, err := os.ReadFile(path)
	Expect(err).NotTo(HaveOccurred())
	return string(text)
}

func toJSON(text string) []byte {
	GinkgoHelper()
	data, err := yaml.YAMLToJSON([]byte(text))
	Expect(err).NotTo(HaveOccurred())
	return data
}

// patched is a manifest with a merge patch over it, both in YAML.
func patched(manifest, patch string) *unstructured.Unstructured {
	GinkgoHelper()
	data, err := jsonpatch.MergePatch(toJSON(manifest), toJSON(patch))
	Expect(err).NotTo(HaveOccurred())
	object := &unstructured.Unstructured{}
	Expect(json.Unmarshal(data, object)).To(Succeed())
	return object
}

func resourceOf(object *unstructured.Unstructured) dynamic.ResourceInterface {
	resource := objects.Resource(v1alpha1.GroupVersion.WithResource(strings.ToLower(object.GetKind()) + "s"))
	if object.GetKind() == v1alpha1.KindClusterConnection {
		return resource
	}
	return resource.Namespace(metav1.NamespaceDefault)
}

// tryCreate asks the API server to check an object, and stores nothing.
func tryCreate(ctx context.Context, object *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	return resourceOf(object).Create(ctx, object, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}, FieldValidation: metav1.FieldValidationStrict})
}
