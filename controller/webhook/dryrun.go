package webhook

import (
	"context"
	"errors"
	"regexp"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/shiftwork-operator/shiftwork/controller/kube"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

// dryRunsAtOnce bounds what one request asks of the API server.
const dryRunsAtOnce = 8

// Only their text tells these refusals from the ones that are the object's fault.
var (
	// KEDA's webhook looks at a ScaledObject's target. The operator creates that first, and removes its old autoscaler.
	resolvedInTurn = regexp.MustCompile(`(?i)deployments?(\.apps)? "[^"]+" not found|is already managed by the (hpa|ScaledObject)`)
	overQuota      = regexp.MustCompile(`exceeded quota|status unknown for quota`)
)

// dryRun has the API server try each object, and calls refused, one call at a time, for those that it will not take.
func (r *review) dryRun(ctx context.Context, manifests []transformers.Manifest, refused func(transformers.Manifest, error)) {
	ctx = context.WithValue(ctx, relay{}, r)
	var group errgroup.Group
	var mu sync.Mutex
	group.SetLimit(dryRunsAtOnce)
	for _, m := range manifests {
		group.Go(func() error {
			if err := r.try(ctx, m); err != nil {
				mu.Lock()
				defer mu.Unlock()
				refused(m, err)
			}
			return nil
		})
	}
	_ = group.Wait() // none of them fails
}

// try returns an error only if the object is at fault.
func (r *review) try(ctx context.Context, m transformers.Manifest) error {
	resource, err := kube.Resolve(r.options.Mapper, m.Object.GroupVersionKind())
	if err == nil {
		_, err = r.objects.Resource(resource).Namespace(r.request.Namespace).Create(ctx, m.Object,
			metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}, FieldValidation: metav1.FieldValidationStrict})
	}
	switch {
	// The API server validates an object before it finds that the name is taken.
	case err == nil, apierrors.IsAlreadyExists(err), resolvedInTurn.MatchString(err.Error()):
	case isUnknownResource(err): // the mapper remembers a kind whose CRD has been removed
		return errors.New("its kind is not installed in this cluster")
	case overQuota.MatchString(err.Error()):
		r.warn("a new %s would have to wait: %v", m.Object.GetKind(), err)
	case apierrors.IsInvalid(err), apierrors.IsBadRequest(err), apierrors.IsForbidden(err), apierrors.IsRequestEntityTooLargeError(err):
		return err
	default:
		r.unchecked(ctx, "the "+m.Object.GetKind(), err)
	}
	return nil
}

// isUnknownResource tells a missing resource from a missing object, which has a name.
func isUnknownResource(err error) bool {
	status, ok := errors.AsType[*apierrors.StatusError](err)
	return ok && apierrors.IsNotFound(err) && (status.ErrStatus.Details == nil || status.ErrStatus.Details.Name == "")
}

// byField moves the API server's faults in a rendered object to where the user
// wrote them: the object's field prefix+X is X under path.
func byField(err error, path *field.Path, prefix, object string) (faults field.ErrorList) {
	var causes []metav1.StatusCause
	if status, ok := errors.AsType[*apierrors.StatusError](err); ok && status.ErrStatus.Details != nil {
		causes = status.ErrStatus.Details.Causes
	}
	for _, cause := range causes {
		rest, written := strings.CutPrefix(cause.Field, prefix)
		if !written || rest == "" || rest == "<nil>" {
			faults = append(faults, invalid(path, object+" is refused: "+strings.TrimPrefix(cause.Field+": ", ": ")+cause.Message))
			continue
		}
		fault := invalid(path.Child(rest), "")
		fault.Type = field.ErrorType(cause.Type)
		// The message starts with the type's own words, which the fault adds again.
		fault.Detail = strings.TrimPrefix(strings.TrimPrefix(cause.Message, fault.Type.String()), ": ")
		faults = append(faults, fault)
	}
	if len(faults) == 0 {
		return field.ErrorList{invalid(path, object+" is refused: "+err.Error())}
	}
	return faults
}

// relay passes a dry run's warnings, such as Pod Security's, on to the user. It is also its own context key.
type relay struct{}

func (relay) HandleWarningHeaderWithContext(ctx context.Context, _ int, _, text string) {
	if r, ok := ctx.Value(relay{}).(*review); ok {
		r.warn("%s", text)
	}
}
