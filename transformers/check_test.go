package transformers_test

import (
	"context"
	"fmt"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

const (
	whyNotZero = "nothing would wake the workers"
	scaledJob  = `{apiVersion: keda.sh/v1alpha1, kind: ScaledJob}`
)

func raw(json string) *v1alpha1.WorkerResourceTemplate {
	t := wrt("t", "{}")
	t.Spec.Template.Raw = []byte(json)
	return t
}

func nested(levels int) string { return strings.Repeat("[", levels) + strings.Repeat("]", levels) }

func withMetadata(metadata string) *v1alpha1.WorkerResourceTemplate {
	return wrt("t", `{apiVersion: v1, kind: ConfigMap, metadata: `+metadata+`}`)
}

func withTrigger(metadata string) *v1alpha1.WorkerResourceTemplate {
	return wrt("t", scaledObject(temporal(metadata), ""))
}

var _ = DescribeTable("A bad template is refused by CheckTemplate, and by Render, which goes on",
	func(ctx context.Context, t *v1alpha1.WorkerResourceTemplate, path string, words ...string) {
		faults := pipeline().CheckTemplate(t)
		Expect(faults).To(ConsistOf(HaveField("Field", path)))
		for _, word := range words {
			Expect(faults[0].Detail).To(ContainSubstring(word))
		}
		Expect(faults[0].Error()).NotTo(ContainSubstring("stand-in"))

		out, err := pipeline().Render(ctx, input(t, wrt("good", budget)))
		Expect(err).NotTo(HaveOccurred())
		Expect(out.Refused).To(And(HaveLen(1), HaveKeyWithValue("t", MatchError(faults[0].Error()))))
		Expect(out.Manifests).To(HaveExactElements(HaveField("Template", ""), HaveField("Template", "good")))
	},
	Entry("nothing", &v1alpha1.WorkerResourceTemplate{Name: "t"}, "spec.template", "must be an object"),
	Entry("a list", wrt("t", "[]"), "spec.template", "must be an object"),
	Entry("no kind", wrt("t", "{apiVersion: v1}"), "spec.template.kind"),
	Entry("no apiVersion", wrt("t", "{kind: ConfigMap}"), "spec.template.apiVersion"),
	Entry("a kind that is not allowed", wrt("t", "{apiVersion: v1, kind: Secret}"), "spec.template.kind", "not an allowed kind", "PodDisruptionBudget.policy"),
	Entry("an allowed kind's name in another group", wrt("t", "{apiVersion: example.com/v1, kind: ScaledObject}"), "spec.template.kind", "not an allowed kind"),
	Entry("a token in apiVersion", wrt("t", "{apiVersion: example.com/__TEMPORAL_NAMESPACE__, kind: Widget}"), "spec.template.apiVersion", "tokens"),
	Entry("a ScaledJob", wrt("t", scaledJob), "spec.template.kind", "starts Jobs of its own"),
	Entry("a name", withMetadata("{name: a}"), "spec.template.metadata.name"),
	Entry("a namespace", withMetadata("{namespace: a}"), "spec.template.metadata.namespace"),
	Entry("an owner", withMetadata("{ownerReferences: [{name: a}]}"), "spec.template.metadata.ownerReferences"),
	Entry("a finalizer", withMetadata("{finalizers: [a]}"), "spec.template.metadata.finalizers"),
	Entry("metadata that is text", withMetadata("a"), "spec.template.metadata"),
	Entry("labels that are a list", withMetadata("{labels: [a]}"), "spec.template.metadata.labels"),
	Entry("a label that is a number", withMetadata("{labels: {a: 1}}"), "spec.template.metadata.labels.a", "quotes"),
	Entry("keys that become one", wrt("t", widget(`{a: {__TEMPORAL_NAMESPACE__: 1, "{{temporal_namespace}}": 2}}`)), "spec.template.spec.a", "two keys"),

	Entry("a scaleTargetRef", wrt("t", hpa("scaleTargetRef: {name: a}")), "spec.template.spec.scaleTargetRef", "write scaleTargetRef: {}"),
	Entry("a nested scaleTargetRef", wrt("t", widget("{a: [1, {scaleTargetRef: b}]}")), "spec.template.spec.a[1].scaleTargetRef"),
	Entry("a selector", wrt("t", widget("{selector: {matchLabels: {a: b}}}")), "spec.template.spec.selector.matchLabels", "write matchLabels: {}"),
	Entry("a metric label set by hand", wrt("t", hpa(externalMetric("{matchLabels: {temporal_namespace: prod}}"))),
		"spec.template.spec.metrics[1].external.metric.selector.matchLabels.temporal_namespace", "by hand"),

	Entry("minReplicas 0", wrt("t", hpa("minReplicas: 0")), "spec.template.spec.minReplicas", "minReplicas must not be 0", whyNotZero),
	Entry(`minReplicas "0"`, wrt("t", hpa(`minReplicas: "0"`)), "spec.template.spec.minReplicas", "minReplicas must not be 0"),
	Entry("minReplicas 0.0", raw(`{"apiVersion": "autoscaling/v1", "kind": "HorizontalPodAutoscaler", "spec": {"minReplicas": 0.0, "maxReplicas": 1}}`),
		"spec.template.spec.minReplicas", "minReplicas must not be 0"),
	Entry("minReplicas 0.5", wrt("t", hpa("minReplicas: 0.5")), "spec.template.spec.minReplicas", "whole number"),
	Entry("minReplicas -1", wrt("t", hpa("minReplicas: -1")), "spec.template.spec.minReplicas", "not negative"),
	Entry("minReplicas that wraps to 0 in 32 bits", wrt("t", hpa("minReplicas: 4294967296")), "spec.template.spec.minReplicas", "whole number"),
	Entry("a minimum over the maximum", wrt("t", hpa("minReplicas: 11")), "spec.template.spec.maxReplicas", "at least minReplicas"),
	Entry("an HPA with no spec", wrt("t", "{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler}"), "spec.template.spec.maxReplicas"),
	Entry("an HPA whose spec is text", wrt("t", "{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, spec: a}"), "spec.template.spec"),

	Entry("minReplicaCount 0", wrt("t", scaledObject(temporal(""), "minReplicaCount: 0")), "spec.template.spec.minReplicaCount", "minReplicaCount must not be 0", whyNotZero),
	Entry("idleReplicaCount 0", wrt("t", scaledObject(prometheus, "idleReplicaCount: 0")), "spec.template.spec.idleReplicaCount", "idleReplicaCount must not be 0", whyNotZero),
	Entry("an idle count at the minimum", wrt("t", scaledObject(prometheus, "idleReplicaCount: 1")), "spec.template.spec.idleReplicaCount", "below minReplicaCount"),
	Entry("a maximum of 0", wrt("t", scaledObject(temporal(""), "minReplicaCount: 0, maxReplicaCount: 0"), "allowScaleToZero: true"), "spec.template.spec.maxReplicaCount"),
	Entry("a fallback of 0", wrt("t", scaledObject(prometheus, "fallback: {replicas: 0}")), "spec.template.spec.fallback.replicas"),
	Entry("a pause at 0", wrt("t", scaledObject(prometheus, ""), `overrides: {draining: {metadata: {annotations: {autoscaling.keda.sh/paused-replicas: "0"}}}}`),
		"spec.overrides.draining.metadata.annotations.autoscaling.keda.sh/paused-replicas"),
	Entry("one HPA name for all versions", wrt("t", scaledObject(prometheus, "advanced: {horizontalPodAutoscalerConfig: {name: a}}")),
		"spec.template.spec.advanced.horizontalPodAutoscalerConfig.name"),
	Entry("no triggers", wrt("t", scaledObject("", "")), "spec.template.spec.triggers"),
	Entry("a trigger that is text", wrt("t", scaledObject("temporal", "")), "spec.template.spec.triggers[0]"),
	Entry("a list in trigger metadata", withTrigger("queueTypes: [activity]"), "spec.template.spec.triggers[0].metadata.queueTypes", "a,b,c"),
	Entry("a fixed Build ID", withTrigger("workerDeploymentBuildId: "+buildID), "spec.template.spec.triggers[0].metadata.workerDeploymentBuildId", "by hand"),
	Entry("a fixed legacy buildId", withTrigger("buildId: v1"), "spec.template.spec.triggers[0].metadata.buildId"),
	Entry("selectAllActive", withTrigger("selectAllActive: true"), "spec.template.spec.triggers[0].metadata.selectAllActive"),
	Entry("selectUnversioned", withTrigger(`selectUnversioned: "true"`), "spec.template.spec.triggers[0].metadata.selectUnversioned"),

	Entry("allowScaleToZero on an HPA", wrt("t", hpa(""), "allowScaleToZero: true"), "spec.allowScaleToZero", "temporal trigger"),
	Entry("allowScaleToZero with Prometheus", wrt("t", scaledObject(prometheus, ""), "allowScaleToZero: true"), "spec.allowScaleToZero"),
	Entry("an override that keeps zero but drops the temporal trigger",
		wrt("t", scaledObject(temporal(""), "minReplicaCount: 0"), "allowScaleToZero: true", `overrides: {draining: {spec: {triggers: [`+prometheus+`]}}}`),
		"spec.overrides.draining.spec.minReplicaCount"),
	Entry("zero in another role's override", wrt("t", hpa(""), "overrides: {draining: {spec: {minReplicas: 0}}}"), "spec.overrides.draining.spec.minReplicas"),
	Entry("a fault that overrides inherit, once", wrt("t", hpa("minReplicas: 0"), "overrides: {ramping: {}, current: {}, draining: {}}"), "spec.template.spec.minReplicas"),
	Entry("an override of the kind", wrt("t", budget, "overrides: {current: {kind: Secret}}"), "spec.overrides.current", "cannot change"),
	Entry("an override of the name", wrt("t", budget, "overrides: {current: {metadata: {name: a}}}"), "spec.overrides.current.metadata.name"),
	Entry("an override that is a list", wrt("t", budget, "overrides: {ramping: []}"), "spec.overrides.ramping", "must be an object"),

	Entry("too many bytes", wrt("t", widget(strings.Repeat("a", transformers.MaxTemplateBytes))), "spec.template", "limit of 256 KiB"),
	Entry("too many bytes in an override", wrt("t", budget, "overrides: {current: {a: "+strings.Repeat("a", transformers.MaxTemplateBytes)+"}}"), "spec.overrides.current", "256 KiB"),
	Entry("too many levels", wrt("t", widget(nested(transformers.MaxDepth))), "spec.template", "more than 64 levels"),
	Entry("too many levels for the decoder", raw(`{"a":`+nested(100_000)+`}`), "spec.template", "more than 64 levels"),
)

var _ = Describe("CheckTemplate", func() {
	It("reports every fault at once", func() {
		t := wrt("t", `{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: a}, spec: {minReplicas: 0, maxReplicas: 2, scaleTargetRef: {name: a}}}`,
			"allowScaleToZero: true", "overrides: {ramping: {spec: {maxReplicas: a}}}")
		var paths []string
		for _, fault := range (&transformers.Pipeline{Allowed: transformers.Kinds{}}).CheckTemplate(t) {
			paths = append(paths, fault.Field)
		}
		Expect(paths).To(Equal([]string{"spec.allowScaleToZero", "spec.overrides.ramping.spec.maxReplicas", "spec.template.kind",
			"spec.template.metadata.name", "spec.template.spec.minReplicas", "spec.template.spec.scaleTargetRef"}))
	})

	DescribeTable("accepts",
		func(t *v1alpha1.WorkerResourceTemplate) { Expect(pipeline().CheckTemplate(t)).To(BeEmpty()) },
		Entry("nesting at the limit", wrt("t", widget(nested(transformers.MaxDepth-1)))),
		Entry("brackets in a string", wrt("t", widget(`'"`+nested(100)+`'`))),
		Entry("a base that every override mends", wrt("t", hpa("minReplicas: 20"),
			"overrides: {ramping: &a {spec: {maxReplicas: 30}}, current: *a, draining: *a}")),
		Entry("an HPA name with the Build ID", wrt("t", scaledObject(prometheus, "advanced: {horizontalPodAutoscalerConfig: {name: a-__TEMPORAL_WORKER_BUILD_ID__}}"))),
	)

	It("allows the default kinds when none are given, and never a ScaledJob", func() {
		Expect(new(transformers.Pipeline).CheckTemplate(wrt("t", budget))).To(BeEmpty())
		Expect(new(transformers.Pipeline).CheckTemplate(withMetadata("{}"))).To(HaveLen(1))
		Expect((&transformers.Pipeline{Allowed: transformers.Kinds{{Group: "keda.sh", Kind: "ScaledJob"}}}).CheckTemplate(wrt("t", scaledJob))).To(HaveLen(1))
	})
})

func createdAt(minute int, t *v1alpha1.WorkerResourceTemplate) *v1alpha1.WorkerResourceTemplate {
	t.CreationTimestamp = metav1.NewTime(time.Date(2026, 1, 1, 0, minute, 0, 0, time.UTC))
	return t
}

func budgets(count int) (templates []*v1alpha1.WorkerResourceTemplate) {
	for i := range count {
		templates = append(templates, wrt(fmt.Sprintf("t%03d", i), budget))
	}
	return templates
}

type templates = []*v1alpha1.WorkerResourceTemplate

var _ = DescribeTable("CheckTemplateSet and Render refuse",
	func(ctx context.Context, set templates, loser, words string) {
		refused := transformers.CheckTemplateSet([]string{"a", "b"}, set)
		Expect(refused).To(And(HaveLen(1), HaveKeyWithValue(loser, MatchError(ContainSubstring(words)))))
		out, err := pipeline().Render(ctx, inputFor(twoGroups, set...))
		Expect(err).NotTo(HaveOccurred())
		Expect(out.Refused).To(Equal(refused))
		Expect(out.Manifests).NotTo(ContainElement(HaveField("Template", loser)))
	},
	Entry("an unknown group", templates{wrt("x", budget, "workerGroups: [a, c]")}, "x", `spec.workerGroups[1]: Unsupported value: "c"`),
	Entry("the newer autoscaler", templates{createdAt(2, wrt("x", hpa(""))), createdAt(1, wrt("z", scaledObject(prometheus, "")))}, "x", `from template "z"`),
	Entry("the later name, at one age", templates{createdAt(1, wrt("z", hpa(""))), createdAt(1, wrt("x", hpa("")))}, "z", `from template "x"`),
	Entry("the one that is not created yet", templates{wrt("x", hpa("")), createdAt(1, wrt("z", hpa("")))}, "x", `from template "z"`),
	Entry("only the one that overlaps", templates{wrt("p", hpa(""), "workerGroups: [a]"), wrt("q", hpa("")), wrt("r", hpa(""), "workerGroups: [b]")}, "q", `group "a"`),
	Entry("the template past the object limit", budgets(128), "t127", "more than 256 objects"),
)

var _ = Describe("A template", func() {
	It("tells its kind", func() {
		Expect(transformers.TemplateKind(wrt("t", hpa("minReplicas: 0")))).To(Equal(schema.GroupVersionKind{Group: "autoscaling", Version: "v2", Kind: "HorizontalPodAutoscaler"}))
		Expect(transformers.TemplateKind(wrt("t", "{kind: A}"))).Error().To(MatchError(ContainSubstring("spec.template.apiVersion")))
	})

	It("warns only where it may scale to zero", func() {
		Expect(transformers.TemplateWarnings(withTrigger(""))).To(BeEmpty())
		Expect(transformers.TemplateWarnings(wrt("t", scaledObject(temporal(""), ""), "allowScaleToZero: true"))).To(ConsistOf(ContainSubstring("running activity shows no backlog")))
	})

	DescribeTable("tells whether it uses a temporal trigger",
		func(t *v1alpha1.WorkerResourceTemplate, want bool) {
			Expect(transformers.UsesTemporalTrigger(t)).To(Equal(want))
		},
		Entry("in its body", withTrigger(""), true),
		Entry("in an override", wrt("t", scaledObject(prometheus, ""), `overrides: {draining: {spec: {triggers: [{type: temporal}]}}}`), true),
		Entry("Prometheus", wrt("t", scaledObject(prometheus, "")), false),
		Entry("another kind", wrt("t", widget(`{triggers: [{type: temporal}]}`)), false),
		Entry("no object", wrt("t", "[]"), false),
	)
})
