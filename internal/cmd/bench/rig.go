package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log"
	"slices"
	"strconv"
	"time"

	"github.com/go-logr/logr"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
)

const (
	namespace  = metav1.NamespaceDefault
	secretSize = 50_000
	// byWorker indexes objects by the name of their WorkerDeployment.
	byWorker = "worker"
)

// rig is one fresh cluster, with at most one operator. The benchmark's own calls pass no proxy.
type rig struct {
	*settings
	sheet
	operator operator
	cluster  *localcluster.Cluster
	// kube reads from a cache that watches keep. What it returns must not be modified.
	kube client.Client
	hand *hand

	api     *localcluster.APIProxy
	link    *link
	process *localcluster.Process
	// abort ends the measurement. cleanups run in reverse afterwards.
	abort    context.CancelCauseFunc
	cleanups []func()
}

// link is a Connection through a proxy of its own.
type link struct {
	*localcluster.TemporalProxy
	name string
}

func withRig(ctx context.Context, s *settings, op operator, out sheet, measure func(*rig, context.Context) error) (err error) {
	// Temporal's default of 100 deployments is a quota, and not a rate limit.
	options := localcluster.Options{KeepDir: s.keep, DynamicConfig: map[string]string{"matching.maxDeployments": "100000"}}
	if op.crds != "" {
		options.CRDs = []string{op.crds}
	}
	cluster, err := localcluster.Start(ctx, options)
	if err != nil {
		return err
	}
	if s.keep {
		log.Printf("keeping %s", cluster.Dir)
	}
	r := &rig{settings: s, sheet: out, operator: op, cluster: cluster}
	ctx, r.abort = context.WithCancelCause(ctx)
	defer func() {
		r.abort(nil)
		for _, cleanup := range slices.Backward(r.cleanups) {
			cleanup()
		}
		err = errors.Join(err, cluster.Stop())
	}()

	temporal, err := cluster.TemporalClient(localcluster.DefaultNamespace)
	if err != nil {
		return err
	}
	r.cleanups = append(r.cleanups, temporal.Close)
	r.hand = newHand(temporal, s.patience)
	if err := r.watch(ctx); err != nil {
		return err
	}
	err = measure(r, ctx)
	return cmp.Or(context.Cause(ctx), err)
}

func (r *rig) watch(ctx context.Context) error {
	ctrllog.SetLogger(logr.Discard())
	klog.SetLogger(logr.Discard())
	config, err := r.cluster.RESTConfig()
	if err != nil {
		return err
	}
	kinds := runtime.NewScheme()
	if err := errors.Join(scheme.AddToScheme(kinds), v1alpha1.AddToScheme(kinds)); err != nil {
		return err
	}
	objects, err := cache.New(config, cache.Options{Scheme: kinds, DefaultUnsafeDisableDeepCopy: new(true)})
	if err != nil {
		return err
	}
	for _, kind := range []client.Object{&corev1.Pod{}, &autoscalingv2.HorizontalPodAutoscaler{}, &policyv1.PodDisruptionBudget{}} {
		err := objects.IndexField(ctx, kind, byWorker, func(o client.Object) []string { return []string{o.GetLabels()[v1alpha1.LabelDeploymentName]} })
		if err != nil {
			return err
		}
	}
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		r.abort(objects.Start(ctx))
	}()
	r.cleanups = append(r.cleanups, func() { <-stopped })
	if !objects.WaitForCacheSync(ctx) {
		return context.Cause(ctx)
	}
	r.kube, err = client.New(config, client.Options{Scheme: kinds, Cache: &client.CacheOptions{Reader: objects}})
	return err
}

// addSecrets fills another namespace with what an operator has no reason to hold in memory.
func (r *rig) addSecrets(ctx context.Context) error {
	const elsewhere = "unrelated"
	if err := r.kube.Create(ctx, &corev1.Namespace{Name: elsewhere}); err != nil {
		return err
	}
	return each(ctx, r.secrets, 4, func(ctx context.Context, i int) error {
		value := make([]byte, secretSize)
		_, _ = rand.Read(value) // It never fails.
		return r.kube.Create(ctx, &corev1.Secret{
			Namespace: elsewhere, Name: "secret-" + strconv.Itoa(i),
			Data: map[string][]byte{"value": value},
		})
	})
}

// connect uses mutual TLS, so that the operator must read a Secret, as it does in production.
func (r *rig) connect(ctx context.Context, name string) (*link, error) {
	ca, err := localcluster.NewCA()
	if err != nil {
		return nil, err
	}
	pair, err := ca.IssueClient("operator", time.Now().AddDate(0, 6, 0))
	if err != nil {
		return nil, err
	}
	proxy, err := r.cluster.StartTemporalProxy(localcluster.TemporalProxyOptions{CA: ca, MutualTLS: true})
	if err != nil {
		return nil, err
	}
	r.cleanups = append(r.cleanups, proxy.Close)
	meta := metav1.ObjectMeta{Namespace: namespace, Name: name}
	return &link{proxy, name}, errors.Join(
		r.kube.Create(ctx, &corev1.Secret{ObjectMeta: meta, Type: corev1.SecretTypeTLS, Data: map[string][]byte{
			corev1.TLSCertKey: pair.Cert, corev1.TLSPrivateKeyKey: pair.Key, "ca.crt": ca.Cert,
		}}),
		r.kube.Create(ctx, &v1alpha1.Connection{ObjectMeta: meta, Spec: v1alpha1.ConnectionSpec{
			HostPort: proxy.Address, Credentials: v1alpha1.Credentials{MutualTLSSecretRef: &v1alpha1.SecretRef{Name: name}},
		}}),
	)
}

// startOperator returns once the operator watches WorkerDeployments.
func (r *rig) startOperator(ctx context.Context) (err error) {
	if r.link, err = r.connect(ctx, "temporal"); err != nil {
		return err
	}
	if r.api, err = r.cluster.StartAPIProxy(); err != nil {
		return err
	}
	r.cleanups = append(r.cleanups, r.api.Close)
	r.process, err = r.cluster.StartOperator(localcluster.OperatorOptions{
		Binary: r.operator.binary, Args: r.operator.args, Env: r.operator.env, Kubeconfig: r.api.Kubeconfig,
	})
	if err != nil {
		return err
	}
	r.cleanups = append(r.cleanups, r.process.Kill)
	go r.guardOperator(ctx)
	_, err = await(ctx, r.patience, glance, func(context.Context) bool { return r.api.Watches()["watch workerdeployments"] > 0 })
	return during("the operator's start", err)
}

// guardOperator ends the measurement if the operator dies, which would otherwise read as rest.
func (r *rig) guardOperator(ctx context.Context) {
	for {
		exited := r.process.Exited()
		select {
		case <-ctx.Done():
			return
		case <-exited:
		}
		// Restart holds the Process's lock until the next run has begun.
		if r.process.Exited() == exited {
			output := r.process.Log()
			r.abort(fmt.Errorf("the operator ended; its log ends:\n%s", output[max(0, len(output)-2000):]))
			return
		}
	}
}
