package localcluster

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Environment variables on a container that choose how its worker behaves.
// They are part of the Pod template, so changing one makes a new build.
const (
	// EnvTaskQueues is a comma-separated list. The default is [DefaultTaskQueue].
	EnvTaskQueues = "WORKER_TASK_QUEUES"
	// EnvBootDelay is a duration. The Pod is Ready at once, and its worker starts this much later.
	EnvBootDelay = "WORKER_BOOT_DELAY"
	// EnvNeverPolls, if "true", gives a Ready Pod with no worker.
	EnvNeverPolls = "WORKER_NEVER_POLLS"
	// EnvStopAfterRegistering, if "true", stops the worker once Temporal lists its queues. The Pod stays Ready.
	EnvStopAfterRegistering = "WORKER_STOP_AFTER_REGISTERING"
	// EnvFailPercent, from 0 to 100, is the share of workflows that end in failure. Gates are apart.
	EnvFailPercent = "WORKER_FAIL_PERCENT"
	// EnvPanics, if "true", makes every workflow task panic, so that workflows stay Running. Gates are apart.
	EnvPanics = "WORKER_PANICS"
	// EnvNondeterministic, if "true", makes the worker unable to replay an
	// [AutoUpgradeWorkflow] that a normal build began.
	EnvNondeterministic = "WORKER_NONDETERMINISTIC"
	// EnvGateFails, if "true", makes [GateWorkflow] fail.
	EnvGateFails = "WORKER_GATE_FAILS"
	// EnvGateDelay is a duration that [GateWorkflow] takes.
	EnvGateDelay = "WORKER_GATE_DELAY"
	// EnvWaitingReason, such as "ImagePullBackOff" or "CrashLoopBackOff", keeps the container waiting for good.
	EnvWaitingReason = "WORKER_WAITING_REASON"
	// EnvUnschedulable, if "true", keeps the Pod Pending, as when no node fits.
	EnvUnschedulable = "WORKER_UNSCHEDULABLE"
	// EnvTemporalAddress is dialled without TLS in place of TEMPORAL_ADDRESS, so
	// that a fault in a [TemporalProxy] hits the operator alone.
	EnvTemporalAddress = "WORKER_TEMPORAL_ADDRESS"
)

// Annotations on a running Pod. Removing one undoes its effect.
const (
	// AnnotationUnready, if "true", makes the Pod unready. Its worker goes on polling.
	AnnotationUnready = "localcluster/unready"
	// AnnotationStopWorker, if "true", stops the Pod's worker. The Pod stays Ready.
	AnnotationStopWorker = "localcluster/stop-worker"
	// AnnotationWorkerStarted is written by the stand-in kubelet. It holds the time,
	// in RFC 3339, at which the worker began to poll, and goes when the worker has stopped.
	AnnotationWorkerStarted = "localcluster/worker-started"
)

// DefaultTaskQueue is the queue that a WorkerDeployment's workers poll unless [EnvTaskQueues] is set.
func DefaultTaskQueue(namespace, name string) string { return namespace + "_" + name }

type behaviour struct {
	queues               []string
	bootDelay            time.Duration
	neverPolls           bool
	stopAfterRegistering bool
	failPercent          int
	panics               bool
	nondeterministic     bool
	gateFails            bool
	gateDelay            time.Duration
}

func parseBehaviour(env map[string]string) (behaviour, error) {
	var b behaviour
	if queues := env[EnvTaskQueues]; queues != "" {
		b.queues = strings.Split(strings.ReplaceAll(queues, " ", ""), ",")
	} else {
		b.queues = []string{strings.ReplaceAll(env[envDeploymentName], "/", "_")}
	}
	err := errors.Join(
		parseEnv(env, EnvBootDelay, time.ParseDuration, &b.bootDelay),
		parseEnv(env, EnvNeverPolls, strconv.ParseBool, &b.neverPolls),
		parseEnv(env, EnvStopAfterRegistering, strconv.ParseBool, &b.stopAfterRegistering),
		parseEnv(env, EnvFailPercent, strconv.Atoi, &b.failPercent),
		parseEnv(env, EnvPanics, strconv.ParseBool, &b.panics),
		parseEnv(env, EnvNondeterministic, strconv.ParseBool, &b.nondeterministic),
		parseEnv(env, EnvGateFails, strconv.ParseBool, &b.gateFails),
		parseEnv(env, EnvGateDelay, time.ParseDuration, &b.gateDelay),
	)
	return b, err
}

func parseEnv[T any](env map[string]string, name string, parse func(string) (T, error), into *T) (err error) {
	if env[name] == "" {
		return nil
	}
	if *into, err = parse(env[name]); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}
