package main

import (
	"crypto/tls"
	"flag"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/shiftwork-operator/shiftwork/controller"
	"github.com/shiftwork-operator/shiftwork/controller/metrics"
	"github.com/shiftwork-operator/shiftwork/controller/temporal"
	"github.com/shiftwork-operator/shiftwork/plugins/host"
)

func writeFlags(p *page) {
	p.text("# Flags", "The flags of `shiftwork`, the operator. The chart sets them from its [values](values.md).")
	p.table("Flag", "Default", "Meaning")
	controller.Flags().VisitAll(func(f *flag.Flag) {
		_, usage := flag.UnquoteUsage(f)
		p.row(code("--"+f.Name), code(f.DefValue), prose(usage))
	})
	p.table("Variable", "Default", "Meaning")
	p.row("`POD_NAMESPACE`", "`default`", "Where the lease and the webhook's Secret are. Its UID ends the default identity.")
	p.row("`CONTROLLER_IDENTITY`", "`shiftwork`", "The start of the default identity.")
	p.row("`KUBECONFIG`", "", "The cluster, when the operator runs outside it.")
}

func writeMetrics(p *page) error {
	registry := &recorder{Registerer: prometheus.NewRegistry()}
	metrics.New(registry, nil).WatchCertificate(func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return &tls.Certificate{}, nil })
	temporal.NewFleet(temporal.Options{Metrics: registry})
	host.New(host.Options{Metrics: registry}).Close()

	p.text("# Metrics", "The operator exports these, beside the metrics of controller-runtime, client-go and the Go runtime. "+
		"Only a shard's leader has the series of its WorkerDeployments. [Operate it](../operating.md) says how to scrape them.")
	p.table("Metric", "Type", "Labels", "Meaning")
	slices.Sort(registry.descriptions)
	for _, description := range registry.descriptions {
		parts := descFormat.FindStringSubmatch(description)
		if parts == nil {
			return fmt.Errorf("cannot read %s", description)
		}
		help, err := strconv.Unquote(parts[2])
		if err != nil {
			return err
		}
		p.row(code(parts[1]), metricType(parts[1]), code(strings.ReplaceAll(parts[3], ",", "`, `")), prose(help))
	}
	return nil
}

// descFormat reads a Desc's String, the only way to its fields.
var descFormat = regexp.MustCompile(`fqName: "(\w+)", help: (".*?[^\\]"),.* variableLabels: \{(.*)\}\}`)

// metricType follows Prometheus's naming rules, since a Desc has no type.
func metricType(name string) string {
	switch {
	case strings.HasSuffix(name, "_total"):
		return "counter"
	case strings.HasSuffix(name, "_seconds") && !strings.HasSuffix(name, "_timestamp_seconds"):
		return "histogram"
	}
	return "gauge"
}

// recorder notes what is registered, which a scrape would not show until each metric had a series.
type recorder struct {
	prometheus.Registerer
	descriptions []string
}

func (r *recorder) Register(collector prometheus.Collector) error {
	r.MustRegister(collector)
	return nil
}

func (r *recorder) MustRegister(collectors ...prometheus.Collector) {
	descriptions := make(chan *prometheus.Desc)
	go func() {
		defer close(descriptions)
		for _, collector := range collectors {
			collector.Describe(descriptions)
		}
	}()
	for description := range descriptions {
		r.descriptions = append(r.descriptions, description.String())
	}
}
