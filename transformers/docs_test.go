package transformers_test

import (
	"os"
	"path/filepath"
	"regexp"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

var (
	yamlBlock  = regexp.MustCompile("(?s)```yaml\n(.*?)```")
	copyHeader = regexp.MustCompile(`^# copy for the (\w+) version(, in part)?`)
)

func havePart(part map[string]any) OmegaMatcher {
	var matchers []OmegaMatcher
	for key, value := range part {
		if nested, isMap := value.(map[string]any); isMap {
			value = havePart(nested)
		}
		matchers = append(matchers, HaveKeyWithValue(key, value))
	}
	return And(matchers...)
}

var _ = Describe("The manual", func() {
	It("shows, after each template, the copy that it renders to", func() {
		page, err := os.ReadFile("../docs/templates.md")
		Expect(err).NotTo(HaveOccurred())
		blocks := yamlBlock.FindAllStringSubmatch(string(page), -1)
		Expect(blocks).NotTo(BeEmpty())
		for i := 0; i < len(blocks); i += 2 {
			template, shown := parse[v1alpha1.WorkerResourceTemplate](blocks[i][1]), blocks[i+1][1]
			header := copyHeader.FindStringSubmatch(shown)
			Expect(header).NotTo(BeNil(), shown)

			in := input(&template)
			in.Version = transformers.Version{
				Namespace: "default", Name: template.Spec.WorkerDeploymentName(), BuildID: buildID, TemporalNamespace: "default", Role: v1alpha1.Role(header[1]),
			}
			rendered, err := transformers.Snapshot{Manifests: render(in).Manifests[1:]}.YAML()
			Expect(err).NotTo(HaveOccurred())
			if header[2] == "" {
				Expect(rendered).To(MatchYAML(shown))
			} else {
				Expect(parse[map[string]any](rendered)).To(havePart(parse[map[string]any](shown)))
			}
		}
	})

	It("has sample templates that render with the default kinds", func() {
		files, err := filepath.Glob("../config/samples/templates/*.yaml")
		Expect(err).NotTo(HaveOccurred())
		Expect(files).NotTo(BeEmpty())
		for _, file := range files {
			text, err := os.ReadFile(file)
			Expect(err).NotTo(HaveOccurred())
			template := parse[v1alpha1.WorkerResourceTemplate](string(text))
			Expect(new(transformers.Pipeline).CheckTemplate(&template)).To(BeEmpty(), file)
			Expect(at(render(input(&template)).Manifests[1], "spec")).NotTo(Or(ContainSubstring("__TEMPORAL"), ContainSubstring(":{}")), file)
		}
	})
})
