package cli_test

import (
	"regexp"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/shiftwork-operator/shiftwork/internal/version"
)

var _ = Describe("docs/kubectl-plugin.md", func() {
	var page string
	BeforeEach(func() { page = read(checkout, "docs", "kubectl-plugin.md") })

	It("shows what its offline examples print", func() {
		for _, file := range regexp.MustCompile("(?s)```yaml\n(# (\\S+)\n.*?)```").FindAllStringSubmatch(page, -1) {
			write(file[2], file[1])
		}
		examples := regexp.MustCompile("(?s)```console\n\\$ kubectl shiftwork ([^\n]*)\n(.*?)```").FindAllStringSubmatch(page, -1)
		Expect(examples).To(HaveLen(strings.Count(page, "```console")))
		Expect(examples).NotTo(BeEmpty())
		for _, example := range examples {
			r := run("", strings.Fields(example[1])...)
			Expect(r.Out+r.ErrOut).To(Equal(example[2]), example[1])
		}
	})

	It("names every verb and each of its own flags", func() {
		verbs := regexp.MustCompile(`(?m)^  ([a-z]+)  +[A-Z]`).FindAllStringSubmatch(succeed("", "--help"), -1)
		Expect(len(verbs)).To(BeNumerically(">", 10))
		for _, verb := range verbs {
			if verb[1] == "help" {
				continue
			}
			Expect(page).To(ContainSubstring("`" + verb[1]))
			own, _, _ := strings.Cut(succeed("", verb[1], "--help"), "Global Flags:")
			for _, flag := range regexp.MustCompile(`(?m)^ +(?:(-\w), )?(--[a-z-]+)`).FindAllStringSubmatch(own, -1) {
				Expect(strings.Contains(page, flag[2]) || flag[1] != "" && strings.Contains(page, "`"+flag[1])).To(BeTrue(), "%s %s", verb[1], flag[2])
			}
		}
	})
})

var _ = Describe("The other verbs", func() {
	It("print the version", func() {
		Expect(succeed("", "version", "-o", "json")).To(MatchJSON(`{"version": "` + version.String() + `"}`))
	})

	It("start a plugin, and overwrite nothing", func() {
		Expect(succeed("", "plugin", "init", "budget", "--module", "example.com/platform/budget", "--sdk", checkout)).To(ContainSubstring("go test"))
		Expect(read("budget", "go.mod")).To(containing("module example.com/platform/budget", checkout))
		Expect(run("", "plugin", "init", "budget", "--sdk", checkout).Code).To(Equal(1))
	})

	DescribeTable("refuse, before they look for a cluster,",
		func(args, message string) {
			Expect(run("", strings.Fields(args)...)).To(And(HaveField("Code", 1), HaveField("ErrOut", ContainSubstring(message))))
		},
		Entry("no name", "abort", "name one WorkerDeployment"),
		Entry("a misspelt verb", "promot", "promote"),
		Entry("a misspelt plugin verb", "plugin inti", `unknown command "inti"`),
		Entry("a request that would stay", "pause orders --build-id v1/again", "is not a Build ID"),
		Entry("a timeout with no watch", "status orders --timeout 1m", "needs --watch"),
		Entry("a name in every namespace", "status orders -A", "not both"),
	)
})
