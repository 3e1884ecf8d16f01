package jsontree_test

import (
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	kjson "sigs.k8s.io/json"

	"github.com/shiftwork-operator/shiftwork/internal/jsontree"
)

func TestJSONTree(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "jsontree")
}

func parse(text string) (tree any) {
	GinkgoHelper()
	Expect(kjson.UnmarshalCaseSensitivePreserveInts([]byte(text), &tree)).To(Succeed())
	return tree
}

var _ = DescribeTable("Covers", func(live, wanted string, covers bool) {
	Expect(jsontree.Covers(parse(live), parse(wanted))).To(Equal(covers))
},
	Entry("allows a default", `{"a":1,"b":2}`, `{"a":1}`, true),
	Entry("allows dropped empty values", `{}`, `{"a":"","b":{},"c":[],"d":false,"e":null}`, true),
	Entry("allows a respelt quantity", `["750m","2","1Gi"]`, `["0.75",2,"1024Mi"]`, true),
	Entry("sees a missing field", `{}`, `{"a":1}`, false),
	Entry("sees a changed value", `{"a":{"b":"1.1"}}`, `{"a":{"b":"1.10"}}`, false),
	Entry("sees an added item", `[1,2]`, `[1]`, false),
	Entry("sees another type", `{"a":{"b":1}}`, `{"a":"x"}`, false),
)

var _ = It("Hash ignores key order and empty objects, and nothing else", func() {
	hash := jsontree.Hash(parse(`{"a":1,"b":[0]}`))
	Expect(jsontree.Hash(parse(`{"b":[0],"c":{"d":{}},"a":1}`))).To(Equal(hash))
	Expect(jsontree.Hash(parse(`{"a":1,"b":[0],"c":0}`))).NotTo(Equal(hash))
})

var _ = It("Differences names each path, in order", func() {
	Expect(jsontree.Differences("spec", parse(`{"z":1,"a":[{"x":1}],"same":2}`), parse(`{"a":[{"x":2},{}],"same":2}`))).
		To(Equal([]string{"spec.a[0].x", "spec.a[1]", "spec.z"}))
})

var _ = It("ReplaceString replaces whole strings only", func() {
	Expect(jsontree.ReplaceString(parse(`{"a":["x","xx"],"x":"x"}`), "x", "y")).To(Equal(parse(`{"a":["y","xx"],"x":"y"}`)))
})
