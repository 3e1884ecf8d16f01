package localcluster

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
)

func (c *Cluster) startKubernetes(ctx context.Context) error {
	if err := c.startAPIServer(ctx); err != nil {
		return err
	}
	if err := c.startControllerManager(ctx); err != nil {
		return err
	}
	return c.startKubelet()
}

func (c *Cluster) startEtcd() (string, error) {
	clientPort, clientErr := FreePort()
	peerPort, peerErr := FreePort()
	if err := errors.Join(clientErr, peerErr); err != nil {
		return "", err
	}
	clientURL, peerURL := "http://"+loopbackAddress(clientPort), "http://"+loopbackAddress(peerPort)
	var err error
	c.etcd, err = c.startServer("etcd", []string{
		"--data-dir=" + filepath.Join(c.Dir, "etcd"),
		"--listen-client-urls=" + clientURL,
		"--advertise-client-urls=" + clientURL,
		"--listen-peer-urls=" + peerURL,
		"--initial-advertise-peer-urls=" + peerURL,
		"--initial-cluster=default=" + peerURL,
		"--unsafe-no-fsync",
	}, "ETCD_UNSUPPORTED_ARCH="+runtime.GOARCH)
	return clientURL, err
}

func (c *Cluster) startAPIServer(ctx context.Context) error {
	etcdURL, err := c.startEtcd()
	if err != nil {
		return err
	}
	port, err := FreePort()
	if err != nil {
		return err
	}
	args, err := c.writeCredentials("https://" + loopbackAddress(port))
	if err != nil {
		return err
	}
	args = append(args,
		"--etcd-servers="+etcdURL,
		"--bind-address="+loopback,
		"--advertise-address="+loopback,
		"--secure-port="+strconv.Itoa(port),
		"--authorization-mode=RBAC",
		"--service-account-issuer=https://kubernetes.default.svc",
		"--service-cluster-ip-range=10.96.0.0/16",
		// The Endpoints of the "kubernetes" Service may not hold a loopback address.
		"--endpoint-reconciler-type=none",
	)
	if c.apiServer, err = c.startServer("kube-apiserver", append(args, c.options.APIServerArgs...)); err != nil {
		return err
	}
	if err := c.awaitAPIServer(ctx); err != nil {
		return err
	}
	return c.InstallCRDs(c.options.CRDs...)
}

// writeCredentials writes the administrator's kubeconfig and the API server's
// keys, and returns the flags that name them.
func (c *Cluster) writeCredentials(server string) ([]string, error) {
	ca, err := NewCA()
	if err != nil {
		return nil, err
	}
	serving, err := ca.IssueServer()
	if err != nil {
		return nil, err
	}
	token := rand.Text()
	c.Kubeconfig = filepath.Join(c.Dir, "kubeconfig")
	cert, key, tokens := filepath.Join(c.Dir, "tls.crt"), filepath.Join(c.Dir, "tls.key"), filepath.Join(c.Dir, "tokens.csv")
	args := []string{
		"--tls-cert-file=" + cert,
		"--tls-private-key-file=" + key,
		"--service-account-key-file=" + key,
		"--service-account-signing-key-file=" + key,
		"--token-auth-file=" + tokens,
	}
	return args, errors.Join(
		os.WriteFile(cert, serving.Cert, 0o600),
		os.WriteFile(key, serving.Key, 0o600),
		os.WriteFile(tokens, []byte(token+",admin,admin,system:masters\n"), 0o600),
		writeKubeconfig(c.Kubeconfig, server, ca.Cert, token),
	)
}

func writeKubeconfig(path, server string, ca []byte, token string) error {
	const name = "shiftwork-local"
	return clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{name: {Server: server, CertificateAuthorityData: ca}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{name: {Token: token}},
		Contexts:       map[string]*clientcmdapi.Context{name: {Cluster: name, AuthInfo: name}},
		CurrentContext: name,
	}, path)
}

func (c *Cluster) awaitAPIServer(ctx context.Context) error {
	clients, err := c.Clientset()
	if err != nil {
		return err
	}
	return c.apiServer.await(ctx, func(ctx context.Context) error {
		if err := clients.RESTClient().Get().AbsPath("/readyz").MaxRetries(0).Do(ctx).Error(); err != nil {
			return err
		}
		_, err := clients.CoreV1().Namespaces().Get(ctx, metav1.NamespaceDefault, metav1.GetOptions{})
		return err
	})
}

func (c *Cluster) startControllerManager(ctx context.Context) error {
	clients, err := c.Clientset()
	if err != nil {
		return err
	}
	c.controllerManager, err = c.startServer("kube-controller-manager", []string{
		"--kubeconfig=" + c.Kubeconfig,
		"--controllers=deployment,replicaset,garbagecollector,namespace,serviceaccount,resourcequota,clusterrole-aggregation",
		"--leader-elect=false",
		"--secure-port=0",
		"--kube-api-qps=1000",
		"--kube-api-burst=2000",
	})
	if err != nil {
		return err
	}
	return c.controllerManager.await(ctx, func(ctx context.Context) error {
		_, err := clients.CoreV1().ServiceAccounts(metav1.NamespaceDefault).Get(ctx, "default", metav1.GetOptions{})
		return err
	})
}

// StopAPIServer kills kube-apiserver. etcd keeps its data, and workers keep running.
func (c *Cluster) StopAPIServer() { c.apiServer.Kill() }

// RestartAPIServer runs kube-apiserver again at the same address, and waits until it is ready.
func (c *Cluster) RestartAPIServer(ctx context.Context) error {
	if err := c.apiServer.Restart(); err != nil {
		return fmt.Errorf("restart kube-apiserver: %w", err)
	}
	return c.awaitAPIServer(ctx)
}
