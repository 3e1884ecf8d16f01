package crd_test

import (
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	apiextensionsv1 "k8s.io/apiextensions-api/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"
)

// fieldsIn maps each field path of a CRD's spec and status to its schema.
func fieldsIn(path string) map[string]apiextensionsv1.JSONSchemaProps {
	GinkgoHelper()
	var crd apiextensionsv1.CustomResourceDefinition
	Expect(yaml.Unmarshal([]byte(readFile(path)), &crd)).To(Succeed())
	fields := map[string]apiextensionsv1.JSONSchemaProps{}
	var walk func(path string, schema apiextensionsv1.JSONSchemaProps)
	walk = func(path string, schema apiextensionsv1.JSONSchemaProps) {
		fields[path] = schema
		if schema.Items != nil {
			schema = *schema.Items.Schema
		}
		for name, child := range schema.Properties {
			walk(path+"."+name, child)
		}
	}
	for _, top := range []string{"spec", "status"} {
		walk(top, crd.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties[top])
	}
	return fields
}

var _ = Describe("kubectl explain", func() {
	DescribeTable("documents",
		func(path, words string) {
			// The API server publishes a new CRD's schema a moment after it serves the kind.
			Eventually(func() (string, error) {
				text, err := cluster.Kubectl("explain", path)
				return strings.Join(strings.Fields(text), " "), err
			}, "30s", "200ms").Should(ContainSubstring(words))
		},
		EntryDescription("%[1]s"),
		Entry(nil, "wd.spec.rollout.steps.rampPercentage", "percentage of new work"),
		Entry(nil, "wd.spec.template", "Any change starts a new version"),
		Entry(nil, "wrt.spec.allowScaleToZero", "running activity shows no backlog"),
		Entry(nil, "connection.spec.hostPort", "host:port"),
		Entry(nil, "clusterconnection.spec.tls.caCertSecretRef", "private CA"),
	)

	It("has a description for every field but those that Kubernetes documents", func() {
		files, err := filepath.Glob(crdDir + "/*.yaml")
		Expect(err).NotTo(HaveOccurred())
		Expect(files).To(HaveLen(4))
		var bare []string
		for _, file := range files {
			for path, schema := range fieldsIn(file) {
				if schema.Description == "" {
					bare = append(bare, path)
				}
			}
		}
		Expect(bare).To(HaveEach(MatchRegexp(`\.(template|conditions|configMapKeyRef|secretKeyRef)\.`)))
	})
})
