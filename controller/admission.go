package controller

import (
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"path/filepath"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/certwatcher"
	webhookserver "sigs.k8s.io/controller-runtime/pkg/webhook"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/shiftwork-operator/shiftwork/controller/metrics"
	"github.com/shiftwork-operator/shiftwork/controller/webhook"
)

type getCertificate = func(*tls.ClientHelloInfo) (*tls.Certificate, error)

// serveWebhook adds the webhook, if the flags ask for it. A replica is ready once it can answer.
func serveWebhook(mgr ctrl.Manager, f *flags, pipelines *pipelines, clusterConnections bool, measure *metrics.Metrics) error {
	if f.webhook.port == 0 {
		return nil
	}
	certificate, err := webhookCertificate(mgr, f.webhook)
	if err != nil {
		return fmt.Errorf("load the webhook's certificate: %w", err)
	}
	measure.WatchCertificate(certificate)
	validator, err := webhook.New(webhook.Options{
		Config: mgr.GetConfig(), Mapper: mgr.GetRESTMapper(), Pipeline: pipelines.latest.Load,
		AllNamespaces: len(f.namespaces) == 0, ClusterConnections: clusterConnections, Observe: measure.ObserveAdmission,
	})
	if err != nil {
		return err
	}
	server := webhookserver.NewServer(webhookserver.Options{
		Host: f.webhook.host, Port: f.webhook.port,
		TLSOpts: []func(*tls.Config){func(config *tls.Config) { config.GetCertificate = certificate }},
	})
	server.Register(webhook.Path, &admission.Webhook{Handler: validator})
	listening := server.StartedChecker()
	return errors.Join(mgr.Add(validator), mgr.Add(server), mgr.AddReadyzCheck("webhook", func(request *http.Request) error {
		if _, err := certificate(nil); err != nil {
			return err
		}
		return listening(request)
	}))
}

func webhookCertificate(mgr ctrl.Manager, f webhookFlags) (getCertificate, error) {
	if f.certDir != "" {
		files, err := certwatcher.New(filepath.Join(f.certDir, corev1.TLSCertKey), filepath.Join(f.certDir, corev1.TLSPrivateKeyKey))
		if err != nil {
			return nil, err
		}
		return files.GetCertificate, mgr.Add(files)
	}
	clients, err := kubernetes.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return nil, err
	}
	own := &webhook.Certificate{
		Client: clients, Secret: types.NamespacedName{Namespace: ownNamespace(), Name: f.secret},
		Configuration: f.configuration, Log: mgr.GetLogger().WithName("webhook"),
	}
	return own.Get, mgr.Add(own)
}
