// Package install_test installs the chart with real Helm, and runs the operator as the chart would.
package install_test

import (
	"context"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	logf "sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
	. "github.com/shiftwork-operator/shiftwork/test/harness"
	"github.com/shiftwork-operator/shiftwork/test/install/release"
)

func TestInstall(t *testing.T) {
	RegisterFailHandler(Fail)
	Configure()
	logf.SetLogger(GinkgoLogr)
	RunSpecs(t, "Install")
}

// site is a cluster that starts with none of Shiftwork's CRDs.
type site struct {
	localcluster.Handle
	audit release.Audit
}

func startSite(ctx context.Context) site {
	GinkgoHelper()
	audit := release.NewAudit("{level: Metadata, userGroups: [system:serviceaccounts]}")
	cluster := Must(localcluster.Start(ctx, localcluster.Options{
		// Some distributions have this plugin on. It asks for more of whoever sets owner references.
		APIServerArgs: append(audit.Flags, "--enable-admission-plugins=OwnerReferencesPermissionEnforcement", "--feature-gates=ImageVolume=true"),
	}))
	DeferCleanup(cluster.Stop)
	return site{cluster.Handle, audit}
}

// denied lists what the API server has refused a release's operator, whether or not the operator said so.
func (s site) denied(r *release.Release) (requests []string) {
	made := 0
	for _, event := range s.audit.Events() {
		if event.User.Username != r.User() {
			continue
		}
		if made++; event.Annotations["authorization.k8s.io/decision"] == "forbid" {
			requests = append(requests, event.Verb+" "+event.RequestURI)
		}
	}
	Expect(made).NotTo(BeZero())
	return requests
}

// may asks the API server about a release's operator, in the words of kubectl auth can-i.
func may(r *release.Release, args ...string) bool {
	_, err := r.Kubectl(append([]string{"auth", "can-i", "--as", r.User()}, args...)...)
	return err == nil
}
