package connections

import (
	"context"
	"errors"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// What needs a server is tested in test/contract/connections.
func TestConnections(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Connections")
}

// versionReader gives every object one resourceVersion.
type versionReader struct {
	client.Reader
	version string
	err     error
	gets    int
}

func (r *versionReader) Get(_ context.Context, _ client.ObjectKey, o client.Object, _ ...client.GetOption) error {
	r.gets++
	o.SetResourceVersion(r.version)
	return r.err
}

var _ = Describe("Secrets", func() {
	var (
		watch, live *versionReader
		secrets     *Secrets
	)
	get := func(name string) error {
		_, err := secrets.Get(context.Background(), "shop", name)
		return err
	}
	BeforeEach(func() {
		watch, live = &versionReader{version: "1"}, &versionReader{version: "1"}
		secrets = &Secrets{metadata: watch, live: live, entries: map[types.NamespacedName]*secretEntry{}}
	})

	It("fetches once while the watch catches up with what was fetched", func() {
		live.version = "2"
		Expect(errors.Join(get("api"), get("api"))).To(Succeed())
		watch.version = "2"
		Expect(get("api")).To(Succeed())
		Expect(live.gets).To(Equal(1))
	})

	It("does not remember a failed fetch", func() {
		live.err = errors.New("the API server is restarting")
		Expect(get("api")).To(MatchError(live.err))
		live.err = nil
		Expect(get("api")).To(Succeed())
	})

	It("drops the values that are not in use", func() {
		secrets.keepWhile(func(key types.NamespacedName) bool { return key.Name == "used" })
		Expect(errors.Join(get("used"), get("unused"))).To(Succeed())
		secrets.sweep()
		Expect(secrets.entries).To(HaveLen(2))
		secrets.sweep()
		Expect(secrets.entries).To(And(HaveLen(1), HaveKey(HaveField("Name", "used"))))
	})
})
