package loop

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/ptr"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/detectors"
)

const defaultGateTimeout = 10 * time.Minute

func (p *pass) startGate(proposal detectors.Proposal, change detectors.StartGate) call {
	link, cluster, namespace, gate := p.link, p.Cluster, p.key.Namespace, change.Gate
	start := GateStart{
		BuildID: change.BuildID, Queue: change.Queue, WorkflowID: change.WorkflowID, WorkflowType: gate.WorkflowType,
		Timeout: gate.Timeout.Or(defaultGateTimeout), Encoding: cmp.Or(gate.Encoding, v1alpha1.EncodingJSON), MessageType: gate.MessageType,
	}
	return func(ctx context.Context) answer {
		var run detectors.GateRun
		var err error
		if start.Input, err = gateInput(ctx, cluster, namespace, gate); err == nil {
			run, err = link.StartGate(ctx, start)
		}
		return about(change.BuildID, func(p *pass, v *detectors.Version, at time.Time) {
			if p.settle(proposal, err, at) {
				run.Queue, run.WorkflowID = change.Queue, change.WorkflowID
				runs := slices.DeleteFunc(slices.Clone(v.Gate.Value), func(r detectors.GateRun) bool { return r.Queue == run.Queue })
				v.Gate = detectors.Read(append(runs, run), at)
			}
		})
	}
}

// gateInput reads a gate's argument. Its errors never quote the value.
func gateInput(ctx context.Context, cluster Cluster, namespace string, gate *v1alpha1.Gate) ([]byte, error) {
	if gate.InputFrom == nil {
		return ptr.Deref(gate.Input, runtime.RawExtension{}).Raw, nil
	}
	var value []byte
	var source string
	var found, optional bool
	var err error
	if ref := gate.InputFrom.SecretKeyRef; ref != nil {
		secret := &corev1.Secret{Namespace: namespace, Name: ref.Name}
		source, optional, err = fmt.Sprintf("key %q of Secret %s", ref.Key, ref.Name), ptr.Deref(ref.Optional, false), cluster.Get(ctx, secret)
		value, found = secret.Data[ref.Key]
	} else if ref := gate.InputFrom.ConfigMapKeyRef; ref != nil {
		configMap := &corev1.ConfigMap{Namespace: namespace, Name: ref.Name}
		source, optional, err = fmt.Sprintf("key %q of ConfigMap %s", ref.Key, ref.Name), ptr.Deref(ref.Optional, false), cluster.Get(ctx, configMap)
		if value, found = configMap.BinaryData[ref.Key]; !found {
			var text string
			text, found = configMap.Data[ref.Key]
			value = []byte(text)
		}
	}
	isJSON := gate.Encoding != v1alpha1.EncodingBinary && gate.Encoding != v1alpha1.EncodingBinaryProtobuf
	switch {
	case err != nil && !apierrors.IsNotFound(err):
		return nil, fmt.Errorf("read %s: %w", source, err)
	case !found && optional:
		return nil, nil
	case !found:
		return nil, fmt.Errorf("%s does not exist", source)
	case isJSON && !json.Valid(value):
		return nil, fmt.Errorf("%s is not JSON; quote a string, remove any byte-order mark, or set encoding to binary/plain", source)
	}
	return value, nil
}

// readGate follows the runs that have not ended. One that Temporal no longer has is dropped, so that it is started again.
func (p *pass) readGate(v *detectors.Version) call {
	link, id, known := p.link, v.BuildID, v.Gate.Value
	return func(ctx context.Context) answer {
		statuses := map[string]string{}
		var failure error
		for _, run := range known {
			if run.Status != detectors.GateRunning {
				continue
			}
			if now, err := link.Gate(ctx, run.WorkflowID); err == nil || errors.Is(err, ErrNotFound) {
				statuses[run.WorkflowID] = now.Status
			} else {
				failure = err
			}
		}
		return about(id, func(p *pass, v *detectors.Version, at time.Time) {
			runs := slices.Clone(v.Gate.Value)
			for i := range runs {
				if status, read := statuses[runs[i].WorkflowID]; read {
					runs[i].Status = status
				}
			}
			take(p, &v.Gate, slices.DeleteFunc(runs, func(r detectors.GateRun) bool { return r.Status == "" }), failure, at)
		})
	}
}
