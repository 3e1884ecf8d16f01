package host_test

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"google.golang.org/grpc"

	pluginv1 "github.com/shiftwork-operator/shiftwork/plugins/proto/v1"
	"github.com/shiftwork-operator/shiftwork/transformers"
)

// documented is spelled out, so that a change to the protocol's constants fails these specs.
var documented = plugin.HandshakeConfig{MagicCookieKey: "SHIFTWORK_PLUGIN", MagicCookieValue: "transformer"}

// raw speaks the protocol without the SDK, replies with its parameters, and ignores its standard input.
type raw struct {
	plugin.NetRPCUnsupportedPlugin
	pluginv1.UnimplementedTransformerServiceServer
	version int
}

// serveRaw uses go-plugin directly, and leaves a file if it is asked to shut down.
func serveRaw(versions ...int) {
	sets := map[int]plugin.PluginSet{}
	for _, version := range versions {
		sets[version] = plugin.PluginSet{"any name": raw{version: version}}
	}
	fmt.Print("a banner\nand one with no line end")
	plugin.Serve(&plugin.ServeConfig{HandshakeConfig: documented, VersionedPlugins: sets, GRPCServer: plugin.DefaultGRPCServer})
	_ = os.WriteFile("farewell", []byte("shut down"), 0o600)
	os.Exit(0)
}

// serveBare uses gRPC alone, as a plugin in another language would.
func serveBare() {
	server := grpc.NewServer()
	pluginv1.RegisterTransformerServiceServer(server, raw{version: 1})
	path := filepath.Join(os.Getenv("PLUGIN_UNIX_SOCKET_DIR"), "socket")
	listener := must(net.ListenUnix("unix", &net.UnixAddr{Name: path}))
	fmt.Printf("1|1|unix|%s|grpc\r\n", path)
	panic(server.Serve(listener))
}

func (r raw) GRPCServer(_ *plugin.GRPCBroker, server *grpc.Server) error {
	pluginv1.RegisterTransformerServiceServer(server, r)
	return nil
}

func (raw) GRPCClient(_ context.Context, _ *plugin.GRPCBroker, conn *grpc.ClientConn) (any, error) {
	return pluginv1.NewTransformerServiceClient(conn), nil
}

func (r raw) Describe(context.Context, *pluginv1.DescribeRequest) (*pluginv1.DescribeResponse, error) {
	return &pluginv1.DescribeResponse{Name: "v" + strconv.Itoa(r.version), Config: true, Manifests: true}, nil
}

func (raw) TransformConfig(_ context.Context, request *pluginv1.TransformConfigRequest) (*pluginv1.TransformConfigResponse, error) {
	return &pluginv1.TransformConfigResponse{Groups: [][]byte{request.GetCall().GetParameters()}}, nil
}

func (raw) TransformManifests(_ context.Context, request *pluginv1.TransformManifestsRequest) (*pluginv1.TransformManifestsResponse, error) {
	fmt.Println("called")
	object := request.GetCall().GetParameters()
	if string(object) == "oversized" {
		object = make([]byte, pluginv1.MaxMessageBytes+1)
	}
	return &pluginv1.TransformManifestsResponse{Manifests: []*pluginv1.Manifest{{Object: object}}}, nil
}

var _ = Describe("The protocol", func() {
	DescribeTable("needs no SDK", func(ctx context.Context, role string) {
		r, spec := newRig(), newSpec("", launcher(role))
		loaded, err := r.Load(ctx, spec)
		Expect(err).NotTo(HaveOccurred())
		Expect(loaded.Name).To(Equal("v1"))

		const edited = `{"kind":"Deployment","spec":{"replicas":3}}`
		manifests := deploymentFrom(`{"kind":"Deployment"}`)
		Expect(loaded.Manifests.TransformManifests(ctx, &transformers.Call{Parameters: []byte(edited)}, manifests)).To(Succeed())
		Expect(manifests).To(Equal(deploymentFrom(edited)))
		Eventually(r.log).Should(gbytes.Say(`"msg"="called" .* "stream"="stdout"`))
	},
		Entry("with go-plugin itself", "raw"),
		Entry("with go-plugin and a newer version on offer too", "newer"),
		Entry("with only gRPC and the handshake line", "bare"),
	)

	It("asks a plugin to shut down before killing it", func(ctx context.Context) {
		r, spec := newRig(), newSpec("raw", launcher("raw"))
		Expect(r.Load(ctx, spec)).Error().To(Succeed())
		r.Close()
		Expect(written(spec, "farewell")).To(Equal("shut down"))
	})

	It("lets go-plugin's stock client run a plugin made with the SDK", func(ctx context.Context) {
		client := plugin.NewClient(&plugin.ClientConfig{
			HandshakeConfig: documented, VersionedPlugins: map[int]plugin.PluginSet{1: {"it": raw{}}},
			Cmd:              exec.Command(must(os.Executable()), "usual"),
			AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC}, Logger: hclog.NewNullLogger(),
		})
		DeferCleanup(client.Kill)
		service := must(must(client.Client()).Dispense("it")).(pluginv1.TransformerServiceClient)
		Expect(must(service.Describe(ctx, &pluginv1.DescribeRequest{})).GetName()).To(Equal("usual"))
	})
})
