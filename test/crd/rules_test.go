package crd_test

import (
	"context"
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

const (
	pod    = `{spec: {containers: [{name: worker, image: "worker:v1"}]}}`
	worker = `
apiVersion: temporal.io/v1alpha1
kind: WorkerDeployment
metadata: {name: worker}
spec:
  workerOptions: {connectionRef: {name: temporal}, temporalNamespace: default}
  rollout: {strategy: AllAtOnce}
  template: ` + pod
	template = `
apiVersion: temporal.io/v1alpha1
kind: WorkerResourceTemplate
metadata: {name: budget}
spec:
  workerDeploymentRef: {name: worker}
  template: {apiVersion: policy/v1, kind: PodDisruptionBudget}`
	connection = `
apiVersion: temporal.io/v1alpha1
kind: Connection
metadata: {name: checked}
spec: {hostPort: "temporal.example.com:7233"}`
)

func named(name string) string { return `metadata: {name: ` + name + `}` }

func steps(list string) string {
	return `spec: {rollout: {strategy: Progressive, steps: [` + list + `]}}`
}

func pause(duration string) string {
	return steps(`{rampPercentage: 10, pauseDuration: "` + duration + `"}`)
}

func ramps(percentages ...int) string {
	var list []string
	for _, percentage := range percentages {
		list = append(list, fmt.Sprintf("{rampPercentage: %d, pauseDuration: 1m}", percentage))
	}
	return steps(strings.Join(list, ","))
}

func gate(fields string) string {
	return `spec: {rollout: {gate: {workflowType: Check, ` + fields + `}}}`
}

func groups(names ...string) string {
	var list []string
	for _, name := range names {
		list = append(list, `{name: `+name+`, deployment: {template: `+pod+`}}`)
	}
	return `spec: {template: null, workerGroups: [` + strings.Join(list, ",") + `]}`
}

func upTo(last int) (numbers []int) {
	for n := 1; n <= last; n++ {
		numbers = append(numbers, n)
	}
	return numbers
}

const fromSecret = `inputFrom: {secretKeyRef: {name: input, key: k}}`

var _ = DescribeTable("The API server refuses",
	func(ctx context.Context, manifest, patch string, words ...string) {
		_, err := tryCreate(ctx, patched(manifest, patch))
		for _, word := range words {
			Expect(err).To(MatchError(ContainSubstring(word)))
		}
		Expect(err).NotTo(MatchError(ContainSubstring("evaluating rule")), "a rule failed to run")
	},
	Entry("steps that fall", worker, ramps(50, 10), "spec.rollout.steps", "must be higher than the one before"),
	Entry("steps that stay level", worker, ramps(10, 10), "spec.rollout.steps", "must be higher than the one before"),
	Entry("21 steps", worker, ramps(upTo(21)...), "spec.rollout.steps", "at most 20"),
	Entry("a ramp of 0", worker, ramps(0), "steps[0].rampPercentage", "greater than or equal to 1"),
	Entry("a ramp of 100", worker, ramps(100), "steps[0].rampPercentage", "less than or equal to 99"),
	Entry("Progressive with no steps", worker, steps(""), "spec.rollout", "steps are required"),
	Entry("a step with no end", worker, steps("{rampPercentage: 10}"), "steps[0]", "needs a pauseDuration"),
	Entry("a pause in days", worker, pause("5d"), "steps[0].pauseDuration", "5d is 120h"),
	Entry("a pause in words", worker, pause("ten"), "steps[0].pauseDuration", "such as 30s"),
	Entry("a pause with no unit", worker, pause("30"), "steps[0].pauseDuration", "such as 30s"),
	Entry("a pause under a second", worker, pause("500ms"), "steps[0].pauseDuration", "at least 1s"),
	Entry("a sunset delay in days", worker, `spec: {sunset: {deleteDelay: 5d}}`, "spec.sunset.deleteDelay", "5d is 120h"),
	Entry("a negative sunset delay", worker, `spec: {sunset: {scaledownDelay: -1h}}`, "spec.sunset.scaledownDelay", "must be a duration"),
	Entry("an unknown strategy", worker, `spec: {rollout: {strategy: Canary}}`, "spec.rollout.strategy", `"Progressive"`),
	Entry("an unknown deletion policy", worker, `spec: {deletionPolicy: Keep}`, "spec.deletionPolicy", `"Orphan"`),
	Entry("a misspelt field", worker, `spec: {replica: 2}`, `unknown field "spec.replica"`),

	Entry("a dotted name", worker, named("orders.v2"), "metadata.name cannot contain '.'", "use '-'"),
	Entry("a name of 64 characters", worker, named(strings.Repeat("a", 64)), "metadata.name", "more than 63 characters"),
	Entry("a Build ID with a quote", worker, `spec: {workerOptions: {unsafeCustomBuildID: "it's"}}`, "unsafeCustomBuildID", "should match"),
	Entry("an empty Temporal namespace", worker, `spec: {workerOptions: {temporalNamespace: ""}}`, "temporalNamespace", "at least 1"),

	Entry("no Pod shape", worker, `spec: {template: null}`, "exactly one of template, deployment and workerGroups"),
	Entry("template beside deployment", worker, `spec: {deployment: {template: `+pod+`}}`, "exactly one of template, deployment and workerGroups"),
	Entry("template beside workerGroups", worker, `spec: {workerGroups: [{name: a, deployment: {template: `+pod+`}}]}`, "exactly one of"),
	Entry("replicas beside deployment", worker, `spec: {template: null, replicas: 2, deployment: {template: `+pod+`}}`, "move them into deployment"),
	Entry("a selector in deployment", worker, `spec: {template: null, deployment: {selector: {}, template: `+pod+`}}`, `unknown field "spec.deployment.selector"`),
	Entry("a group named default", worker, groups("default"), "workerGroups[0].name", "reserved"),
	Entry("a group name of 25 characters", worker, groups(strings.Repeat("a", 25)), "workerGroups[0].name", "24"),
	Entry("two groups of one name", worker, groups("a", "a"), "workerGroups[1]", "Duplicate"),
	Entry("17 groups", worker, groups(strings.Split("a b c d e f g h i j k l m nn o p q", " ")...), "spec.workerGroups", "at most 16"),
	Entry("a transformer named twice", worker, `spec: {transformers: [{name: a}, {name: a}]}`, "transformers[1]", "Duplicate"),

	Entry("an unknown gate encoding", worker, gate("encoding: xml"), "gate.encoding", `"json/plain"`),
	Entry("binary/protobuf with no message type", worker, gate("encoding: binary/protobuf, "+fromSecret), "spec.rollout.gate", "needs messageType"),
	Entry("binary input written in line", worker, gate("encoding: binary/plain, input: abc"), "spec.rollout.gate", "only from inputFrom"),
	Entry("gate input from nowhere", worker, gate("inputFrom: {}"), "gate.inputFrom", "exactly one of configMapKeyRef or secretKeyRef"),
	Entry("gate input from two places", worker, gate("inputFrom: {secretKeyRef: {name: a, key: k}, configMapKeyRef: {name: a, key: k}}"), "gate.inputFrom", "exactly one"),
	Entry("a gate timeout in words", worker, gate("timeout: ten"), "gate.timeout", "must be a duration"),
	Entry("a step's gate with a bad encoding", worker,
		steps("{rampPercentage: 1, pauseDuration: 1s, gate: {workflowType: A, encoding: binary/plain}}"), "steps[0].gate", "only from inputFrom"),

	Entry("a template with no reference", template, `spec: {workerDeploymentRef: null}`, "exactly one of workerDeploymentRef"),
	Entry("a template with both references", template, `spec: {temporalWorkerDeploymentRef: {name: worker}}`, "exactly one of workerDeploymentRef"),
	Entry("a template that is text", template, `spec: {template: text}`, "spec.template", "must be of type object"),

	Entry("an address with a scheme", connection, `spec: {hostPort: "https://temporal.example.com:7233"}`, "spec.hostPort", "no scheme"),
	Entry("an address with no port", connection, `spec: {hostPort: temporal.example.com}`, "spec.hostPort", "host:port"),
	Entry("two credentials", connection, `spec: {mutualTLSSecretRef: {name: a}, apiKeySecretRef: {name: a, key: k}}`, "Only one of"),
	Entry("two credentials for the operator", connection,
		`spec: {operatorCredentials: {mutualTLSSecretRef: {name: a}, apiKeySecretRef: {name: a, key: k}}}`, "spec.operatorCredentials", "Only one of"),
)

var _ = DescribeTable("The API server accepts",
	func(ctx context.Context, manifest, patch string) {
		Expect(tryCreate(ctx, patched(manifest, patch))).Error().NotTo(HaveOccurred())
	},
	Entry("the least worker", worker, "{}"),
	Entry("a name of 63 characters", worker, named(strings.Repeat("a", 63))),
	Entry("20 rising steps", worker, ramps(upTo(20)...)),
	Entry("a pause of one second", worker, pause("1s")),
	Entry("a pause in two units", worker, pause("1h30m")),
	Entry("a pause with a fraction", worker, pause("1.5h")),
	Entry("a step that waits for approval", worker, steps("{rampPercentage: 10, requireApproval: true}")),
	Entry("sunset delays of zero", worker, `spec: {sunset: {scaledownDelay: 0s, deleteDelay: "0"}}`),
	Entry("the deployment shape", worker, `spec: {template: null, deployment: {replicas: 2, strategy: {type: Recreate}, template: `+pod+`}}`),
	Entry("worker groups", worker, groups("activities", "workflows")),
	Entry("a ClusterConnection reference", worker, `spec: {workerOptions: {connectionRef: {kind: ClusterConnection}}}`),
	Entry("gate input that is an object", worker, gate("input: {a: [1, 2]}")),
	Entry("gate input that is text", worker, gate("input: abc")),
	Entry("json/protobuf input", worker, gate("encoding: json/protobuf, input: {a: 1}")),
	Entry("binary/plain input from a Secret", worker, gate("encoding: binary/plain, "+fromSecret)),
	Entry("binary/protobuf input with its type", worker, gate("encoding: binary/protobuf, messageType: a.B, "+fromSecret)),
	Entry("a template's older reference", template, `spec: {workerDeploymentRef: null, temporalWorkerDeploymentRef: {name: worker}}`),
	Entry("a private CA", connection, `spec: {tls: {serverName: temporal.internal, caCertSecretRef: {name: ca}}}`),
	Entry("a ClusterConnection", connection, `kind: ClusterConnection`),
)

var _ = DescribeTable("An edit",
	func(ctx context.Context, manifest, patch string, outcome OmegaMatcher) {
		object := patched(manifest, `metadata: {name: null, generateName: edited-}`)
		object, err := resourceOf(object).Create(ctx, object, metav1.CreateOptions{})
		Expect(err).NotTo(HaveOccurred())
		_, err = resourceOf(object).Patch(ctx, object.GetName(), types.MergePatchType, toJSON(patch), metav1.PatchOptions{})
		Expect(err).To(outcome)
	},
	Entry("of temporalNamespace is refused, with the safe way", worker, `spec: {workerOptions: {temporalNamespace: other}}`,
		MatchError(And(ContainSubstring("temporalNamespace cannot be changed"), ContainSubstring("create a second WorkerDeployment")))),
	Entry("of connectionRef is accepted", worker, `spec: {workerOptions: {connectionRef: {name: other}}}`, Succeed()),
	Entry("to another spec shape is accepted", worker, groups("a"), Succeed()),
	Entry("of a template's reference is refused", template, `spec: {workerDeploymentRef: {name: other}}`,
		MatchError(ContainSubstring("workerDeploymentRef is immutable"))),
	Entry("of a template's reference by its older name is refused", template, `spec: {workerDeploymentRef: null, temporalWorkerDeploymentRef: {name: other}}`,
		MatchError(ContainSubstring("workerDeploymentRef is immutable"))),
	Entry("of the reference's spelling alone is accepted", template, `spec: {workerDeploymentRef: null, temporalWorkerDeploymentRef: {name: worker}}`, Succeed()),
)

var _ = DescribeTable("A file and its stored form have one Build ID",
	func(ctx context.Context, podSpec string) {
		identify := func(content map[string]any) v1alpha1.Identity {
			var decoded v1alpha1.WorkerDeployment
			Expect(runtime.DefaultUnstructuredConverter.FromUnstructured(content, &decoded)).To(Succeed())
			Expect(decoded.Validate()).To(BeEmpty())
			identity, err := decoded.Spec.Identify()
			Expect(err).NotTo(HaveOccurred())
			return identity
		}
		file := patched(worker, `spec: {template: {spec: `+podSpec+`}}`)
		stored, err := tryCreate(ctx, file)
		Expect(err).NotTo(HaveOccurred())
		Expect(identify(stored.Object)).To(Equal(identify(file.Object)))
	},
	Entry("with a port", `{containers: [{name: w, image: w, ports: [{containerPort: 80}]}]}`),
	Entry("with a gRPC probe", `{containers: [{name: w, image: w, readinessProbe: {grpc: {port: 80}}}]}`),
	Entry("with a variable from a Secret", `{containers: [{name: w, image: w, env: [{name: A, valueFrom: {secretKeyRef: {name: a, key: k}}}]}]}`),
	Entry("with a variable from a file", `{containers: [{name: w, image: w, env: [{name: A, valueFrom: {fileKeyRef: {volumeName: a, path: p, key: k}}}]}]}`),
	Entry("with an Azure disk", `{volumes: [{name: a, azureDisk: {diskName: a, diskURI: b}}]}`),
	Entry("with an iSCSI disk", `{volumes: [{name: a, iscsi: {iqn: a, lun: 0, targetPortal: b}}]}`),
	Entry("with an RBD disk", `{volumes: [{name: a, rbd: {image: a, monitors: [b]}}]}`),
	Entry("with a ScaleIO disk", `{volumes: [{name: a, scaleIO: {gateway: a, system: b, volumeName: d, secretRef: {name: c}}}]}`),
)
