package sdk

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

type shared struct {
	Image string `json:"image" required:"true"`
}

type settings struct {
	shared
	Count  int32             `json:"count"`
	Big    int64             `json:"big"`
	Memory resource.Quantity `json:"memory"`
	Env    []corev1.EnvVar   `json:"env"`
	Free   any               `json:"free"`
}

var _ = Describe("Parameters", func() {
	It("keep 64-bit integers", func() {
		Expect(decodeParameters[settings]([]byte(`{"image":"i","big":9007199254740993,"free":9007199254740993}`))).To(
			Equal(settings{Image: "i", Big: 9007199254740993, Free: int64(9007199254740993)}))
	})

	DescribeTable("are refused by name", func(given, message string) {
		_, err := decodeParameters[settings]([]byte(given))
		Expect(err).To(MatchError(HavePrefix(message)))
	},
		Entry("unknown", `{"imag":"i"}`, `unknown parameter "imag"; it takes image, count, big, memory, env, free`),
		Entry("in another case", `{"Image":"i"}`, `unknown parameter "Image"`),
		Entry("unknown, further in", `{"env":[{"nam":"A"}]}`, `unknown parameter "env[0].nam"`),
		Entry("mistyped", `{"image":3}`, `parameter "image": want string, got number`),
		Entry("mistyped, further in", `{"env":[{"value":true}]}`, `parameter "env.value": want string, got bool`),
		Entry("out of range", `{"count":3000000000}`, `parameter "count": want int32, got number 3000000000`),
		Entry("refused by its own type", `{"image":"i","memory":"lots"}`, `parameter "memory": quantities must match`),
		Entry("missing", ``, `parameter "image" is required`),
		Entry("no object", `[]`, `parameters must be a JSON object`),
	)

	It("are refused by a transformer that takes none", func() {
		Expect(decodeParameters[NoParameters]([]byte(`{"a":1}`))).Error().To(MatchError(`unknown parameter "a"; it takes none`))
	})
})
