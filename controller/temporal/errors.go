package temporal

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	enumspb "go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/shiftwork-operator/shiftwork/controller/loop"
)

// ErrDenied is a call that the server refused for its credentials.
var ErrDenied = errors.New("the server refused the credentials")

var (
	errExists = errors.New("already exists")
	// errRateLimited is the kind of loop.ErrBusy that holds for every caller in the namespace.
	errRateLimited = fmt.Errorf("%w", loop.ErrBusy)
	errHangUp      = unreachable("the connection was closed; check the address, and whether it expects TLS or a client certificate")
	errSilence     = unreachable("it does not answer")
	// errOvertaken is the kind of loop.ErrBusy after which a write may yet be made.
	errOvertaken = fmt.Errorf("%w: it answers other calls, and did not come to this one in time", loop.ErrBusy)
)

// Only their text tells the server's FailedPrecondition errors apart.
var preconditions = []struct {
	fragment string
	kind     error
}{
	{"is set and does not match user identity", loop.ErrNotManager},
	{"conflict token mismatch", loop.ErrStaleToken},
	{"is missing active task queues", loop.ErrMissingQueues},
	{"since it has active pollers", loop.ErrHasPollers},
	{"since it is current or ramping", loop.ErrInUse},
	{"since it is draining", loop.ErrInUse},
	{"deployment has versions", loop.ErrInUse},
	{"is not present in task queue", loop.ErrNotFound},
}

// translate turns a gRPC error into a typed one, followed by the server's words less any secret.
func translate(err error, secrets ...string) error {
	if err == nil {
		return nil
	}
	s := status.Convert(err)
	words := s.Message()
	for _, secret := range secrets {
		if secret = strings.TrimSpace(secret); secret != "" {
			words = strings.ReplaceAll(words, secret, "[redacted]")
		}
	}
	switch s.Code() {
	case codes.DeadlineExceeded:
		return errSilence
	case codes.Unavailable:
		return explainOutage(words)
	default:
	}
	if kind := kindOf(s); kind != nil {
		return fmt.Errorf("%w: %s", kind, steady(words))
	}
	return fmt.Errorf("the server answered %s: %s", s.Code(), steady(words))
}

func kindOf(s *status.Status) error {
	switch s.Code() {
	case codes.Unauthenticated, codes.PermissionDenied:
		return ErrDenied
	case codes.AlreadyExists:
		return errExists
	case codes.NotFound:
		// A missing namespace says nothing of the deployment. A proxy may have dropped the error's details.
		_, missing := errors.AsType[*serviceerror.NamespaceNotFound](serviceerror.FromStatus(s))
		if !missing && !strings.HasPrefix(strings.ToLower(s.Message()), "namespace ") {
			return loop.ErrNotFound
		}
	case codes.ResourceExhausted:
		return kindOfExhaustion(s)
	case codes.FailedPrecondition:
		for _, p := range preconditions {
			if strings.Contains(s.Message(), p.fragment) {
				return p.kind
			}
		}
	default:
	}
	return nil
}

func kindOfExhaustion(s *status.Status) error {
	var cause enumspb.ResourceExhaustedCause
	if exhausted, ok := errors.AsType[*serviceerror.ResourceExhausted](serviceerror.FromStatus(s)); ok {
		cause = exhausted.Cause
	}
	switch {
	case strings.Contains(s.Message(), "maximum number of versions"):
		return loop.ErrVersionLimit
	case cause == enumspb.RESOURCE_EXHAUSTED_CAUSE_WORKER_DEPLOYMENT_LIMITS, strings.HasPrefix(s.Message(), "grpc: "):
		// Waiting mends neither another cap nor an oversized message.
		return nil
	case cause == enumspb.RESOURCE_EXHAUSTED_CAUSE_BUSY_WORKFLOW:
		return loop.ErrBusy
	}
	return errRateLimited
}

func unreachable(cause string) error {
	return fmt.Errorf("%w: %s", loop.ErrUnreachable, cause)
}

func isHangUp(err error) bool {
	return errors.Is(err, errHangUp)
}

var (
	tlsFailure = regexp.MustCompile(`x509: certificate has expired or is not yet valid|x509: [^"]+|(remote error: )?tls: [^"]+`)
	timedOut   = regexp.MustCompile(`i/o timeout|deadline exceeded|timed out|keepalive ping|use of closed network connection`)
	noRoute    = regexp.MustCompile(`connection refused|no such host|no route to host|network is unreachable|server misbehaving`)
	hungUp     = regexp.MustCompile(`^connection error|error reading from server|transport|EOF|reset by peer|broken pipe|connection is (closing|draining)`)
)

// explainOutage reduces the many ways in which one network fault is worded to one.
func explainOutage(words string) error {
	if failure := tlsFailure.FindString(strings.Replace(words, "tls: failed to verify certificate: ", "", 1)); failure != "" {
		return unreachable(steady(strings.TrimRight(failure, ` \(`)))
	}
	switch {
	case noRoute.MatchString(words):
		return unreachable(noRoute.FindString(words))
	case timedOut.MatchString(words):
		return errSilence
	case hungUp.MatchString(words):
		return errHangUp
	}
	return unreachable(steady(words))
}

// fleeting matches what differs from one occurrence of an error to the next.
var fleeting = regexp.MustCompile(strings.Join([]string{
	`(?i:request[ _-]?id)[:= ]+[\w-]+`,
	`\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b`,
	`(\b\d{1,3}(\.\d{1,3}){3}|\[[0-9a-f:]+\]):\d+`,
	`\b\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-][\d:]+)`,
}, "|"))

var duration = regexp.MustCompile(`([ =(])(\d+(\.\d+)?(ns|µs|ms|s|m|h))+([ ,;:)]|\.?$|\. )`)

const maxWords = 500

// steady makes someone else's error text fit for a condition.
func steady(words string) string {
	words = duration.ReplaceAllString(fleeting.ReplaceAllString(words, "…"), "$1…$5")
	words = strings.Join(strings.Fields(words), " ")
	if len(words) > maxWords {
		words = words[:maxWords] + "…"
	}
	return strings.TrimRight(strings.ToValidUTF8(words, ""), ".")
}
