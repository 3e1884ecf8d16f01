package sdk

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/shiftwork-operator/shiftwork/api/v1alpha1"
	"github.com/shiftwork-operator/shiftwork/plugins/internal/wire"
	pluginv1 "github.com/shiftwork-operator/shiftwork/plugins/proto/v1"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

// service is a transformer, seen through the protocol. The host calls only the phases that it has.
type service struct {
	pluginv1.UnimplementedTransformerServiceServer
	registration transformers.Registration
}

func (s *service) Describe(context.Context, *pluginv1.DescribeRequest) (*pluginv1.DescribeResponse, error) {
	r := s.registration
	return &pluginv1.DescribeResponse{Name: r.Name, Config: r.Config != nil, Manifests: r.Manifests != nil}, nil
}

func (s *service) TransformConfig(ctx context.Context, request *pluginv1.TransformConfigRequest) (*pluginv1.TransformConfigResponse, error) {
	call, reply := wire.DecodeCall(request.GetCall()), &pluginv1.TransformConfigResponse{}
	err := contain(func() error {
		config, views, err := openGroups(request.GetGroups())
		if err != nil {
			return err
		}
		if err := s.registration.Config.TransformConfig(ctx, call, config); err != nil {
			return err
		}
		reply.Groups, err = saveGroups(config, views)
		return err
	})
	reply.Outcome = outcome(call, err)
	return reply, nil
}

type groupViews map[string]*view[v1alpha1.WorkerGroup]

func openGroups(groups [][]byte) (*Config, groupViews, error) {
	config, views := &Config{}, groupViews{}
	for i, encoded := range groups {
		var group *view[v1alpha1.WorkerGroup]
		object, err := wire.DecodeObject(encoded)
		if err == nil {
			group, err = open[v1alpha1.WorkerGroup](object)
		}
		if err != nil {
			return nil, nil, fmt.Errorf("read worker group %d: %w", i, err)
		}
		config.Groups, views[group.value.Name] = append(config.Groups, group.value), group
	}
	return config, views, nil
}

func saveGroups(config *Config, views groupViews) ([][]byte, error) {
	groups := make([][]byte, len(config.Groups))
	for i, group := range config.Groups {
		source := views[group.Name]
		if source == nil { // passed on for the guard to refuse
			source = &view[v1alpha1.WorkerGroup]{}
		}
		object, err := source.save(&group)
		if err == nil {
			groups[i], err = json.Marshal(object)
		}
		if err != nil {
			return nil, fmt.Errorf("write worker group %q: %w", group.Name, err)
		}
	}
	return groups, nil
}

func (s *service) TransformManifests(ctx context.Context, request *pluginv1.TransformManifestsRequest) (*pluginv1.TransformManifestsResponse, error) {
	call, reply := wire.DecodeCall(request.GetCall()), &pluginv1.TransformManifestsResponse{}
	err := contain(func() (err error) {
		manifests := &Manifests{Items: make([]Manifest, len(request.GetManifests()))}
		for i, manifest := range request.GetManifests() {
			if manifests.Items[i], err = wire.DecodeManifest(manifest); err != nil {
				return fmt.Errorf("read manifest %d: %w", i, err)
			}
		}
		if err := s.registration.Manifests.TransformManifests(ctx, call, manifests); err != nil {
			return err
		}
		reply.Manifests, err = wire.EncodeManifests(manifests.Items)
		return err
	})
	reply.Outcome = outcome(call, err)
	return reply, nil
}

// outcome mends the text, since a message with invalid UTF-8 cannot be sent.
func outcome(call *Call, err error) *pluginv1.Outcome {
	result := &pluginv1.Outcome{}
	for _, warning := range call.Warnings {
		result.Warnings = append(result.Warnings, strings.ToValidUTF8(warning, "?"))
	}
	if err != nil {
		result.Failure = &pluginv1.Failure{Message: strings.ToValidUTF8(err.Error(), "?"), Retryable: transformers.IsRetryable(err)}
	}
	return result
}
