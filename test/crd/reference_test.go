package crd_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

// referenceDir holds other projects' CRDs and examples, which this repository does not carry.
const referenceDir = "../../../shared/data"

var _ = func() bool {
	if _, err := os.Stat(referenceDir); err != nil {
		return false
	}
	return Describe("KEDA's CRD", Ordered, ContinueOnFailure, kedaSpecs) && Describe("temporal-worker-controller", upstreamSpecs)
}()

func kedaSpecs() {
	BeforeAll(func() {
		Expect(cluster.InstallCRDs(referenceDir + "/keda/keda.sh_scaledobjects.yaml")).To(Succeed())
	})

	DescribeTable("accepts a rendered ScaledObject",
		func(ctx context.Context, name, patch string) {
			manifest, err := patched(sample(name), patch).MarshalJSON()
			Expect(err).NotTo(HaveOccurred())
			expectRenderAccepted(ctx, string(manifest), "scaledobject.keda.sh/")
		},
		Entry("with Prometheus", "keda-prometheus", "{}"),
		Entry("with Temporal", "keda-temporal", "{}"),
		Entry("that scales to zero", "keda-temporal", `spec: {allowScaleToZero: true, template: {spec: {minReplicaCount: 0}}}`),
		Entry("that idles", "keda-temporal", `spec: {allowScaleToZero: true, template: {spec: {minReplicaCount: 2, idleReplicaCount: 0}}}`),
		Entry("with no target, no minimum and unquoted metadata", "keda-temporal",
			`spec: {template: {spec: {scaleTargetRef: null, minReplicaCount: null, triggers: [{type: temporal, metadata: {targetQueueSize: 5, unsafeSsl: false}}]}}}`),
	)

	It("is strict enough to refuse unquoted metadata", func() {
		_, err := cluster.KubectlStdin(`{"apiVersion": "keda.sh/v1alpha1", "kind": "ScaledObject", "metadata": {"name": "a"},
			"spec": {"scaleTargetRef": {"name": "a"}, "triggers": [{"type": "temporal", "metadata": {"targetQueueSize": 5}}]}}`,
			"create", "--dry-run=server", "--validate=strict", "-f", "-")
		Expect(err).To(MatchError(ContainSubstring("must be of type string")))
	})
}

func upstreamSpecs() {
	const dir = referenceDir + "/upstream/"
	examples := []string{dir + "wrt-hpa.yaml", dir + "wrt-hpa-backlog.yaml", dir + "wrt-hpa-slot-utilization.yaml"}
	crds := []string{dir + "temporal.io_workerdeployments.yaml", dir + "temporal.io_workerresourcetemplates.yaml", dir + "temporal.io_connections.yaml"}

	for _, example := range examples {
		It("has an example that applies unchanged, and renders: "+filepath.Base(example), func(ctx context.Context) {
			Expect(cluster.Kubectl("apply", "--validate=strict", "-f", example)).To(ContainSubstring("created"))
			expectRenderAccepted(ctx, readFile(example), "horizontalpodautoscaler.autoscaling/")
		})
	}

	for _, crd := range crds {
		It("has no field that ours lacks: "+filepath.Base(crd), func() {
			ours := fieldsIn(filepath.Join(crdDir, filepath.Base(crd)))
			var lacking []string
			for path, theirs := range fieldsIn(crd) {
				if strings.HasPrefix(path, "spec.template.spec.workloadRef") {
					continue // an alpha field that Kubernetes has since removed from Pods
				}
				if field, ok := ours[path]; !ok || field.Type != theirs.Type && field.Type != "" && (field.Type != "number" || theirs.Type != "integer") {
					lacking = append(lacking, path+": "+theirs.Type)
				}
			}
			Expect(lacking).To(BeEmpty())
		})
	}

	It("has CRDs that ours apply over, with objects stored", func(ctx context.Context) {
		old := startAPIServer(ctx, crds...)
		// Its CRD lets in a dotted name, a falling step and any duration.
		lax := patched(worker, `{metadata: {name: orders.v2}, spec: {sunset: {deleteDelay: 5d}, rollout: {strategy: Progressive, steps: [
			{rampPercentage: 50, pauseDuration: 1m}, {rampPercentage: 10, pauseDuration: 1m}]}}}`)
		laxJSON, err := lax.MarshalJSON()
		Expect(err).NotTo(HaveOccurred())
		Expect(old.KubectlStdin(string(laxJSON), "apply", "-f", "-", "-f", samplesDir+"/basic", "-f", examples[0])).To(ContainSubstring("created"))
		specs := func() (string, error) {
			return old.Kubectl("get", "wd,wrt,connection", `--output=jsonpath={range .items[*]}{.metadata.uid} {.spec}{"\n"}{end}`)
		}
		before, err := specs()
		Expect(err).NotTo(HaveOccurred())
		Expect(strings.Count(before, "\n")).To(Equal(4))

		Expect(old.InstallCRDs(crdDir)).To(Succeed())
		Eventually(func() (string, error) {
			return old.Kubectl("patch", "wd", "helloworld", "--dry-run=server", "--type=merge", `--patch={"spec": {"deletionPolicy": "Orphan"}}`, "--output=yaml")
		}, "30s", "200ms").Should(ContainSubstring("deletionPolicy: Orphan"))

		Expect(specs()).To(Equal(before))
		By("still taking the operator's writes to objects that today's rules would refuse")
		for _, name := range []string{"helloworld", lax.GetName()} {
			Expect(old.Kubectl("patch", "wd", name, "--type=merge", `--patch={"metadata": {"finalizers": ["temporal.io/delete-protection"]}}`)).To(ContainSubstring("patched"))
			Expect(old.Kubectl("patch", "wd", name, "--subresource=status", "--type=merge", `--patch={"status": {"observedGeneration": 1}}`)).To(ContainSubstring("patched"))
		}
	})
}
