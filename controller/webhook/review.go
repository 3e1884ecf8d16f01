package webhook

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/shiftwork-operator/shiftwork/transformers"
)

// maxFindings bounds the faults of one answer, and its warnings.
const maxFindings = 100

// review is the checking of one request. Its checks may run side by side.
type review struct {
	*Validator
	request  admission.Request
	pipeline *transformers.Pipeline
	// deadline is when the preflight is given up.
	deadline time.Time

	mu       sync.Mutex
	faults   field.ErrorList
	warnings []string
}

// refuse adds faults, but not one that a rule and a dry run have both found.
func (r *review) refuse(faults ...*field.Error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, fault := range faults {
		known := slices.ContainsFunc(r.faults, func(other *field.Error) bool {
			return other.Field == fault.Field && other.Type == fault.Type && (other.Detail == fault.Detail || fault.Type == field.ErrorTypeRequired)
		})
		if !known && len(r.faults) < maxFindings {
			r.faults = append(r.faults, fault)
		}
	}
}

func (r *review) warn(format string, args ...any) {
	// A warning travels in an HTTP header, so it is one line.
	warning := strings.Join(strings.Fields(fmt.Sprintf(format, args...)), " ")
	r.mu.Lock()
	defer r.mu.Unlock()
	if !slices.Contains(r.warnings, warning) && len(r.warnings) < maxFindings {
		r.warnings = append(r.warnings, warning)
	}
}

// unchecked warns of a check that could not be made. Running out of time has one warning for all.
func (r *review) unchecked(ctx context.Context, what string, err error) {
	if ctx.Err() != nil {
		r.warn("the preflight ran out of time, so not everything was checked; status will show any fault")
		return
	}
	r.warn("%s could not be checked: %v", what, err)
}

// preflight runs checks side by side, and returns by the deadline even if one does not.
func (r *review) preflight(ctx context.Context, checks ...func(context.Context)) {
	ctx, cancel := context.WithDeadline(ctx, r.deadline)
	defer cancel()
	done := make(chan struct{}, len(checks))
	for _, check := range checks {
		go func() {
			defer func() {
				if cause := recover(); cause != nil {
					r.warn("the preflight failed: %v", cause)
				}
				done <- struct{}{}
			}()
			check(ctx)
		}()
	}
	for range checks {
		select {
		case <-done:
		case <-ctx.Done():
			r.unchecked(ctx, "the resource", ctx.Err())
			return
		}
	}
}

func (r *review) response(request admission.Request) admission.Response {
	r.mu.Lock()
	defer r.mu.Unlock()
	response := admission.Allowed("").WithWarnings(slices.Sorted(slices.Values(r.warnings))...)
	if len(r.faults) > 0 {
		faults := slices.SortedFunc(slices.Values(r.faults), func(a, b *field.Error) int {
			return cmp.Or(cmp.Compare(a.Field, b.Field), cmp.Compare(a.Detail, b.Detail))
		})
		kind := schema.GroupKind{Group: request.Kind.Group, Kind: request.Kind.Kind}
		response.Allowed, response.Result = false, &apierrors.NewInvalid(kind, request.Name, faults).ErrStatus
	}
	return response
}

func invalid(path *field.Path, detail string) *field.Error {
	return field.Invalid(path, field.OmitValueType{}, detail)
}
