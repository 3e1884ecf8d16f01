package localcluster

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
)

// OperatorOptions say how to run an operator.
type OperatorOptions struct {
	// Binary defaults to the checkout's bin/shiftwork.
	Binary string
	// Args follow the flags that turn metrics and probes off, and so can turn them on.
	Args []string
	// Env holds NAME=value pairs. Nothing is inherited from this process.
	Env []string
	// Kubeconfig defaults to the administrator's.
	Kubeconfig string
	// LogFile defaults to a new file in the cluster's folder.
	LogFile string
}

// StartOperator runs an operator as a child of the calling process, which must stop it.
func (h Handle) StartOperator(options OperatorOptions) (*Process, error) {
	if options.Binary == "" {
		root, err := Root()
		if err != nil {
			return nil, err
		}
		options.Binary = filepath.Join(root, "bin", "shiftwork")
	}
	if options.LogFile == "" {
		log, err := os.CreateTemp(h.Dir, "operator-*.log")
		if err != nil {
			return nil, err
		}
		options.LogFile = log.Name()
		if err := log.Close(); err != nil {
			return nil, err
		}
	}
	args := slices.Concat([]string{"--metrics-bind-address=0", "--health-probe-bind-address=0"}, options.Args)
	env := slices.Concat([]string{"KUBECONFIG=" + cmp.Or(options.Kubeconfig, h.Kubeconfig)}, options.Env)
	return startProcess(options.Binary, args, env, options.LogFile)
}
