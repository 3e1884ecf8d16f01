package host_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"syscall"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/status"

	pluginv1 "github.com/shiftwork-operator/shiftwork/plugins/proto/v1"
)

// socketOf reads the name of a plugin's abstract socket from its environment.
func socketOf(pid int) string {
	environment := must(os.ReadFile(fmt.Sprintf("/proc/%d/environ", pid)))
	return string(regexp.MustCompile(pluginv1.EnvAddress + `=unix-abstract:([\w-]+)`).FindSubmatch(environment)[1])
}

func sockets() string { return string(must(os.ReadFile("/proc/net/unix"))) }

var _ = Describe("On Linux", func() {
	It("an operator with no writable folder runs plugins, and leaves nothing when it is killed with SIGKILL", func() {
		// The first is to be stopped, the second ignores its standard input, and the third is a wrapper's child.
		wrapper := strings.Replace(launcher("puppet"), "exec ", "", 1) + "exit\n"
		operator := exec.Command(must(os.Executable()), "operator",
			newSpec("a", launcher("puppet")).Path, newSpec("b", launcher("raw")).Path, newSpec("c", wrapper).Path)
		log := gbytes.NewBuffer()
		operator.Stdout, operator.Stderr = log, log
		operator.Dir, operator.Env = "/proc", []string{"TMPDIR=/proc", "HOME=/proc"}
		Expect(operator.Start()).To(Succeed())
		DeferCleanup(func() { _ = operator.Process.Kill(); _ = operator.Wait() })
		Eventually(log).Should(gbytes.Say(`Plugin started.*c\.bin.*\n`))

		var pids []int
		for _, match := range regexp.MustCompile(`"pid"=(\d+)`).FindAllStringSubmatch(string(log.Contents()), -1) {
			pids = append(pids, must(strconv.Atoi(match[1])))
		}
		Expect(pids).To(HaveLen(3))
		var names []string
		for _, pid := range pids {
			names = append(names, socketOf(pid))
			Expect(sockets()).To(ContainSubstring("@" + socketOf(pid)))
		}
		Expect(syscall.Kill(pids[0], syscall.SIGSTOP)).To(Succeed())

		Expect(operator.Process.Kill()).To(Succeed())
		for i, pid := range pids {
			Eventually(isAlive).WithArguments(pid).Should(BeFalse())
			Eventually(sockets).ShouldNot(ContainSubstring(names[i]))
		}
	})

	It("a plugin refuses a caller that did not start it", func(ctx context.Context) {
		socket := socketOf(newRig(newSpec("p", launcher("puppet"))).awaitPID())
		conn := must(grpc.NewClient("unix-abstract:"+socket, grpc.WithTransportCredentials(insecure.NewCredentials())))
		DeferCleanup(conn.Close)
		_, err := pluginv1.NewTransformerServiceClient(conn).Describe(ctx, &pluginv1.DescribeRequest{})
		Expect(status.Code(err)).To(Equal(codes.Unauthenticated))
	})
})
