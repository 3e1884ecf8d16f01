package temporal

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
)

// profile is everything that a client is made from. It holds Secrets' values, so it is never printed.
type profile struct {
	// namespace is the Kubernetes one. No two share a client.
	namespace            string
	hostPort, serverName string
	tls                  bool
	ca                   value
	operator, workers    credential
}

type credential struct {
	apiKey, cert, key, ca value
}

// value is one key of a Secret. The zero value is none.
type value struct {
	secret, key, data string
}

func (v value) invalid(problem string) error {
	return fmt.Errorf("%w: key %q of Secret %q %s", ErrSecretInvalid, v.key, v.secret, problem)
}

// secretReader keeps the first error, and reads nothing after it.
type secretReader struct {
	secrets   Secrets
	namespace string
	err       error
}

func readProfile(ctx context.Context, secrets Secrets, namespace string, spec *v1alpha1.ConnectionSpec) (profile, error) {
	r := secretReader{secrets: secrets, namespace: namespace}
	p := profile{namespace: namespace, hostPort: spec.HostPort, tls: spec.UsesTLS()}
	p.workers = r.credential(ctx, spec.Credentials)
	p.operator = p.workers
	if spec.OperatorCredentials != nil {
		p.operator = r.credential(ctx, *spec.OperatorCredentials)
	}
	if spec.TLS != nil {
		p.serverName = spec.TLS.ServerName
		if ref := spec.TLS.CACertSecretRef; ref != nil {
			p.ca = r.require(r.get(ctx, ref.Name), ref.Name, ref.SecretKey())
		}
	}
	if r.err != nil {
		return profile{}, r.err
	}
	return p, nil
}

func (r *secretReader) credential(ctx context.Context, refs v1alpha1.Credentials) (c credential) {
	if ref := refs.APIKeySecretRef; ref != nil {
		c.apiKey = r.require(r.get(ctx, ref.Name), ref.Name, ref.Key)
	}
	if ref := refs.MutualTLSSecretRef; ref != nil {
		data := r.get(ctx, ref.Name)
		c.cert, c.key = r.require(data, ref.Name, corev1.TLSCertKey), r.require(data, ref.Name, corev1.TLSPrivateKeyKey)
		if len(data[v1alpha1.CAKey]) > 0 {
			c.ca = r.require(data, ref.Name, v1alpha1.CAKey)
		}
	}
	return c
}

func (r *secretReader) get(ctx context.Context, name string) map[string][]byte {
	if r.err != nil {
		return nil
	}
	secret, err := r.secrets.Get(ctx, r.namespace, name)
	switch {
	case err == nil:
		return secret.Data
	case apierrors.IsNotFound(err):
		r.err = fmt.Errorf("%w: Secret %q does not exist in namespace %q", ErrSecretInvalid, name, r.namespace)
	case apierrors.IsForbidden(err):
		r.err = fmt.Errorf("%w: the operator is not allowed to read Secret %q in namespace %q", ErrSecretInvalid, name, r.namespace)
	default:
		r.err = fmt.Errorf("%w: Secret %q %w: %s", ErrClientCreation, name, errSecretUnread, steady(err.Error()))
	}
	return nil
}

func (r *secretReader) require(data map[string][]byte, secret, key string) value {
	v := value{secret: secret, key: key, data: string(data[key])}
	if r.err == nil && strings.TrimSpace(v.data) == "" {
		r.err = v.invalid("is missing or empty")
	}
	return v
}

// access is a profile, checked and parsed.
type access struct {
	// tls is nil for plain text.
	tls    *tls.Config
	apiKey string
	// padding is the warning about white space in the workers' API key, if any.
	padding  string
	expiries []expiry
}

type expiry struct {
	secret string
	at     time.Time
}

func (p profile) parse() (a access, err error) {
	if !p.tls {
		return a, nil
	}
	a.tls = &tls.Config{ServerName: p.serverName, MinVersion: tls.VersionTLS12}
	// The workers' come first, so that the operator's are the ones that stay.
	for _, c := range slices.Compact([]credential{p.workers, p.operator}) {
		if a.apiKey, err = parseAPIKey(c.apiKey); err != nil {
			return access{}, err
		}
		if a.tls.RootCAs, err = parseRoots(p.ca, c.ca); err != nil {
			return access{}, err
		}
		if a.tls.Certificates, err = parseKeyPair(c.cert, c.key); err != nil {
			return access{}, err
		}
		for _, pair := range a.tls.Certificates {
			a.expiries = append(a.expiries, expiry{secret: c.cert.secret, at: pair.Leaf.NotAfter})
		}
	}
	a.padding = paddingWarning(p.workers.apiKey)
	return a, nil
}

func parseAPIKey(v value) (string, error) {
	key := strings.TrimSpace(v.data)
	if strings.ContainsFunc(key, func(r rune) bool { return r < ' ' || r > '~' }) {
		return "", v.invalid("is not an API key: it must be one line of ASCII")
	}
	return key, nil
}

func paddingWarning(v value) string {
	if v.data == strings.TrimSpace(v.data) {
		return ""
	}
	padding := "white space around it"
	if strings.HasSuffix(v.data, "\n") {
		padding = "a trailing newline"
	}
	return fmt.Sprintf("The API key in key %q of Secret %q has %s. The operator trims it, but Pods get it as it is, "+
		"and their calls may fail. Save the key without it.", v.key, v.secret, padding)
}

// parseRoots adds certificates to the system's roots. With none it returns nil, which means those alone.
func parseRoots(values ...value) (pool *x509.CertPool, err error) {
	for _, v := range values {
		if v == (value{}) {
			continue
		}
		if pool == nil {
			if pool, err = x509.SystemCertPool(); err != nil {
				return nil, fmt.Errorf("%w: read the system's root certificates: %w", ErrClientCreation, err)
			}
		}
		if !pool.AppendCertsFromPEM([]byte(v.data)) {
			return nil, v.invalid("holds no certificate in PEM")
		}
	}
	return pool, nil
}

func parseKeyPair(cert, key value) ([]tls.Certificate, error) {
	if cert == (value{}) {
		return nil, nil
	}
	pair, err := tls.X509KeyPair([]byte(cert.data), []byte(key.data))
	if err != nil {
		// The library's error can quote its input.
		return nil, cert.invalid(fmt.Sprintf("must be a certificate in PEM, with its private key in %q", key.key))
	}
	return []tls.Certificate{pair}, nil
}

func (a access) warnings(now time.Time) (warnings []string) {
	if a.padding != "" {
		warnings = append(warnings, a.padding)
	}
	for _, e := range a.expiries {
		if now.After(e.at) {
			warnings = append(warnings, fmt.Sprintf("The client certificate in Secret %q expired on %s. Renew it.", e.secret, e.at.UTC().Format(time.DateOnly)))
		}
	}
	return warnings
}

// expiresAt is when the first client certificate expires, or zero.
func (a access) expiresAt() time.Time {
	if len(a.expiries) == 0 {
		return time.Time{}
	}
	return slices.MinFunc(a.expiries, func(x, y expiry) int { return x.at.Compare(y.at) }).at
}

// Why Join fails.
var (
	// ErrSecretInvalid is a Secret that is missing, or lacks what it should hold.
	ErrSecretInvalid = errors.New("the credentials cannot be used")
	// ErrClientCreation is any other cause. It may pass, so Join is worth trying again.
	ErrClientCreation = errors.New("no client can be made")

	errSecretUnread = errors.New("cannot be read")
)
