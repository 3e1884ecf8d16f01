package controller

import (
	"errors"
	"flag"
	"fmt"
	"net"
	"strconv"
	"strings"

	"go.uber.org/zap/zapcore"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/controller-runtime/pkg/client/config"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"

	"github.com/shiftwork-operator/shiftwork/controller/temporal"
)

type flags struct {
	version bool
	log     zap.Options

	config, identity string
	namespaces       []string
	// shard is nil for the whole cluster.
	shard       labels.Selector
	leaderElect bool
	lease       string
	budget      temporal.Budget

	metricsAddress, probeAddress string
	metricsSecure                bool
	metricsCertDir               string
	webhook                      webhookFlags
}

type webhookFlags struct {
	host string
	// port is 0 for no webhook.
	port                           int
	certDir, secret, configuration string
}

// Flags returns the operator's flags with their defaults, for a program that documents them.
func Flags() *flag.FlagSet {
	set := flag.NewFlagSet(component, flag.ContinueOnError)
	bindFlags(set)
	return set
}

func bindFlags(set *flag.FlagSet) *flags {
	f := &flags{log: zap.Options{StacktraceLevel: zapcore.PanicLevel}}
	config.RegisterFlags(set)
	f.log.BindFlags(set)
	set.BoolVar(&f.version, "version", false, "Print the version and exit.")
	set.StringVar(&f.config, "config", "", "A file of plugins and allowed kinds. Edits take effect with no restart.")
	set.StringVar(&f.identity, "identity", "", "The operator's ManagerIdentity in Temporal. The default is $CONTROLLER_IDENTITY/<UID of namespace $POD_NAMESPACE>, which changes when a cluster is rebuilt.")
	set.Func("watch-namespaces", "The `namespaces` to look after, separated by commas. The default is all.", f.addNamespaces)
	set.Func("shard-selector", "Look after only the WorkerDeployments that match this label `selector`. Each selector has its own lease.", f.setShard)
	set.BoolVar(&f.leaderElect, "leader-elect", false, "Act only while holding a lease, so that several replicas can run.")
	set.StringVar(&f.lease, "leader-election-id", "", "The name of that lease, in $POD_NAMESPACE. The default is shiftwork, followed by a hash of any shard selector.")
	set.Float64Var(&f.budget.Reads, "temporal-read-budget", temporal.DefaultBudget.Reads, "Deployment reads a second, for each Temporal namespace.")
	set.Float64Var(&f.budget.Writes, "temporal-write-budget", temporal.DefaultBudget.Writes, "Routing writes a second, for each Temporal namespace.")
	set.Float64Var(&f.budget.Visibility, "temporal-visibility-budget", temporal.DefaultBudget.Visibility, "Lists and counts a second, for each Temporal namespace.")
	set.StringVar(&f.metricsAddress, "metrics-bind-address", ":8080", "Where to serve metrics. 0 turns them off.")
	set.StringVar(&f.probeAddress, "health-probe-bind-address", ":8081", "Where to serve /healthz and /readyz. 0 turns them off.")
	set.BoolVar(&f.metricsSecure, "metrics-secure", false, "Serve metrics over TLS, and only to tokens that may get the URL /metrics.")
	set.StringVar(&f.metricsCertDir, "metrics-cert-dir", "", "A folder with tls.crt and tls.key for --metrics-secure. The default is a self-signed certificate.")
	set.Func("webhook-bind-address", "The `address` of the validating webhook, such as :9443. It is off by default, and with 0.", f.webhook.setAddress)
	set.StringVar(&f.webhook.certDir, "webhook-cert-dir", "", "A folder with the webhook's tls.crt and tls.key, which are read again when they change.")
	set.StringVar(&f.webhook.secret, "webhook-secret", "", "In place of --webhook-cert-dir: a Secret in $POD_NAMESPACE, in which the operator keeps a certificate of its own.")
	set.StringVar(&f.webhook.configuration, "webhook-configuration", "", "With --webhook-secret: the ValidatingWebhookConfiguration whose caBundle the operator sets.")
	return f
}

func (w *webhookFlags) setAddress(address string) error {
	if address == "0" {
		w.port = 0
		return nil
	}
	host, port, err := net.SplitHostPort(address)
	number, portErr := strconv.ParseUint(port, 10, 16)
	if err != nil || portErr != nil || number == 0 {
		return errors.New("write host:port or :port, or 0 for no webhook")
	}
	w.host, w.port = host, int(number)
	return nil
}

func (w *webhookFlags) hasOneCertificate() bool {
	if w.certDir != "" {
		return w.secret == "" && w.configuration == ""
	}
	return w.secret != "" && w.configuration != ""
}

func (f *flags) addNamespaces(list string) error {
	for name := range strings.SplitSeq(list, ",") {
		if name = strings.TrimSpace(name); name == "" {
			continue
		}
		if len(validation.IsDNS1123Label(name)) > 0 {
			return fmt.Errorf("%q is not a namespace's name", name)
		}
		f.namespaces = append(f.namespaces, name)
	}
	return nil
}

func (f *flags) setShard(text string) error {
	selector, err := labels.Parse(text)
	if err == nil && !selector.Empty() {
		f.shard = selector
	}
	return err
}

func (f *flags) check(set *flag.FlagSet) error {
	switch {
	case set.NArg() > 0:
		return fmt.Errorf("unexpected argument %q; write a switch's value as --flag=value", set.Arg(0))
	case !(f.budget.Reads > 0 && f.budget.Writes > 0 && f.budget.Visibility > 0):
		return errors.New("each --temporal-*-budget must be more than 0")
	case f.webhook.port != 0 && !f.webhook.hasOneCertificate():
		return errors.New("the webhook needs either --webhook-cert-dir, or --webhook-secret with --webhook-configuration")
	case f.metricsCertDir != "" && !f.metricsSecure:
		return errors.New("--metrics-cert-dir needs --metrics-secure")
	}
	return nil
}
