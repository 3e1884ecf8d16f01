package sdk

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"runtime/debug"
	"sync"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"

	"github.com/shiftwork-operator/shiftwork/plugins/internal/wire"
	pluginv1 "github.com/shiftwork-operator/shiftwork/plugins/proto/v1"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

// streamWorkers is how many goroutines keep their grown stacks between calls. More calls may run at once.
const streamWorkers = 4

// Serve is a plugin's whole main function. It answers the host, through
// hashicorp/go-plugin, until that stops it or goes away, and then exits. What
// the plugin prints goes to the host's log.
//
// Started by hand, the plugin prints what it is, as a config file that registers it.
func Serve[P any](transformer Transformer[P]) {
	var err error
	switch registration := transformer.Registration(); {
	case registration.Config == nil && registration.Manifests == nil:
		err = errors.New("the transformer has no phase; set Config, Manifests or both")
	case os.Getenv(pluginv1.MagicCookieKey) != pluginv1.MagicCookieValue:
		err = introduce(os.Stdout, registration, transformer.Description, parametersOf(reflect.TypeFor[P]()))
	default:
		serve(registration)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

func serve(registration transformers.Registration) {
	go exitWithHost()
	plugin.Serve(&plugin.ServeConfig{
		HandshakeConfig:  wire.Handshake,
		VersionedPlugins: wire.Plugins(&service{registration: registration}),
		Logger:           hclog.New(&hclog.LoggerOptions{Level: hclog.Error, DisableTime: true}),
		GRPCServer: func(options []grpc.ServerOption) *grpc.Server {
			return grpc.NewServer(append(options,
				grpc.MaxRecvMsgSize(pluginv1.MaxMessageBytes), grpc.MaxSendMsgSize(pluginv1.MaxMessageBytes),
				grpc.StaticStreamWindowSize(wire.Window), grpc.StaticConnWindowSize(wire.Window),
				grpc.NumStreamWorkers(streamWorkers), grpc.UnaryInterceptor(keepOutput(os.Stdout, os.Stderr)),
			)...)
		},
	})
}

// exitWithHost ends a plugin whose host was killed, which go-plugin would leave
// running. Shiftwork holds a pipe to standard input open; other hosts do not.
func exitWithHost() {
	if info, err := os.Stdin.Stat(); err == nil && info.Mode()&os.ModeNamedPipe != 0 {
		_, _ = io.Copy(io.Discard, os.Stdin)
		os.Exit(0)
	}
}

// keepOutput undoes, before the first call, go-plugin's diversion of output
// through gRPC, which loses what a plugin prints just before it exits.
func keepOutput(stdout, stderr *os.File) grpc.UnaryServerInterceptor {
	restore := sync.OnceFunc(func() { os.Stdout, os.Stderr = stdout, stderr })
	return func(ctx context.Context, request any, _ *grpc.UnaryServerInfo, handle grpc.UnaryHandler) (any, error) {
		restore()
		return handle(ctx, request)
	}
}

// contain turns a panic into an error, so that one tenant's input fails no other's call.
func contain(transform func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			fmt.Fprintf(os.Stderr, "a call panicked: %v\n%s", cause, debug.Stack())
			err = Retryable(fmt.Errorf("the plugin panicked: %v", cause))
		}
	}()
	return transform()
}
