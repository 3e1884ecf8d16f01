package sdk

import (
	"context"
	"crypto/subtle"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"reflect"
	"runtime/debug"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/shiftwork-operator/shiftwork/plugins/internal/wire"
	pluginv1 "github.com/shiftwork-operator/shiftwork/plugins/proto/v1"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

// streamWorkers is how many goroutines keep their grown stacks between calls. More calls may run at once.
const streamWorkers = 4

// Serve is a plugin's whole main function. It answers the host until that goes
// away, and then exits. What the plugin prints goes to the host's log.
//
// Started by hand, the plugin prints what it is, as a config file that registers it.
func Serve[P any](transformer Transformer[P]) {
	var err error
	switch registration, address := transformer.Registration(), os.Getenv(pluginv1.EnvAddress); {
	case registration.Config == nil && registration.Manifests == nil:
		err = errors.New("the transformer has no phase; set Config, Manifests or both")
	case address == "":
		err = introduce(os.Stdout, registration, transformer.Description, parametersOf(reflect.TypeFor[P]()))
	default:
		err = serve(registration, address)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

func serve(registration transformers.Registration, address string) error {
	listener, err := net.ListenUnix("unix", wire.Socket(address))
	if err != nil {
		return fmt.Errorf("listen for the host: %w", errors.Unwrap(err))
	}
	server := grpc.NewServer(
		grpc.MaxRecvMsgSize(pluginv1.MaxMessageBytes), grpc.MaxSendMsgSize(pluginv1.MaxMessageBytes),
		grpc.StaticStreamWindowSize(wire.Window), grpc.StaticConnWindowSize(wire.Window),
		grpc.NumStreamWorkers(streamWorkers), grpc.UnaryInterceptor(admit(os.Getenv(pluginv1.EnvToken))),
	)
	pluginv1.RegisterTransformerServiceServer(server, &service{registration: registration})
	done := make(chan error, 2)
	go func() { done <- server.Serve(listener) }()
	go func() {
		_, err := io.Copy(io.Discard, os.Stdin)
		done <- errors.Join(err, listener.Close())
	}()
	fmt.Println(pluginv1.ReadyPrefix + pluginv1.Version)
	if err := <-done; !errors.Is(err, net.ErrClosed) {
		return err
	}
	return nil
}

// admit refuses all but the host, since an abstract socket has no file permissions.
func admit(token string) grpc.UnaryServerInterceptor {
	return func(ctx context.Context, request any, _ *grpc.UnaryServerInfo, handle grpc.UnaryHandler) (any, error) {
		given := metadata.ValueFromIncomingContext(ctx, pluginv1.TokenKey)
		if len(given) != 1 || subtle.ConstantTimeCompare([]byte(given[0]), []byte(token)) != 1 {
			return nil, status.Error(codes.Unauthenticated, "only the process that started this plugin may call it")
		}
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
