package v1alpha1_test

import (
	"testing"

	jsonpatch "github.com/evanphx/json-patch/v5"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

func TestAPI(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "API")
}

const (
	pod      = `{spec: {containers: [{name: worker, image: "orders:v1"}]}}`
	baseSpec = `{workerOptions: {connectionRef: {name: a}, temporalNamespace: prod}, rollout: {strategy: AllAtOnce}, template: ` + pod + `}`
)

// specWith is baseSpec with a merge patch, in YAML, over it.
func specWith(patch string) *v1alpha1.WorkerDeploymentSpec {
	GinkgoHelper()
	base, err := yaml.YAMLToJSON([]byte(baseSpec))
	Expect(err).NotTo(HaveOccurred())
	over, err := yaml.YAMLToJSON([]byte("{" + patch + "}"))
	Expect(err).NotTo(HaveOccurred())
	merged, err := jsonpatch.MergePatch(base, over)
	Expect(err).NotTo(HaveOccurred())
	spec := &v1alpha1.WorkerDeploymentSpec{}
	Expect(spec.UnmarshalJSON(merged)).To(Succeed())
	return spec
}
