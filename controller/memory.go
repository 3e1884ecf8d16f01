package controller

import (
	"os"
	"runtime/debug"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/shiftwork-operator/shiftwork/controller/loop"
)

// quietFor is how long after its last change the operator counts as at rest.
const quietFor = 3 * time.Second

// frugal keeps the heap near its live size, and returns an observer of passes.
// An operator works in bursts and then allocates next to nothing, so Go would
// otherwise hold a burst's garbage for minutes.
func frugal() func(types.NamespacedName, loop.Outcome) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(50)
	}
	release := time.AfterFunc(quietFor, debug.FreeOSMemory)
	return func(_ types.NamespacedName, outcome loop.Outcome) {
		if len(outcome.Applied) > 0 {
			release.Reset(quietFor)
		}
	}
}
