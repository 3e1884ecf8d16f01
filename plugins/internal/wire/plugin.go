package wire

import (
	"context"

	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"

	pluginv1 "github.com/shiftwork-operator/shiftwork/plugins/proto/v1"
)

// PluginName is the transformer's key in a plugin set. It never crosses the wire.
const PluginName = "transformer"

// Handshake leaves the version to Plugins.
var Handshake = plugin.HandshakeConfig{MagicCookieKey: pluginv1.MagicCookieKey, MagicCookieValue: pluginv1.MagicCookieValue}

// Plugins returns the protocol versions that go-plugin may choose from. The host passes no server.
func Plugins(server pluginv1.TransformerServiceServer) map[int]plugin.PluginSet {
	return map[int]plugin.PluginSet{pluginv1.Version: {PluginName: transformerPlugin{server: server}}}
}

type transformerPlugin struct {
	plugin.NetRPCUnsupportedPlugin
	server pluginv1.TransformerServiceServer
}

func (t transformerPlugin) GRPCServer(_ *plugin.GRPCBroker, server *grpc.Server) error {
	pluginv1.RegisterTransformerServiceServer(server, t.server)
	return nil
}

func (transformerPlugin) GRPCClient(_ context.Context, _ *plugin.GRPCBroker, conn *grpc.ClientConn) (any, error) {
	return pluginv1.NewTransformerServiceClient(conn), nil
}
