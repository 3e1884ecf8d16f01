package host

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/shiftwork-operator/shiftwork/transformers"
)

// DefaultTimeout bounds a call to a plugin whose Spec sets no Timeout.
const DefaultTimeout = 5 * time.Second

// Spec registers one plugin.
type Spec struct {
	// Name is what spec.transformers calls it.
	Name string
	// Path is the program's file. It runs in that file's folder.
	Path string
	// SHA256 is the file's checksum, in hex. Only Host.Load does without it.
	SHA256 string
	// Args are the program's arguments.
	Args []string
	// Env is its whole environment, beside the protocol's own variables.
	Env map[string]string
	// Order places it among the transformers. Lower runs first.
	Order int
	// Timeout bounds each call. Zero means DefaultTimeout.
	Timeout time.Duration
	// Parameters is a JSON object of default parameters, or empty.
	Parameters json.RawMessage
	// Selector makes it run, unasked, for WorkerDeployments whose labels match.
	// With none, it runs only on request.
	Selector labels.Selector
}

func (s Spec) timeout() time.Duration { return cmp.Or(s.Timeout, DefaultTimeout) }

// sameProgram reports whether one process can serve both.
func (s Spec) sameProgram(other Spec) bool {
	return s.Path == other.Path && strings.EqualFold(s.SHA256, other.SHA256) &&
		slices.Equal(s.Args, other.Args) && maps.Equal(s.Env, other.Env)
}

// IsReserved reports whether a built-in step has this name. A plugin registered under it would fail every render.
func IsReserved(name string) bool { return transformers.IsBuiltIn(name) }
