package webhook

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/url"
	"slices"
	"sync/atomic"
	"time"

	"github.com/go-logr/logr"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/cert"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

const (
	// renewBefore is a third of a certificate's year.
	renewBefore    = 120 * 24 * time.Hour
	checkEvery     = 12 * time.Hour
	retryAfter     = 5 * time.Second
	refreshTimeout = 30 * time.Second
)

// Certificate makes and renews the webhook's certificate, shares it among
// replicas through a Secret, and has the API server trust it. Every replica does
// all of this, and the API server's conflicts settle who was first.
//
// It reads the Secret itself, since a volume lags by a minute or more, and it
// needs access to no object but the two that it names.
type Certificate struct {
	Client kubernetes.Interface
	// Secret must exist, and may be empty.
	Secret types.NamespacedName
	// Configuration names the ValidatingWebhookConfiguration, which says what hosts the certificate is for.
	Configuration string
	Log           logr.Logger

	serving atomic.Pointer[tls.Certificate]
}

// Get is for tls.Config's GetCertificate.
func (c *Certificate) Get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	if serving := c.serving.Load(); serving != nil {
		return serving, nil
	}
	return nil, errors.New("the webhook has no certificate yet")
}

// NeedLeaderElection is false: every replica serves.
func (*Certificate) NeedLeaderElection() bool { return false }

// Start keeps the certificate good until the context ends.
func (c *Certificate) Start(ctx context.Context) error {
	changed := make(chan struct{}, 1)
	go watchOne(ctx, c.Client.CoreV1().RESTClient(), "secrets", c.Secret, &corev1.Secret{}, changed)
	go watchOne(ctx, c.Client.AdmissionregistrationV1().RESTClient(), "validatingwebhookconfigurations",
		types.NamespacedName{Name: c.Configuration}, &admissionv1.ValidatingWebhookConfiguration{}, changed)
	var lastFailure string
	for {
		wait := checkEvery
		if err := c.refresh(ctx); err == nil {
			lastFailure = ""
		} else if wait = retryAfter; !apierrors.IsConflict(err) && ctx.Err() == nil && err.Error() != lastFailure {
			lastFailure = err.Error()
			c.Log.Error(err, "Cannot keep the webhook's certificate")
		}
		select {
		case <-ctx.Done():
			return nil
		case <-changed:
		case <-time.After(wait):
		}
	}
}

func watchOne(ctx context.Context, client cache.Getter, resource string, key types.NamespacedName, example runtime.Object, changed chan<- struct{}) {
	tell := func(any) {
		select {
		case changed <- struct{}{}:
		default:
		}
	}
	_, informer := cache.NewInformerWithOptions(cache.InformerOptions{
		ListerWatcher: cache.NewListWatchFromClient(client, resource, key.Namespace, fields.OneTermEqualSelector(metav1.ObjectNameField, key.Name)),
		ObjectType:    example,
		Handler:       cache.ResourceEventHandlerFuncs{AddFunc: tell, DeleteFunc: tell, UpdateFunc: func(_, object any) { tell(object) }},
	})
	informer.RunWithContext(ctx)
}

// refresh makes at most one write, whose event brings the next refresh. So a
// certificate is served only once the configuration has been seen to trust it.
func (c *Certificate) refresh(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, refreshTimeout)
	defer cancel()
	configurations, secrets := c.Client.AdmissionregistrationV1().ValidatingWebhookConfigurations(), c.Client.CoreV1().Secrets(c.Secret.Namespace)
	configuration, err := configurations.Get(ctx, c.Configuration, metav1.GetOptions{})
	if err != nil {
		return err
	}
	secret, err := secrets.Get(ctx, c.Secret.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	hosts := hostsOf(configuration)
	if len(hosts) == 0 {
		return fmt.Errorf("ValidatingWebhookConfiguration %s has no webhook", c.Configuration)
	}
	pair, err := tls.X509KeyPair(secret.Data[corev1.TLSCertKey], secret.Data[corev1.TLSPrivateKeyKey])
	if err != nil || !lasts(pair.Leaf, secret.Data[v1alpha1.CAKey], hosts) {
		if secret.Data, err = issue(hosts, configuration.Webhooks[0].ClientConfig.CABundle); err != nil {
			return fmt.Errorf("make a certificate: %w", err)
		}
		if _, err = secrets.Update(ctx, secret, metav1.UpdateOptions{}); err == nil {
			c.Log.Info("Made a new certificate for the webhook", "secret", c.Secret.String())
		}
		return err
	}
	if trust(configuration, secret.Data[v1alpha1.CAKey]) {
		_, err = configurations.Update(ctx, configuration, metav1.UpdateOptions{})
		return err
	}
	c.serving.Store(&pair)
	return nil
}

func hostsOf(configuration *admissionv1.ValidatingWebhookConfiguration) (hosts []string) {
	for _, hook := range configuration.Webhooks {
		if service := hook.ClientConfig.Service; service != nil {
			hosts = append(hosts, service.Name+"."+service.Namespace+".svc")
		} else if address, err := url.Parse(*hook.ClientConfig.URL); err == nil { // the API server demands one of the two
			hosts = append(hosts, address.Hostname())
		}
	}
	return hosts
}

// lasts reports whether the bundle vouches for the certificate, at every host, until well after now.
func lasts(leaf *x509.Certificate, bundle []byte, hosts []string) bool {
	roots, err := cert.NewPoolFromBytes(bundle)
	return err == nil && !slices.ContainsFunc(hosts, func(host string) bool {
		_, err := leaf.Verify(x509.VerifyOptions{Roots: roots, DNSName: host, CurrentTime: time.Now().Add(renewBefore)})
		return err != nil
	})
}

// issue makes a certificate under a new CA, whose key is thrown away. The bundle
// keeps the CA that was trusted last, for the replicas that have not switched yet.
func issue(hosts []string, trusted []byte) (map[string][]byte, error) {
	var addresses []net.IP
	for _, host := range hosts {
		if ip := net.ParseIP(host); ip != nil {
			addresses = append(addresses, ip)
		}
	}
	// The first host goes into the common name, which has room for only 64 characters.
	chain, key, err := cert.GenerateSelfSignedCertKey("shiftwork-webhook", addresses, hosts)
	if err != nil {
		return nil, err
	}
	certificates, err := cert.ParseCertsPEM(chain)
	if err != nil {
		return nil, err
	}
	authorities := certificates[1:]
	if last, err := cert.ParseCertsPEM(trusted); err == nil {
		authorities = append(authorities, last[0])
	}
	bundle, err := cert.EncodeCertificates(authorities...)
	return map[string][]byte{corev1.TLSCertKey: chain, corev1.TLSPrivateKeyKey: key, v1alpha1.CAKey: bundle}, err
}

// trust sets every webhook's bundle, and reports whether any had another.
func trust(configuration *admissionv1.ValidatingWebhookConfiguration, bundle []byte) (changed bool) {
	for i := range configuration.Webhooks {
		config := &configuration.Webhooks[i].ClientConfig
		changed = changed || !bytes.Equal(config.CABundle, bundle)
		config.CABundle = bundle
	}
	return changed
}
