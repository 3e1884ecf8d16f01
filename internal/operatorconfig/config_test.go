package operatorconfig

import (
	"os"
	"path/filepath"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/shiftwork-operator/shiftwork/plugins/host"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

var sum = strings.Repeat("ab", 32)

// entry is a config file with one plugin, to which more keys can be added.
func entry(name string, keys ...string) string {
	return "plugins:\n  - " + strings.Join(append([]string{"name: " + name, "path: bin/p", "sha256: " + sum}, keys...), "\n    ") + "\n"
}

var _ = Describe("Load", func() {
	var dir string
	BeforeEach(func() { dir = GinkgoT().TempDir() })
	load := func(text string) (*Config, error) {
		Expect(os.WriteFile(filepath.Join(dir, "config.yaml"), []byte(text), 0o600)).To(Succeed())
		return Load(filepath.Join(dir, "config.yaml"))
	}
	mustLoad := func(text string) *Config {
		GinkgoHelper()
		config, err := load(text)
		Expect(err).NotTo(HaveOccurred())
		return config
	}

	full := entry("p", "order: -5", "timeout: 2s", "args: [--port, 010]", "env: {PORT: 8080, DEBUG: yes}",
		"parameters: {big: 9007199254740993, day: 2030-01-02, ports: {80: http}}")
	DescribeTable("reads every key", func(text string) {
		Expect(mustLoad(text).Plugins).To(Equal([]host.Spec{{
			Name: "p", Path: filepath.Join(dir, "bin/p"), SHA256: sum, Order: -5, Timeout: 2 * time.Second,
			Args: []string{"--port", "010"}, Env: map[string]string{"PORT": "8080", "DEBUG": "yes"},
			Parameters: []byte(`{"big":9007199254740993,"day":"2030-01-02","ports":{"80":"http"}}`),
		}}))
	},
		Entry("plain", full),
		Entry("with a BOM and CRLF", "\ufeff"+strings.ReplaceAll(full, "\n", "\r\n")),
		Entry("with an upper-case checksum", strings.Replace(full, sum, strings.ToUpper(sum), 1)),
		Entry("between document markers", "---\n"+full+"---\n"),
	)

	It("keeps an absolute path, and a checksum that looks like a number", func() {
		digits := strings.Repeat("01", 32)
		Expect(mustLoad("plugins: [{name: p, path: /opt/p, sha256: " + digits + "}]").Plugins).To(Equal([]host.Spec{{Name: "p", Path: "/opt/p", SHA256: digits}}))
	})

	DescribeTable("applies a plugin", func(apply string, toPayments, toOthers bool) {
		selector := mustLoad(entry("p", "apply: "+apply)).Plugins[0].Selector
		Expect(selector != nil && selector.Matches(labels.Set{"team": "payments"})).To(Equal(toPayments))
		Expect(selector != nil && selector.Matches(labels.Set{})).To(Equal(toOthers))
	},
		Entry("to all", "All", true, true),
		Entry("on request", "OnRequest", false, false),
		Entry("by labels", "{matchLabels: {team: payments}}", true, false),
		Entry("by expressions", "{matchExpressions: [{key: team, operator: NotIn, values: [payments]}]}", false, true),
	)

	DescribeTable("allows kinds", func(text string, want transformers.Kinds) {
		Expect(mustLoad(text).Kinds()).To(Equal(want))
	},
		Entry("the default ones", "plugins: []", transformers.DefaultKinds()),
		Entry("none", "allowedResources: []", transformers.Kinds{}),
		Entry("each kind in each group", `allowedResources: [{apiGroups: ["", a.io], kinds: [K], resources: [ks]}]`,
			transformers.Kinds{{Kind: "K"}, {Group: "a.io", Kind: "K"}}),
	)

	DescribeTable("refuses", func(text, cause string) {
		Expect(load(text)).Error().To(MatchError(And(ContainSubstring("config.yaml"), ContainSubstring(cause))))
	},
		Entry(nil, "# nothing\n", "is empty"),
		Entry(nil, "plugin: []", `line 1: unknown key "plugin"`),
		Entry(nil, entry("p", "Timeout: 1s"), `line 5: unknown key "Timeout"`),
		Entry(nil, entry("p", "path: again"), `"path" already defined`),
		Entry(nil, entry("p", "parameters: {a: 1, a: 2}"), `"a" already defined`),
		Entry(nil, entry("p", "parameters: [a]"), "plugins[0].parameters: Invalid value: line 5: want a mapping"),
		Entry(nil, entry("p", "args: -v"), "line 5: want a list"),
		Entry(nil, entry("p", "apply: all"), `"all" is not All`),
		Entry(nil, entry("p", "apply: {}"), "write All"),
		Entry(nil, entry("p", "apply: {matchLabel: {a: b}}"), `unknown key "matchLabel"`),
		Entry(nil, entry("p", "apply: {matchExpressions: [{key: a, operator: Is}]}"), `"Is" is not a valid`),
		Entry(nil, entry("p", "timeout: 5"), "plugins[0].timeout"),
		Entry(nil, entry("p", "timeout: 1h"), "at most 1m"),
		Entry(nil, entry("p", "order: 1.5"), "whole number"),
		Entry(nil, entry("p", "env: {A=B: c}"), "plugins[0].env"),
		Entry(nil, entry("My_Plugin"), "plugins[0].name"),
		Entry(nil, entry("labels"), "built-in"),
		Entry(nil, entry("p")+strings.TrimPrefix(entry("p"), "plugins:\n"), "plugins[1].name: Duplicate"),
		Entry(nil, "plugins: [{name: p, path: p}]", "plugins[0].sha256: Required"),
		Entry(nil, "plugins: [{name: p, sha256: abc}]", "plugins[0].path: Required"),
		Entry(nil, "plugins: []\n---\nplugins: []", "more than one YAML document"),
		Entry(nil, "allowedResources: [{kinds: [K]}]", "allowedResources[0].apiGroups: Required"),
		Entry(nil, "allowedResources: [{apiGroups: [apps/v1], kinds: [K]}]", "no version"),
		Entry(nil, `allowedResources: [{apiGroups: [a], kinds: ["*"]}]`, "allowedResources[0].kinds[0]"),
		Entry("a huge file", strings.Repeat("#", maxFileBytes+1), "larger than 1 MiB"),
	)
})
