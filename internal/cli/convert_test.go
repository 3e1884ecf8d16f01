package cli_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("convert", func() {
	// Each «Temporal» is a prefix that convert must remove.
	before, after := strings.NewReplacer("«", "", "»", "").Replace, strings.NewReplacer("«Temporal»", "").Replace

	DescribeTable("changes the kinds and no other byte, in",
		func(text string) {
			Expect(succeed(before(text), "convert", "-f", "-")).To(Equal(after(text)))
			Expect(succeed(after(text), "convert", "-f", "-")).To(Equal(after(text)))
		},
		Entry("comments and odd layout", "# A TemporalConnection\r\napiVersion:   temporal.io/v1alpha1\r\n\r\nkind: '«Temporal»Connection'  # é TemporalConnection\r\nmetadata: {name: TemporalConnection}\r\n"),
		Entry("JSON", `{"apiVersion": "temporal.io/v1alpha1", "kind": "«Temporal»WorkerDeploymentList", "items": [{"kind": "«Temporal»WorkerDeployment"}]}`+"\n"),
		Entry("anchors", "a: &k «Temporal»Connection\nb: {kind: *k}\nc: {kind: *k}\n"),
		Entry("references", "patches:\n- target: {group: temporal.io, kind: «Temporal»WorkerDeployment}\n---\nhealthChecks:\n- kind: «Temporal»WorkerDeployment\n"),
		Entry("other projects' kinds, and text", "apiVersion: other.io/v1\nkind: TemporalConnection\ndata: |\n  kind: TemporalConnection\n---\nkind: TemporalConnectionPool\n"),
	)

	It("gives files that render, printed or in place", func() {
		write("a.yaml", strings.TrimSpace(edit(orders, "kind: Worker", "kind: TemporalWorker")))
		write("b.yaml", edit(connection, "kind: Conn", "kind: TemporalConn"))
		write("c.yaml", hpa)
		expected := succeed(clean, "render", "-f", "-")
		Expect(succeed(succeed("", "convert", "-f", "."), "render", "-f", "-")).To(Equal(expected))
		Expect(run("", "convert", "-f", ".", "--in-place")).To(Equal(result{ErrOut: "Renamed 2 kinds.\n"}))
		Expect(succeed("", "render", "-f", ".")).To(Equal(expected))
	})

	It("writes no file if one cannot be read", func() {
		old := edit(connection, "kind: Conn", "kind: TemporalConn")
		write("a.yaml", old)
		write("b.yaml", "kind: TemporalConnection\n{{- if .Values.a }}\n")
		Expect(run("", "convert", "-f", ".", "--in-place")).To(And(HaveField("Code", 1), HaveField("ErrOut", ContainSubstring("b.yaml"))))
		Expect(read("a.yaml")).To(Equal(old))
	})

	It("warns that an export cannot be applied as it is", func() {
		Expect(run("kind: TemporalConnection\nmetadata: {resourceVersion: '7'}\n", "convert", "-f", "-").ErrOut).To(ContainSubstring("remove resourceVersion"))
	})
})
