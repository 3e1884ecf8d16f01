package localcluster

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

const commandTimeout = 3 * time.Minute

// Given no address, clients would fall back to whatever the user has at the default one.
var (
	errNoTemporal  = errors.New("this local cluster has no Temporal server")
	errNoAPIServer = errors.New("this local cluster has no API server")
)

// Handle is all that a process needs to use a cluster. Pass it on as JSON.
type Handle struct {
	// Dir holds the logs, keys and data.
	Dir string `json:"dir"`
	// Kubeconfig is the path of an administrator's kubeconfig. To act as
	// someone else, copy the Handle and set this to theirs.
	Kubeconfig string `json:"kubeconfig,omitempty"`
	// TemporalAddress is the frontend's host:port, without TLS.
	TemporalAddress string `json:"temporalAddress,omitempty"`
}

// RESTConfig returns a client configuration with no client-side rate limit.
func (h Handle) RESTConfig() (*rest.Config, error) {
	if h.Kubeconfig == "" {
		return nil, errNoAPIServer
	}
	config, err := clientcmd.BuildConfigFromFlags("", h.Kubeconfig)
	if err != nil {
		return nil, err
	}
	config.QPS = -1
	return config, nil
}

// Clientset returns a client for the built-in kinds.
func (h Handle) Clientset() (*kubernetes.Clientset, error) {
	config, err := h.RESTConfig()
	if err != nil {
		return nil, err
	}
	return kubernetes.NewForConfig(config)
}

// Kubectl runs kubectl and returns its standard output. An error holds its standard error.
func (h Handle) Kubectl(args ...string) (string, error) {
	return h.KubectlStdin("", args...)
}

// KubectlStdin is Kubectl with input, as for "apply -f -".
func (h Handle) KubectlStdin(stdin string, args ...string) (string, error) {
	return h.output(Command{Tool: "kubectl", Args: args, Stdin: stdin})
}

// TemporalCLI runs the temporal command against this cluster, like Kubectl.
func (h Handle) TemporalCLI(args ...string) (string, error) {
	return h.output(Command{Tool: "temporal", Args: args})
}

func (h Handle) output(command Command) (string, error) {
	var stdout strings.Builder
	command.Stdout = &stdout
	err := h.Run(context.Background(), command)
	return stdout.String(), err
}

// Command is a run of "kubectl" or "temporal" against a cluster.
type Command struct {
	Tool string
	Args []string
	// Dir is the working directory. The default is this process's.
	Dir string
	// Env holds NAME=value pairs. Nothing is inherited from this process.
	Env   []string
	Stdin string
	// Stdout may be a terminal.
	Stdout io.Writer
}

// Run waits for a command, which ends early with the context. An error holds its standard error.
func (h Handle) Run(ctx context.Context, command Command) error {
	switch {
	case command.Tool == "kubectl" && h.Kubeconfig == "":
		return errNoAPIServer
	case command.Tool == "temporal" && h.TemporalAddress == "":
		return errNoTemporal
	}
	path, err := Tool(command.Tool)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, commandTimeout)
	defer cancel()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, path, command.Args...)
	// Without cgo, the temporal command takes the user's name from $USER.
	cmd.Env = append([]string{"KUBECONFIG=" + h.Kubeconfig, "TEMPORAL_ADDRESS=" + h.TemporalAddress, "HOME=" + h.Dir, "USER=developer"}, command.Env...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = command.Dir, strings.NewReader(command.Stdin), command.Stdout, &stderr
	if err := runChild(cmd); err != nil {
		return fmt.Errorf("%s %s: %w: %s", command.Tool, strings.Join(command.Args, " "), err, bytes.TrimSpace(stderr.Bytes()))
	}
	return nil
}

// InstallCRDs applies files or folders of CRDs with plain "kubectl apply", and waits until they are served.
func (h Handle) InstallCRDs(paths ...string) error {
	if len(paths) == 0 {
		return nil
	}
	apply := []string{"apply", "--output=name"}
	for _, path := range paths {
		apply = append(apply, "--filename="+path)
	}
	names, err := h.Kubectl(apply...)
	if err != nil {
		return err
	}
	// "kubectl wait" fails on a CRD that is too new to have any condition.
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	err = retry(ctx, 100*time.Millisecond, func(context.Context) error {
		_, err := h.Kubectl(append([]string{"wait", "--for=condition=Established"}, strings.Fields(names)...)...)
		return err
	})
	// kubectl may have cached the list of kinds while only some of these were served.
	return errors.Join(err, os.RemoveAll(filepath.Join(h.Dir, ".kube", "cache", "discovery")))
}

// ServiceAccountKubeconfig writes a kubeconfig with a real token of an
// existing ServiceAccount, good for a day, and returns its path.
func (h Handle) ServiceAccountKubeconfig(ctx context.Context, namespace, name string) (string, error) {
	config, err := h.RESTConfig()
	if err != nil {
		return "", err
	}
	clients, err := kubernetes.NewForConfig(config)
	if err != nil {
		return "", err
	}
	request := &authenticationv1.TokenRequest{Spec: authenticationv1.TokenRequestSpec{ExpirationSeconds: new(int64(24 * 60 * 60))}}
	issued, err := clients.CoreV1().ServiceAccounts(namespace).CreateToken(ctx, name, request, metav1.CreateOptions{})
	if err != nil {
		return "", fmt.Errorf("request a token for ServiceAccount %s/%s: %w", namespace, name, err)
	}
	path := filepath.Join(h.Dir, "kubeconfig_"+namespace+"_"+name)
	return path, writeKubeconfig(path, config.Host, config.CAData, issued.Status.Token)
}
