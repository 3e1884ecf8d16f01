package install_test

import (
	"os/exec"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/shiftwork-operator/shiftwork/test/harness"
)

var _ = DescribeTable("The operator refuses to start with", func(args, mend string) {
	command := exec.Command(InRepo("bin/shiftwork"), append(strings.Fields(args), "--version")...)
	out, err := command.CombinedOutput()
	Expect(err).To(MatchError("exit status 2"))
	Expect(string(out)).To(ContainSubstring(mend))
},
	Entry("a webhook with no certificate", "--webhook-bind-address=127.0.0.1:9443", "needs either --webhook-cert-dir"),
	Entry("a webhook with two", "--webhook-bind-address=127.0.0.1:9443 --webhook-cert-dir=a --webhook-secret=b --webhook-configuration=c", "needs either"),
	Entry("a Secret with no configuration", "--webhook-bind-address=127.0.0.1:9443 --webhook-secret=b", "with --webhook-configuration"),
	Entry("a port for an address", "--webhook-bind-address=9443", "write host:port"),
	Entry("a certificate for plain metrics", "--metrics-cert-dir=a", "needs --metrics-secure"),
)
