// Package webhook validates WorkerDeployments and WorkerResourceTemplates at
// admission, with the controller's own checks and pipeline.
//
// It refuses only what is certainly wrong. Whatever may not be there yet, or
// cannot be checked in time, is a warning. The one exception is permission,
// which fails closed.
package webhook

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	admissionv1 "k8s.io/api/admission/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/dynamic"
	authorizationv1 "k8s.io/client-go/kubernetes/typed/authorization/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"
	kjson "sigs.k8s.io/json"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/controller/kube"
	"github.com/shiftwork-operator/shiftwork/controller/temporal"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

// Path is where both kinds are sent.
const Path = "/validate"

// preflightTimeout leaves room to answer within two seconds.
const preflightTimeout = 1800 * time.Millisecond

// Options configure a Validator.
type Options struct {
	// Config leads to the API server, as the operator.
	Config *rest.Config
	Mapper meta.RESTMapper
	// Pipeline returns the controller's pipeline of the moment.
	Pipeline func() *transformers.Pipeline
	// AllNamespaces says that the operator watches the whole cluster.
	AllNamespaces bool
	// ClusterConnections says that the operator may read that kind.
	ClusterConnections bool
	// Observe, if set, is told of every answer.
	Observe func(kind string, allowed bool, took time.Duration)
}

// Validator answers admission requests. It reads from the API server, since a
// cache may hold one shard alone, or lag behind the manifest applied just before.
type Validator struct {
	options Options
	reader  client.Reader
	objects dynamic.Interface
	access  authorizationv1.AuthorizationV1Interface
	// fleet is apart from the controller's, so that admission cannot spend a rollout's budget.
	fleet *temporal.Fleet
}

// New returns a Validator, which Start must end.
func New(options Options) (*Validator, error) {
	config := rest.CopyConfig(options.Config)
	config.WarningHandlerWithContext = relay{}
	v := &Validator{options: options}
	var err error
	if v.reader, err = client.New(config, client.Options{Scheme: kube.NewScheme(), Mapper: options.Mapper}); err != nil {
		return nil, err
	}
	if v.objects, err = dynamic.NewForConfig(config); err != nil {
		return nil, err
	}
	if v.access, err = authorizationv1.NewForConfig(config); err != nil {
		return nil, err
	}
	v.fleet = temporal.NewFleet(temporal.Options{Secrets: liveSecrets{v.reader}, Budget: temporal.Budget{Reads: temporalReads}})
	return v, nil
}

// Start blocks until the context ends, and then closes the clients of Temporal.
func (v *Validator) Start(ctx context.Context) error { return v.fleet.Start(ctx) }

// NeedLeaderElection is false: every replica serves.
func (*Validator) NeedLeaderElection() bool { return false }

// Handle implements admission.Handler.
func (v *Validator) Handle(ctx context.Context, request admission.Request) admission.Response {
	began := time.Now()
	r := &review{Validator: v, request: request, pipeline: v.options.Pipeline(), deadline: began.Add(preflightTimeout)}
	var err error
	switch request.Kind.Kind {
	case v1alpha1.KindWorkerDeployment:
		err = checkChanged(ctx, request, r.checkWorkerDeployment, func(a, b *v1alpha1.WorkerDeployment) bool {
			return a.Spec.Undecodable == "" && equality.Semantic.DeepEqual(a.Spec, b.Spec)
		})
	case v1alpha1.KindWorkerResourceTemplate:
		err = checkChanged(ctx, request, r.checkTemplate, func(a, b *v1alpha1.WorkerResourceTemplate) bool {
			return equality.Semantic.DeepEqual(a.Spec, b.Spec)
		})
	default:
		err = fmt.Errorf("kind %q is not validated here", request.Kind.Kind)
	}
	if err != nil {
		return admission.Errored(http.StatusBadRequest, err)
	}
	response := r.response(request)
	if v.options.Observe != nil {
		v.options.Observe(request.Kind.Kind, response.Allowed, time.Since(began))
	}
	return response
}

// checkChanged decodes a request, and checks it unless it asks for nothing new.
// On creation, check gets no old object.
func checkChanged[T any](ctx context.Context, request admission.Request, check func(ctx context.Context, object, old *T), sameSpec func(a, b *T) bool) error {
	if isExempt(request) {
		return nil
	}
	var object, old *T
	if err := kjson.UnmarshalCaseSensitivePreserveInts(request.Object.Raw, &object); err != nil {
		return fmt.Errorf("decode the %s: %w", request.Kind.Kind, err)
	}
	// An old object that does not decode must not stand in the way of its repair.
	if kjson.UnmarshalCaseSensitivePreserveInts(request.OldObject.Raw, &old) != nil {
		old = nil
	}
	// A typed client writes empty structs into a spec that it does not mean to change.
	if old == nil || !sameSpec(object, old) {
		check(ctx, object, old)
	}
	return nil
}

// isExempt is the chart's matchConditions again, for a configuration that lacks them.
// A resource that is being deleted starts nothing, whatever its spec says.
func isExempt(request admission.Request) bool {
	if request.Operation != admissionv1.Update {
		return request.Operation != admissionv1.Create
	}
	var object, old struct {
		Metadata metav1.ObjectMeta `json:"metadata"`
		Spec     json.RawMessage   `json:"spec"`
	}
	if json.Unmarshal(request.Object.Raw, &object) != nil || json.Unmarshal(request.OldObject.Raw, &old) != nil {
		return false
	}
	return old.Metadata.DeletionTimestamp != nil || bytes.Equal(object.Spec, old.Spec)
}
