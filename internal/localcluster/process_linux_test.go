package localcluster_test

import (
	"encoding/json"
	"net"
	"os"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
)

var _ = It("ends its servers when their owner is killed", func(ctx SpecContext) {
	owner := must(cluster.StartOperator(localcluster.OperatorOptions{
		Binary: must(os.Executable()),
		Env:    []string{ownerEnv + "=true", "TMPDIR=" + GinkgoT().TempDir(), "SHIFTWORK_TOOLS=" + os.Getenv("SHIFTWORK_TOOLS")},
	}))
	DeferCleanup(owner.Kill)
	var owned localcluster.Handle
	Eventually(ctx, func() error { return json.Unmarshal([]byte(owner.Log()), &owned) }).Should(Succeed())
	takePort := func() error {
		listener, err := net.Listen("tcp", owned.TemporalAddress)
		if err != nil {
			return err
		}
		return listener.Close()
	}
	Expect(takePort()).NotTo(Succeed())

	owner.Kill()
	Eventually(ctx, takePort).Should(Succeed())
}, specTimeout)
