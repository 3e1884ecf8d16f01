package temporal

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/shiftwork-operator/shiftwork/controller/loop"
)

var _ = DescribeTable("An error reads the same each time",
	func(code codes.Code, first, second, want string) {
		Expect(translate(status.Error(code, first))).To(MatchError(ContainSubstring(want)))
		Expect(translate(status.Error(code, second)).Error()).To(Equal(translate(status.Error(code, first)).Error()))
	},
	Entry("a hang-up", codes.Unavailable,
		"error reading from server: read tcp 127.0.0.1:40112->127.0.0.1:7233: read: connection reset by peer",
		`connection error: desc = "error reading server preface: EOF"`, "the connection was closed"),
	Entry("a refused connection", codes.Unavailable,
		`connection error: desc = "transport: Error while dialing: dial tcp 127.0.0.1:7233: connect: connection refused"`,
		`connection error: desc = "transport: Error while dialing: dial tcp [::1]:7233: connect: connection refused"`, "connection refused"),
	Entry("an expired certificate", codes.Unavailable,
		`connection error: desc = "transport: authentication handshake failed: tls: failed to verify certificate: x509: certificate has expired or is not yet valid: current time 2027-01-02T10:00:00Z is after 2026-01-01T00:00:00Z"`,
		`connection error: desc = "transport: authentication handshake failed: tls: failed to verify certificate: x509: certificate has expired or is not yet valid: current time 2027-01-02T10:00:09Z is after 2026-01-01T00:00:00Z"`,
		"certificate has expired"),
	Entry("a request's ID and duration", codes.Internal,
		"run 0b0e4a52-7c1d-4f6e-9a0b-1c2d3e4f5a6b of v1-10s failed after 1.5s (request id: abc1)",
		"run ffffffff-7c1d-4f6e-9a0b-1c2d3e4f5a6b of v1-10s failed after 1m2s (request id: xyz9)", "of v1-10s failed after"),
)

var _ = DescribeTable("A refusal is not mistaken for a harmless one",
	func(code codes.Code, words string, harmless error) {
		Expect(translate(status.Error(code, words))).NotTo(MatchError(harmless))
	},
	Entry("a missing namespace, without details", codes.NotFound, "Namespace shop is not found.", loop.ErrNotFound),
	Entry("an oversized reply", codes.ResourceExhausted, "grpc: received message larger than max", loop.ErrBusy),
)
