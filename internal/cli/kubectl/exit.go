package kubectl

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/api/meta"
)

// Exit is an outcome with an exit code of its own. With no message, nothing more is printed.
type Exit struct {
	Code    int
	Message string
}

func (e *Exit) Error() string { return e.Message }

// Exitf returns an *Exit.
func Exitf(code int, format string, args ...any) error {
	return &Exit{Code: code, Message: fmt.Sprintf(format, args...)}
}

// The exit codes of a verb that waits for the operator. Any other error is 1.
const (
	ExitFailed      = 2
	ExitTimedOut    = 3
	ExitInterrupted = 130
)

// OneIsAnAnswer annotates a command whose exit code 1 is no error, as in diff. Its errors exit with 2.
const OneIsAnAnswer = "shiftwork.io/one-is-an-answer"

// ErrorCode is the exit code of a command's ordinary errors.
func ErrorCode(cmd *cobra.Command) int {
	if _, ok := cmd.Annotations[OneIsAnAnswer]; ok {
		return 2
	}
	return 1
}

// Explain words an error for the user.
func Explain(err error) string {
	if missing, ok := errors.AsType[*meta.NoKindMatchError](err); ok {
		return fmt.Sprintf("this cluster does not serve %s; install Shiftwork's CRDs, or choose another --context", missing.GroupKind)
	}
	return err.Error()
}
