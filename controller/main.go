// Package controller runs the Shiftwork operator. A program of its own can
// call [Main] with further detectors and transformers.
package controller

import (
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"os"

	"github.com/go-logr/logr"
	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"

	"github.com/shiftwork-operator/shiftwork/detectors"
	"github.com/shiftwork-operator/shiftwork/internal/version"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

// Options extend the operator.
type Options struct {
	// Detectors run after the built-in ones.
	Detectors []detectors.ChangeDetector
	// Transformers run in process, beside the built-in ones and the plugins.
	Transformers []transformers.Registration
}

// Main runs the operator with the process's arguments until it is signalled, and exits if it fails.
func Main(options Options) {
	set := flag.NewFlagSet("shiftwork", flag.ExitOnError)
	f := bindFlags(set)
	err := errors.Join(set.Parse(os.Args[1:]), f.check(set))
	switch {
	case err != nil:
		fmt.Fprintln(os.Stderr, "shiftwork:", err)
		os.Exit(2)
	case f.version:
		fmt.Println("shiftwork", version.String())
		return
	}
	log := zap.New(zap.UseFlagOptions(&f.log))
	ctrl.SetLogger(log)
	klog.SetLogger(log)
	slog.SetDefault(slog.New(logr.ToSlogHandler(log))) // also takes what net/http logs
	if err := run(ctrl.SetupSignalHandler(), f, options, log); err != nil {
		fmt.Fprintln(os.Stderr, "shiftwork:", err)
		os.Exit(1)
	}
}
