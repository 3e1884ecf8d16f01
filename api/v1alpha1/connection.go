package v1alpha1

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Connection says how to reach a Temporal server from one namespace.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Host",type=string,JSONPath=`.spec.hostPort`
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name="Expires",type=string,JSONPath=`.status.certificateExpiresAt`,priority=1
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type Connection struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// The server's address and credentials. An edit reaches every version that uses this connection, and replaces its Pods.
	Spec ConnectionSpec `json:"spec"`
	// Whether the connection works.
	// +optional
	Status ConnectionStatus `json:"status,omitzero"`
}

// ConnectionList is a list of Connections.
//
// +kubebuilder:object:root=true
type ConnectionList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []Connection `json:"items"`
}

// ClusterConnection is a Connection that every namespace may use. Its Secrets
// are read in the namespace of each WorkerDeployment that uses it.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Host",type=string,JSONPath=`.spec.hostPort`
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type ClusterConnection struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// The server's address and credentials. An edit reaches every version that uses this connection, and replaces its Pods.
	Spec ConnectionSpec `json:"spec"`
	// Whether the connection works.
	// +optional
	Status ConnectionStatus `json:"status,omitzero"`
}

// ClusterConnectionList is a list of ClusterConnections.
//
// +kubebuilder:object:root=true
type ClusterConnectionList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []ClusterConnection `json:"items"`
}

// ConnectionSpec is a Temporal server's address and the credentials for it.
type ConnectionSpec struct {
	// The server, as host:port with no scheme.
	// +kubebuilder:validation:MaxLength=300
	// +kubebuilder:validation:XValidation:rule="self.matches('^[a-zA-Z0-9.-]+:[0-9]+$')",message="must be host:port with no scheme, such as temporal.example.com:7233"
	HostPort string `json:"hostPort"`

	Credentials `json:",inline"`

	// TLS settings. Any credential turns TLS on; so does this field alone, even when empty.
	TLS *TLSOptions `json:"tls,omitempty"`
	// Credentials for the operator alone. The ones beside hostPort then go only to workers.
	OperatorCredentials *Credentials `json:"operatorCredentials,omitempty"`
}

// Credentials is a client certificate, an API key, or neither.
//
// +kubebuilder:validation:XValidation:rule="!(has(self.mutualTLSSecretRef) && has(self.apiKeySecretRef))",message="Only one of mutualTLSSecretRef or apiKeySecretRef may be set"
type Credentials struct {
	// A Secret with tls.crt and tls.key, and optionally ca.crt, which adds to the system's roots.
	MutualTLSSecretRef *SecretRef `json:"mutualTLSSecretRef,omitempty"`
	// The key of a Secret that holds an API key.
	APIKeySecretRef *corev1.SecretKeySelector `json:"apiKeySecretRef,omitempty"`
}

// SecretRef names a Secret in the user's namespace.
type SecretRef struct {
	// The Secret's name.
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$`
	Name string `json:"name"`
}

// TLSOptions says how to check the server's certificate.
type TLSOptions struct {
	// The name that the certificate must have, when it is not the host's.
	// +kubebuilder:validation:Pattern=`^[a-zA-Z0-9.-]+$`
	ServerName string `json:"serverName,omitempty"`
	// A Secret with the certificate of a private CA, for the operator and the workers.
	CACertSecretRef *CACertSecretRef `json:"caCertSecretRef,omitempty"`
}

// CACertSecretRef is the key of a Secret that holds PEM certificates.
type CACertSecretRef struct {
	SecretRef `json:",inline"`
	// The key. The default is ca.crt.
	Key string `json:"key,omitempty"`
}

// ConnectionStatus says whether a connection works.
type ConnectionStatus struct {
	// The generation that this status describes.
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`
	// Ready says whether the Secrets are usable and the server answers.
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`
	// When the first of its client certificates expires.
	CertificateExpiresAt *metav1.Time `json:"certificateExpiresAt,omitempty"`
}

// CAKey is the key of a CA certificate in a Secret, unless another is named.
const CAKey = "ca.crt"

// SecretKey returns the key that holds the certificate.
func (r CACertSecretRef) SecretKey() string {
	if r.Key == "" {
		return CAKey
	}
	return r.Key
}

// UsesTLS reports whether the server is reached over TLS.
func (s ConnectionSpec) UsesTLS() bool {
	return s.TLS != nil || s.Credentials != (Credentials{}) || s.ForOperator() != (Credentials{})
}

// ForOperator returns the credentials that the operator calls Temporal with.
func (s ConnectionSpec) ForOperator() Credentials {
	if s.OperatorCredentials != nil {
		return *s.OperatorCredentials
	}
	return s.Credentials
}

// SecretNames lists every Secret that the connection refers to.
func (s ConnectionSpec) SecretNames() []string {
	var names []string
	for _, c := range []Credentials{s.Credentials, s.ForOperator()} {
		if c.MutualTLSSecretRef != nil {
			names = append(names, c.MutualTLSSecretRef.Name)
		}
		if c.APIKeySecretRef != nil {
			names = append(names, c.APIKeySecretRef.Name)
		}
	}
	if s.TLS != nil && s.TLS.CACertSecretRef != nil {
		names = append(names, s.TLS.CACertSecretRef.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Normal returns the reference with its kind spelt out, so that references can be compared.
func (r ConnectionRef) Normal() ConnectionRef {
	if r.Kind == "" {
		r.Kind = KindConnection
	}
	return r
}

// String returns the kind and name, for messages.
func (r ConnectionRef) String() string {
	return r.Normal().Kind + " " + r.Name
}
