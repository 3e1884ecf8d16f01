package install_test

import (
	"os"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	lua "github.com/yuin/gopher-lua"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	. "github.com/shiftwork-operator/shiftwork/test/harness"
	"github.com/shiftwork-operator/shiftwork/test/install/release"
)

// argoHealth runs the health check in Argo CD's own interpreter, with no string library, and returns "status: message".
func argoHealth(object *unstructured.Unstructured) string {
	GinkgoHelper()
	state := lua.NewState(lua.Options{SkipOpenLibs: true})
	defer state.Close()
	lua.OpenBase(state)
	state.SetGlobal("obj", toLua(state, object.Object))
	Expect(state.DoFile(InRepo("config/argocd/health.lua"))).To(Succeed())
	health := state.Get(-1)
	return state.GetField(health, "status").String() + ": " + state.GetField(health, "message").String()
}

func toLua(state *lua.LState, value any) lua.LValue {
	table := state.NewTable()
	switch value := value.(type) {
	case map[string]any:
		for key, item := range value {
			table.RawSetString(key, toLua(state, item))
		}
	case []any:
		for _, item := range value {
			table.Append(toLua(state, item))
		}
	case string:
		return lua.LString(value)
	case int64:
		return lua.LNumber(value)
	case float64:
		return lua.LNumber(value)
	case bool:
		return lua.LBool(value)
	default:
		return lua.LNil
	}
	return table
}

func toUnstructured(typed any) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: Must(runtime.DefaultUnstructuredConverter.ToUnstructured(typed))}
}

// The installation's specs run the check on the statuses of a real rollout.
var _ = Describe("Argo CD's health check", func() {
	DescribeTable("reads", func(status, want string) {
		Expect(argoHealth(objectsIn("{kind: WorkerDeployment, metadata: {generation: 2}, status: " + status + "}")[0])).To(HavePrefix(want))
	},
		Entry("no status", "null", "Progressing"),
		Entry("an older generation's success", `{observedGeneration: 1, conditions: [{type: Ready, status: "True"}]}`, "Progressing"),
		Entry("an older generation's failure", `{observedGeneration: 1, conditions: [{type: Ready, status: "False"}, {type: Stalled, status: "True"}]}`, "Progressing"),
		Entry("a ramp", `{observedGeneration: 2, conditions: [{type: Ready, status: "False", reason: Ramping, message: m}, {type: Progressing, status: "True"}]}`, "Progressing: m"),
		Entry("a pause", `{observedGeneration: 2, conditions: [{type: Ready, status: "False", reason: Paused}, {type: Progressing, status: "True"}]}`, "Suspended"),
		Entry("a template that cannot be applied", `{observedGeneration: 2, conditions: [{type: Ready, status: "False", reason: ApplyFailed}]}`, "Degraded"),
	)

	It("is added to argocd-cm by the kustomize component", func() {
		dir := filepath.Dir(WriteFile("kustomization.yaml", "{resources: [cm.yaml], components: [argocd]}"))
		Expect(os.WriteFile(filepath.Join(dir, "cm.yaml"), []byte("{apiVersion: v1, kind: ConfigMap, metadata: {name: argocd-cm}, data: {url: kept}}"), 0o600)).To(Succeed())
		Expect(os.CopyFS(filepath.Join(dir, "argocd"), os.DirFS(InRepo("config/argocd")))).To(Succeed())
		script, built := string(Must(os.ReadFile(InRepo("config/argocd/health.lua")))), objectsIn(Must(release.Tool("kustomize", "build", dir)))[0]
		Expect(built.GetName()).To(Equal("argocd-cm"))
		Expect(built.Object["data"]).To(Equal(map[string]any{
			"url": "kept",
			"resource.customizations.health.temporal.io_WorkerDeployment":       script,
			"resource.customizations.health.temporal.io_WorkerResourceTemplate": script,
		}))
	})
})
