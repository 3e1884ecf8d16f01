package transformers_test

import (
	"encoding/json"
	"regexp"
	"testing"
	"unicode/utf8"

	. "github.com/onsi/gomega"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

// FuzzTokens compares the token walker with a regular expression.
func FuzzTokens(f *testing.F) {
	f.Add("a __TEMPORAL_NAMESPACE__ {{temporal_worker_build_id}} __FOO__", "prod")
	f.Add("___TEMPORAL_NAMESPACE__TEMPORAL_NAMESPACE__{{{temporal_worker_deployment_name}}", "$1")
	f.Add("__TEMPORAL_{{temporal_namespace}}__", "WORKER_BUILD_ID")
	f.Add("x{{temporal_namespace}}", `"__TEMPORAL_WORKER_BUILD_ID__\`)
	token := regexp.MustCompile(`__TEMPORAL_(WORKER_DEPLOYMENT_NAME|WORKER_BUILD_ID|NAMESPACE)__|\{\{temporal_(worker_deployment_name|worker_build_id|namespace)\}\}`)

	f.Fuzz(func(t *testing.T, text, namespace string) {
		if !utf8.ValidString(text) || !utf8.ValidString(namespace) || text == namespace || len(text) > transformers.MaxTemplateBytes/16 {
			return
		}
		g := NewWithT(t)
		body, err := json.Marshal(map[string]any{"apiVersion": "example.com/v1", "kind": "Widget", "data": []any{map[string]any{text: text}}})
		g.Expect(err).NotTo(HaveOccurred())
		in := input(raw(string(body)))
		in.Version.TemporalNamespace = namespace
		out, err := pipeline().Render(t.Context(), in)
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(out.Refused).To(BeEmpty())

		want := token.ReplaceAllStringFunc(text, func(found string) string {
			groups := token.FindStringSubmatch(found)
			return map[string]string{
				"WORKER_DEPLOYMENT_NAME": "shop_orders", "worker_deployment_name": "shop_orders",
				"WORKER_BUILD_ID": buildID, "worker_build_id": buildID, "NAMESPACE": namespace, "namespace": namespace,
			}[groups[1]+groups[2]]
		})
		g.Expect(out.Manifests[1].Object.Object["data"]).To(Equal([]any{map[string]any{want: want}}))
	})
}

// FuzzInjection checks that no template fails a render, that what CheckTemplate
// refuses has no copy, and that the built-ins are safe on their own output.
func FuzzInjection(f *testing.F) {
	for _, body := range []string{
		budget, scaledJob, "[]", hpa(externalMetric("{matchLabels: {}}")), hpa(externalMetric("{matchLabels: 1}")), hpa(`minReplicas: "0"`),
		widget("{a: [[{scaleTargetRef: {}}], {scaleTargetRef: null}], selector: {matchLabels: null}}"),
		scaledObject(temporal("buildId: __TEMPORAL_WORKER_BUILD_ID__, a: 1.5")+", "+prometheus, "minReplicaCount: 0"),
		scaledObject("null, {type: temporal, metadata: []}", "idleReplicaCount: 0"),
		`{apiVersion: v1, kind: ConfigMap, metadata: {labels: {__TEMPORAL_NAMESPACE__: a}, annotations: null}}`,
	} {
		f.Add(string(wrt("t", body).Spec.Template.Raw), `{}`, false)
		f.Add(string(wrt("t", body).Spec.Template.Raw), `{"spec": {"minReplicaCount": null, "scaleTargetRef": {}}}`, true)
	}

	f.Fuzz(func(t *testing.T, body, override string, allowZero bool) {
		g := NewWithT(t)
		template := raw(body)
		template.Spec.AllowScaleToZero = allowZero
		template.Spec.Overrides = &v1alpha1.TemplateOverrides{Ramping: &raw(override).Spec.Template}
		for _, role := range []v1alpha1.Role{v1alpha1.RoleRamping, v1alpha1.RoleCurrent} {
			in := inputFor(twoGroups, template)
			in.Version.Role = role
			out, err := pipeline().Render(t.Context(), in)
			g.Expect(err).NotTo(HaveOccurred())
			if len(pipeline().CheckTemplate(template)) > 0 || len(out.Refused) > 0 {
				g.Expect(out.Refused).To(HaveKey("t"))
				g.Expect(out.Manifests).To(HaveLen(2))
				return
			}
			g.Expect(out.Manifests).To(HaveLen(4))
			again, err := pipeline(plugin("replay", early, func(m *transformers.Manifests) { m.Items = out.Manifests })).Render(t.Context(), in)
			g.Expect(err).NotTo(HaveOccurred())
			want, err := json.Marshal(out.Manifests)
			g.Expect(err).NotTo(HaveOccurred())
			g.Expect(json.Marshal(again.Manifests)).To(MatchJSON(want))
		}
	})
}
