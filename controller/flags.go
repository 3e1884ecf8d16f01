package controller

import (
	"errors"
	"flag"
	"fmt"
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
	budget      temporal.Budget

	metricsAddress, probeAddress string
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
	set.Float64Var(&f.budget.Reads, "temporal-read-budget", temporal.DefaultBudget.Reads, "Deployment reads a second, for each Temporal namespace.")
	set.Float64Var(&f.budget.Writes, "temporal-write-budget", temporal.DefaultBudget.Writes, "Routing writes a second, for each Temporal namespace.")
	set.Float64Var(&f.budget.Visibility, "temporal-visibility-budget", temporal.DefaultBudget.Visibility, "Lists and counts a second, for each Temporal namespace.")
	set.StringVar(&f.metricsAddress, "metrics-bind-address", ":8080", "Where to serve metrics. 0 turns them off.")
	set.StringVar(&f.probeAddress, "health-probe-bind-address", ":8081", "Where to serve /healthz and /readyz. 0 turns them off.")
	return f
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
	}
	return nil
}
