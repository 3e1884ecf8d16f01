package controller

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/go-logr/logr"
	crmetrics "sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/shiftwork-operator/shiftwork/controller/kube"
	"github.com/shiftwork-operator/shiftwork/controller/metrics"
	"github.com/shiftwork-operator/shiftwork/internal/operatorconfig"
	"github.com/shiftwork-operator/shiftwork/plugins/host"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

// pipelines keeps the transformer pipeline in step with the config file.
type pipelines struct {
	latest  atomic.Pointer[transformers.Pipeline]
	sources []transformers.Source
	plugins *host.Host
	kinds   *kube.Kinds
	changed func()
	measure *metrics.Metrics
	log     logr.Logger
}

func newPipelines(inProcess []transformers.Registration, kinds *kube.Kinds, changed func(), measure *metrics.Metrics, log logr.Logger) *pipelines {
	plugins := host.New(host.Options{Log: log.WithName("plugin"), Metrics: crmetrics.Registry, OnChange: changed})
	return &pipelines{sources: []transformers.Source{transformers.Static(inProcess...), plugins}, plugins: plugins, kinds: kinds, changed: changed, measure: measure, log: log}
}

func (p *pipelines) configure(config *operatorconfig.Config) {
	p.plugins.Configure(config.Plugins)
	if last := p.latest.Load(); last == nil || !slices.Equal(last.Allowed, config.Kinds()) {
		p.kinds.Allow(config.Kinds())
		p.latest.Store(&transformers.Pipeline{Allowed: config.Kinds(), Sources: p.sources, Observe: p.measure.ObserveTransformer})
		p.changed()
	}
}

// follow applies each good edit of the file until ctx ends.
func (p *pipelines) follow(ctx context.Context, path string) {
	operatorconfig.Watch(ctx, path, func(config *operatorconfig.Config) {
		p.log.Info("Using the config file", "path", path, "plugins", len(config.Plugins))
		p.configure(config)
	}, func(err error) {
		p.log.Error(err, "The config file is broken; the last good one stays in use", "path", path)
	})
}

func (p *pipelines) close() {
	p.plugins.Close()
}
