// Package source_test builds the programs the ways that a user does. No image is built, since that takes a container engine.
package source_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
)

func TestSource(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Source")
}

func root() string {
	GinkgoHelper()
	dir, err := localcluster.Root()
	Expect(err).NotTo(HaveOccurred())
	return dir
}

func read(name string) string {
	GinkgoHelper()
	text, err := os.ReadFile(filepath.Join(root(), name))
	Expect(err).NotTo(HaveOccurred())
	return string(text)
}

func run(dir string, env []string, args ...string) string {
	GinkgoHelper()
	command := exec.Command(args[0], args[1:]...)
	command.Dir, command.Env, command.Stderr = dir, append(os.Environ(), env...), GinkgoWriter
	out, err := command.Output()
	Expect(err).NotTo(HaveOccurred(), "%v", args)
	return string(out)
}

var _ = Describe("go install from a clone", func() {
	It("gives two programs that need no checkout, and know their version", func() {
		origin, clone, bin := GinkgoT().TempDir(), GinkgoT().TempDir(), GinkgoT().TempDir()
		// The files as they are now, committed or not, become a tagged release.
		git := []string{"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_DIR=" + origin, "GIT_WORK_TREE=" + root(), "GIT_INDEX_FILE=" + filepath.Join(origin, "index")}
		run(origin, git[:1], "git", "init", "--quiet", "--bare")
		run(root(), git, "git", "add", "--all")
		run(root(), git, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--quiet", "--message=Release")
		run(root(), git, "git", "tag", "v1.2.3")
		run(clone, git[:1], "git", "clone", "--quiet", origin, ".")
		// That flag is Go's default, which GOFLAGS may have changed.
		run(clone, []string{"GOBIN=" + bin}, "go", "install", "-buildvcs=auto", "./cmd/...")
		Expect(os.RemoveAll(clone)).To(Succeed())

		Expect(run(bin, nil, "./shiftwork", "--version")).To(Equal("shiftwork v1.2.3\n"))
		Expect(run(bin, nil, "./kubectl-shiftwork", "version")).To(ContainSubstring("v1.2.3"))
	})
})

var _ = Describe("The Dockerfile", func() {
	It("is sent every package of the operator, and none needs cgo", func() {
		sent := strings.Fields(read(".dockerignore"))
		const format = `{{if .Module}}{{if .Module.Main}}{{.Dir}}{{end}}{{end}}`
		dirs := strings.FieldsFunc(run(root(), []string{"CGO_ENABLED=0", "GOOS=linux"}, "go", "list", "-deps", "-f", format, "./cmd/shiftwork"), func(r rune) bool { return r == '\n' })
		Expect(dirs).NotTo(BeEmpty())
		for _, dir := range dirs {
			top, _, _ := strings.Cut(strings.TrimPrefix(dir, root()+"/"), "/")
			Expect(sent).To(ContainElement("!"+top), "%s is not in the build context", dir)
		}
	})

	It("has the module's Go, and linker flags that set the version", func() {
		dockerfile := read("Dockerfile")
		Expect(dockerfile).To(ContainSubstring("golang:" + regexp.MustCompile(`(?m)^go (\d+\.\d+)`).FindStringSubmatch(read("go.mod"))[1] + " "))
		flags := strings.ReplaceAll(regexp.MustCompile(`-ldflags "(.*)"`).FindStringSubmatch(dockerfile)[1], "$VERSION", "v4.5.6")
		Expect(run(root(), nil, "go", "run", "-ldflags", flags, "./cmd/shiftwork", "--version")).To(Equal("shiftwork v4.5.6\n"))
	})
})
