// Package pluginv1 is version 1 of the gRPC protocol between Shiftwork and its
// transformer plugins. shiftwork_plugin.proto specifies it. Plugins in Go use
// package sdk instead.
package pluginv1

//go:generate buf generate .. --template ../buf.gen.yaml --output ..

// How a plugin is started.
const (
	// EnvAddress names the variable that says where to listen.
	EnvAddress = "SHIFTWORK_PLUGIN_ADDRESS"
	// EnvToken names the variable whose value every call carries under TokenKey.
	EnvToken = "SHIFTWORK_PLUGIN_TOKEN"
	// TokenKey is a gRPC metadata key.
	TokenKey = "shiftwork-token"
	// ReadyPrefix and then Version make the line that a plugin prints once it listens.
	ReadyPrefix = "shiftwork-plugin-protocol "
	// Version is the protocol's major version.
	Version = "1"
)

// MaxMessageBytes bounds a request or a reply, on both ends.
const MaxMessageBytes = 16 << 20
