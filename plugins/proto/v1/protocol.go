// Package pluginv1 is version 1 of the gRPC protocol between Shiftwork and its
// transformer plugins, which are hashicorp/go-plugin processes.
// shiftwork_plugin.proto specifies it. Plugins in Go can use package sdk instead.
package pluginv1

//go:generate buf generate .. --template ../buf.gen.yaml --output ..

// The values of go-plugin's handshake.
const (
	// MagicCookieKey names the variable that tells a plugin that Shiftwork started it.
	MagicCookieKey = "SHIFTWORK_PLUGIN"
	// MagicCookieValue is that variable's value. It is no secret.
	MagicCookieValue = "transformer"
	// Version is the protocol's major version, and its key in VersionedPlugins.
	Version = 1
)

// MaxMessageBytes bounds a request or a reply, on both ends.
const MaxMessageBytes = 16 << 20
