package cli_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/text/encoding/unicode"
	"sigs.k8s.io/yaml"

	"github.com/shiftwork-operator/shiftwork/internal/cli/manifest"
)

func toJSON(document string) string {
	converted, err := yaml.YAMLToJSON([]byte(document))
	if err != nil {
		panic(err)
	}
	return string(converted)
}

func toUTF16(text string) string {
	encoded, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	if err != nil {
		panic(err)
	}
	return encoded
}

func listOf(documents ...string) string {
	list := "apiVersion: v1\nkind: List\nitems:\n"
	for _, document := range documents {
		list += "- " + strings.ReplaceAll(strings.TrimSpace(document), "\n", "\n  ") + "\n"
	}
	return list
}

var _ = Describe("-f", func() {
	var expected string
	BeforeEach(func() {
		expected = succeed(clean, "render", "-f", "-")
		Expect(expected).To(containing("kind: Deployment", "kind: HorizontalPodAutoscaler", "temporal:7233"))
	})

	DescribeTable("gives the result of a clean file for",
		func(text string) {
			Expect(run("", "render", "-f", write("in.yaml", text))).To(Equal(result{Out: expected}))
			Expect(run(text, "lint", "-f", "-")).To(Equal(result{Out: "Checked 3 objects: 0 errors, 0 warnings.\n"}))
		},
		Entry("Windows line ends", strings.ReplaceAll(clean, "\n", "\r\n")),
		Entry("a byte-order mark", "\ufeff"+clean),
		Entry("UTF-16, as PowerShell writes it", toUTF16(strings.ReplaceAll(clean, "\n", "\r\n"))),
		Entry("another order, and no last newline", hpa+"---\n"+connection+"---\n"+strings.TrimSpace(orders)),
		Entry("Helm's empty documents and comments", "---\n# Source: a\n---\n\n--- # b\n"+clean+"---\n# Source: c\n"),
		Entry("unrelated kinds, with faults of their own", clean+"---\n{apiVersion: v1, kind: Secret, a: 1, a: 2}\n"+
			"---\n{apiVersion: temporal.io/v1beta1, kind: TemporalCluster}\n---\n{apiVersion: db.example.com/v1, kind: Connection}\n"),
		Entry("the same object twice", clean+"---\n"+connection),
		Entry("a List", listOf(orders, connection, hpa)),
		Entry("a JSON List", toJSON(listOf(orders, connection, hpa))),
		Entry("whole numbers with a point", edit(toJSON(listOf(orders, connection, hpa)), `"maxReplicas":5`, `"maxReplicas":5.0`, `"rollout"`, `"minReadySeconds":0.0,"rollout"`)),
		Entry("a run of JSON objects", toJSON(orders)+"\n"+toJSON(connection)+toJSON(hpa)),
		Entry("JSON with escapes that YAML lacks", edit(toJSON(listOf(orders, connection, hpa)), `"name":"hpa"`, `"name":"hpa","annotations":{"a":"\ud83d\ude00"}`)),
		Entry("anchors, and a merge that is overridden", edit(clean, "name: temporal\n    temporalN", "<<: &ref {name: temporal}\n    temporalN", "- name: worker", "- <<: *ref\n          name: worker")),
		Entry("an export", edit(clean, "  name: orders\n", "  name: orders\n  namespace: default\n  uid: a\n  resourceVersion: '7'\n  generation: 3\n  creationTimestamp: 2026-01-02T03:04:05Z\n"+
			"  finalizers: [temporal.io/delete-protection]\nstatus:\n  fromANewerOperator: 1\n")),
	)

	It("reads several files, folders, patterns, URLs and kustomizations", func() {
		write("a/orders.yaml", orders)
		write("a/notes.txt", "not: [yaml")
		write("a/b/connection.json", toJSON(connection))
		write("a/b/hpa.yml", hpa)
		write("k/all.yaml", clean)
		write("k/kustomization.yaml", "resources: [all.yaml]")
		server := httptest.NewServer(http.FileServer(http.Dir("k")))
		DeferCleanup(server.Close)
		for _, args := range []string{"-R -f a", "-f a -f a/b", "-f a/orders.yaml,a/b/*", "-k k", "-f " + server.URL + "/all.yaml"} {
			Expect(succeed("", append([]string{"render"}, strings.Fields(args)...)...)).To(Equal(expected), args)
		}
		Expect(succeed("", "render", "-f", "a")).NotTo(ContainSubstring("HorizontalPodAutoscaler"))
		Expect(run("", "render", "-f", server.URL+"/absent.yaml").ErrOut).To(ContainSubstring("404"))
	})

	DescribeTable("is refused by render, lint and diff for",
		func(text, message string) {
			write("in.yaml", text)
			for verb, code := range map[string]int{"render": 1, "lint": 1, "diff": 2} {
				r := run("", verb, "-f", "in.yaml")
				Expect(r.Out+r.ErrOut).To(ContainSubstring(message), verb)
				Expect(r.Code).To(Equal(code), verb)
				Expect(r.Out + r.ErrOut).NotTo(Or(ContainSubstring("kind: Deployment"), ContainSubstring("hunter2")))
			}
		},
		Entry("a misspelt field", edit(clean, "  rollout:", "  replcas: 2\n  rollout:"), `in.yaml:6: error: WorkerDeployment/orders: spec.replcas: unknown field; did you mean "replicas"?`),
		Entry("a misspelt field in a later document", "---\n# a\n---\n"+edit(clean, "hostPort", "hostport"), `in.yaml:26: error: Connection/temporal: spec.hostport: unknown field; did you mean "hostPort"?`),
		Entry("a misspelt field in a List", listOf(connection, edit(orders, "image:", "imgae:")), `in.yaml:25: error: WorkerDeployment/orders: spec.template.spec.containers[0].imgae: unknown field; did you mean "image"?`),
		Entry("a field at the wrong depth", edit(clean, "    strategy: AllAtOnce\n", "    strategy: AllAtOnce\n  gate: {workflowType: G}\n"), `spec.gate: unknown field; does it belong under "rollout"?`),
		Entry("a number in quotes", edit(clean, "  rollout:", "  replicas: '2'\n  rollout:"), "spec.replicas: must be of type integer, not string; remove any quotes"),
		Entry("a word that YAML takes for true", edit(clean, "Namespace: default", "Namespace: on"), "temporalNamespace: must be of type string, not boolean; put quotes"),
		Entry("a duplicate key", edit(clean, "          image: orders:v1\n", "          image: orders:v1\n          image: orders:v2\n"), "in.yaml:17: error: WorkerDeployment/orders: spec.template.spec.containers[0].image: duplicate key, also on line 16"),
		Entry("a duplicate key in JSON", toJSON(connection)+"\n"+edit(toJSON(orders), `"image"`, `"image":"a","image"`), "in.yaml:2: error: WorkerDeployment/orders: spec.template.spec.containers[0].image: duplicate key"),
		Entry("a missing --- line", orders+connection, "kind: duplicate key, also on line 2"),
		Entry("two objects of one name", clean+"---\n"+edit(orders, "orders:v1", "orders:v2"), "is also defined, differently, at in.yaml:1"),
		Entry("the old WorkerDeployment", edit(clean, "kind: WorkerD", "kind: TemporalWorkerD"), "is now called WorkerDeployment; to rewrite the file: kubectl shiftwork convert -f in.yaml"),
		Entry("the old Connection", edit(clean, "kind: Conn", "kind: TemporalConn"), "is now called Connection; to rewrite the file: kubectl shiftwork convert -f in.yaml"),
		Entry("a misspelt kind", edit(clean, "kind: WorkerDeployment", "kind: WorkerDeploymnet"), `did you mean "WorkerDeployment"?`),
		Entry("another apiVersion", edit(clean, "temporal.io/v1alpha1", "temporal.io/v1"), "in.yaml:1: error: WorkerDeployment/orders: apiVersion: must be temporal.io/v1alpha1"),
		Entry("bad YAML", connection+"---\n"+edit(orders, "  rollout:", "\trollout:"), "in.yaml:13: error: found character that cannot start any token"),
		Entry("no kind, without quoting the document", clean+"---\nstringData: {password: hunter2}\n", "this document has no kind"),
		Entry("line ends at which kubectl would drop documents", strings.ReplaceAll(clean, "\n", "\r"), "save it with LF or CRLF line ends"),
		Entry("a bare array", "["+toJSON(orders)+"]", "several go in a List"),
	)

	DescribeTable("says what is wrong with",
		func(stdin, args, message string) {
			Expect(run(stdin, strings.Fields(args)...)).To(And(HaveField("Code", Not(BeZero())), HaveField("ErrOut", ContainSubstring(message))))
		},
		Entry("no -f", "", "lint", "-f FILE"),
		Entry("a file without -f", "", "lint in.yaml", "put -f before each file"),
		Entry("a missing file", "", "lint -f absent.yaml", `"absent.yaml" does not exist`),
		Entry("an empty folder", "", "lint -f .", "has no .json, .yaml, .yml files"),
		Entry("empty input, as from a failed helm template", "\n---\n", "lint -f -", "holds no objects"),
		Entry("nothing to render", connection, "render -f -", "holds no WorkerDeployment"),
		Entry("another namespace than --namespace", edit(orders, "  name: orders", "  name: orders\n  namespace: a"), "render -f - -n b", `is "a", but --namespace is "b"`),
		Entry("an unknown format", clean, "render -f - -o wide", "use json or yaml"),
	)

	It("refuses a file past the limit", func() {
		Expect(run(strings.Repeat("#", manifest.MaxBytes+1), "lint", "-f", "-").ErrOut).To(ContainSubstring(fmt.Sprint("larger than ", manifest.MaxBytes>>20)))
	})
})
