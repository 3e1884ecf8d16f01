package host

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	kjson "sigs.k8s.io/json"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/plugins/internal/wire"
	pluginv1 "github.com/shiftwork-operator/shiftwork/plugins/proto/v1"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

const (
	maxWarnings  = 20
	maxTextBytes = 1024
)

// remote is a plugin, seen as a transformer. A call that fails leaves its input as it was.
type remote struct {
	supervisor *supervisor
	timeout    time.Duration
}

func (r *remote) TransformConfig(ctx context.Context, call *transformers.Call, config *transformers.Config) error {
	return r.phase(ctx, "config", (*pluginv1.DescribeResponse).GetConfig, func(p *process) error {
		request := &pluginv1.TransformConfigRequest{Call: wire.EncodeCall(call)}
		for _, group := range config.Groups {
			encoded, err := json.Marshal(group)
			if err != nil {
				return fmt.Errorf("encode worker group %q: %w", group.Name, err)
			}
			request.Groups = append(request.Groups, encoded)
		}
		reply, err := invoke(ctx, r, p, call, request, p.client.TransformConfig)
		if err != nil {
			return err
		}
		groups := make([]v1alpha1.WorkerGroup, len(reply.GetGroups()))
		for i, encoded := range reply.GetGroups() {
			if i < len(request.Groups) && bytes.Equal(encoded, request.Groups[i]) {
				groups[i] = config.Groups[i]
			} else if err := decodeGroup(encoded, &groups[i]); err != nil {
				return r.blame(fmt.Errorf("returned a bad worker group at index %d: %s", i, clip(err.Error(), maxTextBytes)))
			}
		}
		config.Groups = groups
		return nil
	})
}

// decodeGroup refuses a field that the operator's types would lose.
func decodeGroup(encoded []byte, group *v1alpha1.WorkerGroup) error {
	unknown, err := kjson.UnmarshalStrict(encoded, group)
	if err != nil {
		return fmt.Errorf("malformed JSON: %w", err)
	}
	return errors.Join(unknown...)
}

func (r *remote) TransformManifests(ctx context.Context, call *transformers.Call, manifests *transformers.Manifests) error {
	return r.phase(ctx, "manifests", (*pluginv1.DescribeResponse).GetManifests, func(p *process) error {
		sent, err := wire.EncodeManifests(manifests.Items)
		if err != nil {
			return err
		}
		request := &pluginv1.TransformManifestsRequest{Call: wire.EncodeCall(call), Manifests: sent}
		reply, err := invoke(ctx, r, p, call, request, p.client.TransformManifests)
		if err != nil {
			return err
		}
		items := make([]transformers.Manifest, len(reply.GetManifests()))
		for i, manifest := range reply.GetManifests() {
			if i < len(sent) && proto.Equal(manifest, sent[i]) {
				items[i] = manifests.Items[i]
			} else if items[i], err = wire.DecodeManifest(manifest); err != nil {
				return r.blame(fmt.Errorf("returned a bad manifest at index %d: %w", i, err))
			}
		}
		manifests.Items = items
		return nil
	})
}

// phase runs and measures call, unless the plugin is known to lack the phase.
func (r *remote) phase(ctx context.Context, name string, has func(*pluginv1.DescribeResponse) bool, call func(*process) error) error {
	s, began := r.supervisor, time.Now()
	if !s.admit() {
		return r.unavailable(errStopped)
	}
	defer s.calls.Done()
	process, err := s.await(ctx, r.timeout)
	switch {
	case err != nil:
		err = r.unavailable(err)
	case !has(process.description):
		return nil
	default:
		err = call(process)
	}
	s.metrics.observe(s.spec.Name, name, time.Since(began), err)
	return err
}

// explain turns a failed RPC into a stable error, and ends a process that is of no more use.
func (r *remote) explain(p *process, err error, expired bool) error {
	switch code := status.Code(err); {
	case p.life.Err() != nil:
	case expired || code == codes.DeadlineExceeded:
		p.fail(fmt.Errorf("did not answer within its timeout of %v", r.timeout))
	case code == codes.Unavailable:
		p.awaitExit()
		p.fail(errors.New("stopped serving"))
	case code == codes.ResourceExhausted:
		return r.blame(fmt.Errorf("returned a reply %w, or has a lower limit of its own", wire.ErrTooLarge))
	default:
		return r.unavailable(fmt.Errorf("failed with gRPC status %v: %s", code, clip(status.Convert(err).Message(), maxTextBytes)))
	}
	return r.unavailable(context.Cause(p.life))
}

func (r *remote) blame(err error) error {
	return fmt.Errorf("plugin file %q %w", filepath.Base(r.supervisor.spec.Path), err)
}

func (r *remote) unavailable(err error) error { return transformers.Retryable(r.blame(err)) }

// report passes on what the plugin said about a call.
func report(outcome *pluginv1.Outcome, call *transformers.Call) error {
	for i, warning := range outcome.GetWarnings() {
		if i == maxWarnings {
			call.Warnings = append(call.Warnings, "further warnings were left out")
			break
		}
		call.Warnings = append(call.Warnings, clip(warning, maxTextBytes))
	}
	failure := outcome.GetFailure()
	if failure == nil {
		return nil
	}
	err := errors.New(cmp.Or(clip(failure.GetMessage(), maxTextBytes), "the plugin refused, and gave no reason"))
	if failure.GetRetryable() {
		return transformers.Retryable(err)
	}
	return err
}

type reply interface{ GetOutcome() *pluginv1.Outcome }

// invoke makes one RPC. It runs on the plugin's own deadline, whatever becomes
// of ctx: an impatient caller neither gets a sound plugin killed nor hides a hung one.
func invoke[Request proto.Message, Reply reply](ctx context.Context, r *remote, p *process, call *transformers.Call,
	request Request, rpc func(context.Context, Request, ...grpc.CallOption) (Reply, error),
) (Reply, error) {
	var none, answer Reply
	if proto.Size(request) > pluginv1.MaxMessageBytes {
		return none, r.blame(fmt.Errorf("cannot be called: the version's objects are %w", wire.ErrTooLarge))
	}
	done := make(chan error, 1)
	go func() {
		deadline := time.Now().Add(r.timeout)
		ctx, cancel := context.WithDeadline(p.life, deadline)
		defer cancel()
		var err error
		if answer, err = rpc(ctx, request); err != nil {
			err = r.explain(p, err, time.Now().After(deadline))
		}
		done <- err
	}()
	select {
	case <-ctx.Done():
		return none, r.unavailable(fmt.Errorf("had not answered when the caller gave up: %w", ctx.Err()))
	case err := <-done:
		if err != nil {
			return none, err
		}
		return answer, report(answer.GetOutcome(), call)
	}
}
