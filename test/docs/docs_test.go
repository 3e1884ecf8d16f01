// Package docs checks the manual against the product.
package docs

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
	. "github.com/shiftwork-operator/shiftwork/test/harness"
)

func TestDocs(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Docs")
}

func read(path string) string {
	GinkgoHelper()
	return string(Must(os.ReadFile(path)))
}

// captures returns each match's first group, and fails if there is none.
func captures(pattern, text string) (found []string) {
	GinkgoHelper()
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	Expect(found).NotTo(BeEmpty(), "nothing matches %s", pattern)
	return found
}

func anchors(page string) (found []string) {
	for _, heading := range captures(`(?m)^#+ (.*)$`, page) {
		found = append(found, strings.ReplaceAll(regexp.MustCompile(`[^\w -]`).ReplaceAllString(strings.ToLower(heading), ""), " ", "-"))
	}
	return found
}

var _ = Describe("The manual", func() {
	It("has no broken link, and the README leads to every page", func() {
		pages := append(Must(filepath.Glob(InRepo("docs/*.md"))), Must(filepath.Glob(InRepo("docs/*/*.md")))...)
		readme := read(InRepo("README.md"))
		for _, page := range pages {
			Expect(readme).To(ContainSubstring("(" + Must(filepath.Rel(InRepo(), page))))
		}
		for _, page := range append(pages, InRepo("README.md")) {
			prose := regexp.MustCompile("(?s)```.*?```|`[^`\n]*`").ReplaceAllString(read(page), "")
			for _, link := range regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`).FindAllStringSubmatch(prose, -1) {
				target := page
				if link[1] != "" {
					target = filepath.Join(filepath.Dir(page), link[1])
				}
				Expect(target).To(BeAnExistingFile(), "linked from %s", page)
				if link[2] != "" {
					Expect(anchors(read(target))).To(ContainElement(link[2]), "linked from %s", page)
				}
			}
		}
	})

	It("explains every condition, reason, request and detector", func() {
		for _, name := range captures(`(?m)^\t(?:Reason|Condition)\w+ += "(\w+)"`, read(InRepo("api/v1alpha1/conditions.go"))) {
			Expect(read(InRepo("docs/troubleshooting.md"))).To(ContainSubstring("`" + name + "`"))
		}
		for _, verb := range v1alpha1.Verbs() {
			Expect(read(InRepo("docs/manual-control.md"))).To(ContainSubstring("| `" + verb.Annotation() + "` |"))
		}
		for _, detector := range detectors.Builtin() {
			Expect(read(InRepo("docs/architecture.md"))).To(ContainSubstring("| `" + detector.Name() + "` |"))
		}
	})

	DescribeTable("has manifests that pass lint in", func(page string) {
		for _, manifest := range captures("(?s)```yaml\n(.*?)```", read(InRepo(page))) {
			lint := exec.Command(InRepo("bin/kubectl-shiftwork"), "lint", "-f", "-")
			lint.Stdin = strings.NewReader(manifest)
			out, err := lint.CombinedOutput()
			Expect(err).NotTo(HaveOccurred(), "%s\n%s", manifest, out)
		}
	}, Entry(nil, "README.md"), Entry(nil, "docs/rollouts.md"))
})
