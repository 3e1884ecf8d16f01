package plugins_test

import (
	"os"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/shiftwork-operator/shiftwork/internal/scaffold"
)

var _ = Describe("A new plugin's module", func() {
	var dir string
	BeforeEach(func() { dir = filepath.Join(GinkgoT().TempDir(), "my plugins", "Team_Label") })

	It("builds and passes its tests outside the repository, and so does the code in write-a-plugin.md", func() {
		Expect(scaffold.Init(dir, "", checkout)).To(Succeed())
		run(dir, "go", "build", "-mod=readonly", "-ldflags=-s -w")
		Expect(run(dir, "./team-label")).To(ContainSubstring("- name: team-label\n"))

		code := blocks("write-a-plugin.md", "go")
		Expect(code).To(HaveLen(2))
		write(filepath.Join(dir, "budget"), "main.go", code[0])
		write(filepath.Join(dir, "budget"), "main_test.go", code[1])
		Expect(run(dir, "go", "test", "-mod=readonly", "./...")).To(MatchRegexp(`ok\s+example.com/team-label\s.*\nok\s+example.com/team-label/budget\s`))
		Expect(run(dir, "go", "list", "-deps", "-test", "./...")).To(And(
			ContainSubstring("shiftwork/plugins/sdk"), Not(ContainSubstring("controller-runtime")), Not(ContainSubstring("go.temporal.io"))))
	})

	It("takes the checkout that holds the working directory", func() {
		Expect(scaffold.Init(dir, "corp.example/x/y", "")).To(Succeed())
		Expect(read(dir, "go.mod")).To(And(HavePrefix("module corp.example/x/y\n"), ContainSubstring(checkout)))
	})

	It("asks for --sdk where there is no checkout", func() {
		GinkgoT().Chdir(GinkgoT().TempDir())
		Expect(scaffold.Init(dir, "", "")).To(MatchError(ContainSubstring("pass --sdk")))
		Expect(dir).NotTo(BeAnExistingFile())
	})

	It("writes nothing if one of its files exists", func() {
		write(dir, "main.go", "mine")
		Expect(scaffold.Init(dir, "", checkout)).To(MatchError(ContainSubstring("already has main.go")))
		Expect(os.ReadDir(dir)).To(HaveLen(1))
		Expect(read(dir, "main.go")).To(Equal("mine"))
	})

	It("refuses a bad module path, and a folder that is no checkout", func() {
		Expect(scaffold.Init(dir, "has space", checkout)).To(MatchError(HavePrefix("--module: ")))
		other := GinkgoT().TempDir()
		write(other, "go.mod", "module example.com/other\ngo 1.27\n")
		Expect(scaffold.Init(dir, "", other)).To(MatchError(ContainSubstring("is not a checkout of Shiftwork")))
	})
})
