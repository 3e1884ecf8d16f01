package library_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

const shiftwork = "github.com/shiftwork-operator/shiftwork"

func TestLibrary(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Shiftwork as a library")
}

// goFile is a Go block in a page, after a line that starts with its file's name.
var goFile = regexp.MustCompile("(?ms)^`(\\w+\\.go)`[^\n]*\n\n```go\n(.*?)^```")

var _ = Describe("docs/write-a-detector.md", func() {
	var checkout string
	var files map[string]string
	read := func(path string) string {
		GinkgoHelper()
		content, err := os.ReadFile(filepath.Join(checkout, path))
		Expect(err).NotTo(HaveOccurred())
		return string(content)
	}
	BeforeEach(func() {
		var err error
		checkout, err = filepath.Abs("../..")
		Expect(err).NotTo(HaveOccurred())
		files = map[string]string{}
		for _, match := range goFile.FindAllStringSubmatch(read("docs/write-a-detector.md"), -1) {
			files[match[1]] = match[2]
		}
		Expect(files).To(HaveLen(strings.Count(read("docs/write-a-detector.md"), "```go")))
	})

	It("shows the example as it is, and a main of at most 30 lines", func() {
		for _, name := range []string{"freeze.go", "freeze_test.go"} {
			_, code, _ := strings.Cut(read("detectors/examples/changefreeze/"+name), "package changefreeze\n")
			Expect(files[name]).To(Equal("package main\n" + code))
		}
		Expect(strings.Count(files["main.go"], "\n")).To(BeNumerically("~", 20, 10))
	})

	It("makes another module that passes its test and builds an operator", func(ctx context.Context) {
		dir := GinkgoT().TempDir()
		// The checkout's own requirements stand in for go mod tidy, which would need the network.
		files["go.mod"], files["go.sum"] = read("go.mod"), read("go.sum")
		for name, content := range files {
			Expect(os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600)).To(Succeed())
		}
		run := func(program string, args ...string) string {
			GinkgoHelper()
			command := exec.CommandContext(ctx, program, args...)
			command.Dir, command.Env = dir, append(os.Environ(), "GOWORK=off", "GOPROXY=off")
			output, err := command.CombinedOutput()
			Expect(err).NotTo(HaveOccurred(), "%s", output)
			return string(output)
		}
		run("go", "mod", "edit", "-module", "example.com/my-operator", "-require", shiftwork+"@v0.0.0", "-replace", shiftwork+"="+checkout)
		Expect(run("go", "test")).To(ContainSubstring("6 Passed"))
		run("go", "build")
		Expect(run(filepath.Join(dir, "my-operator"), "--version")).To(HavePrefix("shiftwork "))
	}, SpecTimeout(10*time.Minute))
})
