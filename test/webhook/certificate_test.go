package webhook_test

import (
	"crypto/tls"
	"encoding/base64"
	"fmt"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/client-go/util/cert"

	. "github.com/shiftwork-operator/shiftwork/test/harness"
	"github.com/shiftwork-operator/shiftwork/test/install/release"
)

const serviceHost = "shiftwork-webhook.shiftwork-system.svc"

func decoded(object, path string) []byte {
	GinkgoHelper()
	return Must(base64.StdEncoding.DecodeString(Must(chart.Get(object, "-o=jsonpath={"+path+"}"))))
}

func caBundle() []byte { return decoded(configuration, ".webhooks[0].clientConfig.caBundle") }

// served checks a replica's certificate against a bundle, as the API server does, and returns it.
func served(replica *release.Replica, bundle []byte) (string, error) {
	roots, err := cert.NewPoolFromBytes(bundle)
	if err != nil {
		return "", err
	}
	connection, err := tls.Dial("tcp", replica.Addresses["webhook"], &tls.Config{RootCAs: roots, ServerName: serviceHost})
	if err != nil {
		return "", err
	}
	defer connection.Close()
	return string(connection.ConnectionState().PeerCertificates[0].Raw), nil
}

var _ = Describe("The webhook's certificate", func() {
	stored := func() string {
		certificates, err := cert.ParseCertsPEM(decoded("secret/shiftwork-webhook", `.data.tls\.crt`))
		if err != nil {
			return "none"
		}
		return string(certificates[0].Raw)
	}
	awaitShared := func() {
		GinkgoHelper()
		Eventually(func(g Gomega) {
			bundle, want := caBundle(), stored()
			g.Expect(served(leader, bundle)).To(Equal(want))
			g.Expect(served(follower, bundle)).To(Equal(want))
		}).Should(Succeed())
		Eventually(func() error {
			chart.Service.RouteTo(follower)
			return bare().try(worker("")).err
		}).Should(Succeed())
	}
	patch := func(object, kind, patch string) {
		GinkgoHelper()
		Must(chart.Kubectl("patch", "-n", chart.Namespace, object, "--type="+kind, "-p="+patch))
	}

	It("is renewed before it expires, while the one in use stays trusted", func() {
		inUse := Must(cert.ParseCertsPEM(caBundle()))[0]
		chain, key, err := cert.GenerateSelfSignedCertKeyWithOptions(cert.SelfSignedCertKeyOptions{Host: serviceHost, MaxAge: 30 * 24 * time.Hour})
		Expect(err).NotTo(HaveOccurred())
		patch("secret/shiftwork-webhook", "merge", fmt.Sprintf(`{"stringData": {"tls.crt": %[1]q, "ca.crt": %[1]q, "tls.key": %q}}`, chain, key))
		Eventually(func() time.Time {
			return Must(cert.ParseCertsPEM(decoded("secret/shiftwork-webhook", `.data.tls\.crt`)))[0].NotAfter
		}).Should(BeTemporally(">", time.Now().AddDate(0, 11, 0)))
		awaitShared()
		Expect(cert.ParseCertsPEM(caBundle())).To(HaveExactElements(Not(Equal(inUse)), Equal(inUse)))
	})

	It("is made again when its Secret is emptied, and trusted again when the bundle is dropped", func() {
		before := stored()
		patch("secret/shiftwork-webhook", "merge", `{"data": null}`)
		awaitShared()
		Expect(stored()).NotTo(Equal(before))
		patch(configuration, "json", `[{"op": "remove", "path": "/webhooks/0/clientConfig/caBundle"}]`)
		awaitShared()
	})
})
