// Package plugins_test builds plugins, inside and outside the repository, and runs them as processes.
package plugins_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

// checkout is the repository's root, and examples holds the built example plugins.
var checkout, examples string

func TestPlugins(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Plugins")
}

var _ = BeforeSuite(func() {
	var err error
	checkout, err = filepath.Abs("../..")
	Expect(err).NotTo(HaveOccurred())
	examples = GinkgoT().TempDir()
	run(checkout, "go", "build", "-ldflags=-s -w", "-o", examples+"/", "./plugins/examples/...")
})

func run(dir, program string, args ...string) string {
	GinkgoHelper()
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	Expect(err).NotTo(HaveOccurred(), "%s", output)
	return string(output)
}

func read(path ...string) string {
	GinkgoHelper()
	data, err := os.ReadFile(filepath.Join(path...))
	Expect(err).NotTo(HaveOccurred())
	return string(data)
}

func write(dir, name, content string) string {
	GinkgoHelper()
	Expect(os.MkdirAll(dir, 0o700)).To(Succeed())
	Expect(os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600)).To(Succeed())
	return filepath.Join(dir, name)
}

// blocks returns a docs page's code in one language.
func blocks(page, language string) []string {
	var found []string
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(read(checkout, "docs", page), -1) {
		found = append(found, match[1])
	}
	return found
}
