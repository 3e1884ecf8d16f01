package localcluster

import (
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"path"
	"path/filepath"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/client-go/rest"
)

var requestParser = request.RequestInfoFactory{APIPrefixes: sets.NewString("api", "apis"), GrouplessAPIPrefixes: sets.NewString("api")}

// APIProxy stands in front of the API server and counts requests. Their keys
// are a verb and a resource, such as "patch deployments/status", or a verb and
// a path, such as "get /apis".
type APIProxy struct {
	// Kubeconfig leads through the proxy, as the user of the Handle that started it.
	Kubeconfig string

	server                    *http.Server
	requests, writes, watches counter
}

// StartAPIProxy runs a proxy in the calling process, which must close it.
func (h Handle) StartAPIProxy() (*APIProxy, error) {
	config, err := h.RESTConfig()
	if err != nil {
		return nil, err
	}
	forward, err := reverseProxy(config)
	if err != nil {
		return nil, err
	}
	// Clients send their token only over TLS.
	ca, err := NewCA()
	if err != nil {
		return nil, err
	}
	serverTLS, err := ca.serverTLS()
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", loopbackAddress(0))
	if err != nil {
		return nil, err
	}
	p := &APIProxy{Kubeconfig: filepath.Join(h.Dir, "kubeconfig_proxy_"+strconv.Itoa(listener.Addr().(*net.TCPAddr).Port))}
	if err := writeKubeconfig(p.Kubeconfig, "https://"+listener.Addr().String(), ca.Cert, config.BearerToken); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	p.server = &http.Server{
		TLSConfig:         serverTLS,
		ReadHeaderTimeout: time.Minute,
		ErrorLog:          forward.ErrorLog,
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			p.count(r)
			forward.ServeHTTP(w, r)
		}),
	}
	go func() { _ = p.server.ServeTLS(listener, "", "") }() // It returns on Close.
	return p, nil
}

// reverseProxy adds no credential of its own: each request keeps its client's.
func reverseProxy(config *rest.Config) (*httputil.ReverseProxy, error) {
	target, err := url.Parse(config.Host)
	if err != nil {
		return nil, err
	}
	transport, err := rest.TransportFor(rest.AnonymousClientConfig(config))
	if err != nil {
		return nil, err
	}
	return &httputil.ReverseProxy{
		Rewrite:       func(r *httputil.ProxyRequest) { r.SetURL(target) },
		Transport:     transport,
		FlushInterval: -1,
		// Every watch that a client ends would be logged.
		ErrorLog: slog.NewLogLogger(slog.DiscardHandler, slog.LevelError),
	}, nil
}

func (p *APIProxy) count(r *http.Request) {
	// A request that cannot be parsed still comes back with its verb and path.
	info, _ := requestParser.NewRequestInfo(r)
	key := info.Verb + " " + info.Path
	if info.IsResourceRequest {
		key = info.Verb + " " + path.Join(info.Resource, info.Subresource)
	}
	if info.Verb == "watch" {
		p.watches.add(key)
		return
	}
	p.requests.add(key)
	if r.Method != http.MethodGet {
		p.writes.add(key)
	}
}

// Requests counts everything but watches.
func (p *APIProxy) Requests() Counts { return p.requests.snapshot() }

// Writes counts the requests that are not reads. Dry runs are among them.
func (p *APIProxy) Writes() Counts { return p.writes.snapshot() }

// Watches counts the watches that were opened.
func (p *APIProxy) Watches() Counts { return p.watches.snapshot() }

// ResetCounts sets every count to zero.
func (p *APIProxy) ResetCounts() {
	p.requests.reset()
	p.writes.reset()
	p.watches.reset()
}

// Close ends the proxy and its connections.
func (p *APIProxy) Close() { _ = p.server.Close() }
