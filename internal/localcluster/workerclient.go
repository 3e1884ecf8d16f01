package localcluster

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"

	"go.temporal.io/sdk/client"
	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"
)

// What the operator gives to a worker's container.
const (
	envAddress        = "TEMPORAL_ADDRESS"
	envNamespace      = "TEMPORAL_NAMESPACE"
	envDeploymentName = "TEMPORAL_DEPLOYMENT_NAME"
	envBuildID        = "TEMPORAL_WORKER_BUILD_ID"
	envAPIKey         = "TEMPORAL_API_KEY"
	envTLS            = "TEMPORAL_TLS"
	envServerName     = "TEMPORAL_TLS_SERVER_NAME"
	envClientCertPath = "TEMPORAL_TLS_CLIENT_CERT_PATH"
	envClientKeyPath  = "TEMPORAL_TLS_CLIENT_KEY_PATH"
	envCACertPath     = "TEMPORAL_TLS_SERVER_CA_CERT_PATH"
)

const (
	namespaceHeader = "temporal-namespace"
	// workerHeader lets a TemporalProxy tell the workers' calls from the operator's.
	workerHeader = "localcluster-worker"
)

func (c container) clientOptions() (client.Options, error) {
	options := client.Options{
		HostPort:                cmp.Or(c.env[EnvTemporalAddress], c.env[envAddress]),
		Namespace:               cmp.Or(c.env[envNamespace], DefaultNamespace),
		WorkerHeartbeatInterval: -1,
	}
	if err := requireLoopback(options.HostPort); err != nil {
		return options, err
	}
	options.ConnectionOptions.DialOptions = []grpc.DialOption{
		grpc.WithChainUnaryInterceptor(workerHeaders(options.Namespace)),
		grpc.WithConnectParams(quickReconnect),
	}
	if c.env[EnvTemporalAddress] != "" {
		return options, nil
	}
	if key := c.env[envAPIKey]; key != "" {
		options.Credentials = client.NewAPIKeyStaticCredentials(key)
	}
	var err error
	options.ConnectionOptions.TLS, err = c.tlsConfig()
	options.ConnectionOptions.TLSDisabled = options.ConnectionOptions.TLS == nil
	return options, err
}

// tlsConfig follows the SDKs: any TLS setting or an API key turns TLS on, unless TEMPORAL_TLS is "false".
func (c container) tlsConfig() (*tls.Config, error) {
	settings := cmp.Or(c.env[envTLS], c.env[envAPIKey], c.env[envServerName], c.env[envClientCertPath], c.env[envCACertPath])
	if settings == "" || c.env[envTLS] == "false" {
		return nil, nil
	}
	config := &tls.Config{ServerName: c.env[envServerName]}
	if certPath := c.env[envClientCertPath]; certPath != "" {
		cert, err := tls.X509KeyPair(c.files[certPath], c.files[c.env[envClientKeyPath]])
		if err != nil {
			return nil, fmt.Errorf("load the client certificate at %s: %w", certPath, err)
		}
		config.Certificates = []tls.Certificate{cert}
	}
	if caPath := c.env[envCACertPath]; caPath != "" {
		config.RootCAs = x509.NewCertPool()
		if !config.RootCAs.AppendCertsFromPEM(c.files[caPath]) {
			return nil, fmt.Errorf("no CA certificate is mounted at %s", caPath)
		}
	}
	return config, nil
}

// workerHeaders marks each call as a worker's, and names the namespace also on the calls where the SDK does not.
func workerHeaders(namespace string) grpc.UnaryClientInterceptor {
	return func(ctx context.Context, method string, request, reply any, conn *grpc.ClientConn, invoke grpc.UnaryInvoker, options ...grpc.CallOption) error {
		header, _ := metadata.FromOutgoingContext(ctx)
		header = header.Copy()
		header.Set(workerHeader, "true")
		header.Set(namespaceHeader, namespace)
		return invoke(metadata.NewOutgoingContext(ctx, header), method, request, reply, conn, options...)
	}
}
