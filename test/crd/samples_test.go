package crd_test

import (
	"context"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

var roles = []v1alpha1.Role{v1alpha1.RoleRamping, v1alpha1.RoleCurrent, v1alpha1.RoleDraining}

func sample(name string) string {
	return readFile(samplesDir + "/templates/" + name + ".yaml")
}

// expectRenderAccepted renders a template for the sample worker in each role,
// and has the API server check every manifest strictly.
func expectRenderAccepted(ctx context.Context, manifest, kind string) {
	GinkgoHelper()
	var wd v1alpha1.WorkerDeployment
	Expect(yaml.UnmarshalStrict([]byte(readFile(samplesDir+"/basic/workerdeployment.yaml")), &wd)).To(Succeed())
	var wrt v1alpha1.WorkerResourceTemplate
	Expect(yaml.UnmarshalStrict([]byte(manifest), &wrt)).To(Succeed())
	Expect(wrt.Spec.WorkerDeploymentName()).To(Equal(wd.Name))
	identity, err := wd.Spec.Identify()
	Expect(err).NotTo(HaveOccurred())

	var documents []string
	for _, role := range roles {
		out, err := new(transformers.Pipeline).Render(ctx, transformers.Input{
			Version: transformers.Version{
				Namespace: "default", Name: wd.Name, BuildID: identity.BuildID,
				TemporalNamespace: wd.Spec.WorkerOptions.TemporalNamespace, Role: role,
			},
			Groups: wd.Spec.Groups(), Templates: []*v1alpha1.WorkerResourceTemplate{&wrt},
		})
		Expect(err).NotTo(HaveOccurred())
		Expect(out.Refused).To(BeEmpty())
		text, err := transformers.Snapshot{Manifests: out.Manifests}.YAML()
		Expect(err).NotTo(HaveOccurred())
		documents = append(documents, text)
	}
	accepted, err := cluster.KubectlStdin(strings.Join(documents, "---\n"), "create", "--dry-run=server", "--validate=strict", "--output=name", "-f", "-")
	Expect(err).NotTo(HaveOccurred())
	Expect(strings.Count(accepted, "deployment.apps/")).To(Equal(len(roles)))
	Expect(strings.Count(accepted, kind)).To(Equal(len(roles)))
}

var _ = Describe("The samples", func() {
	It("all apply", func() {
		files, err := filepath.Glob(samplesDir + "/*/*.yaml")
		Expect(err).NotTo(HaveOccurred())
		applied, err := cluster.Kubectl("apply", "--recursive", "--validate=strict", "--output=name", "-f", samplesDir)
		Expect(err).NotTo(HaveOccurred())
		Expect(strings.Fields(applied)).To(And(HaveLen(len(files)), ContainElement("workerdeployment.temporal.io/helloworld")))
	})

	DescribeTable("render to manifests that the API server accepts",
		func(ctx context.Context, name, kind string) { expectRenderAccepted(ctx, sample(name), kind) },
		Entry("an HPA", "hpa", "horizontalpodautoscaler.autoscaling/"),
		Entry("a PodDisruptionBudget", "pdb", "poddisruptionbudget.policy/"),
	)
})
