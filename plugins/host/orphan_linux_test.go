package host_test

import (
	"context"
	"fmt"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"syscall"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
)

// socketDirOf reads the folder of a plugin's socket from its environment.
func socketDirOf(pid int) string {
	environment := must(os.ReadFile(fmt.Sprintf("/proc/%d/environ", pid)))
	return string(regexp.MustCompile(`PLUGIN_UNIX_SOCKET_DIR=([^\x00]+)`).FindSubmatch(environment)[1])
}

func sockets() string { return string(must(os.ReadFile("/proc/net/unix"))) }

var _ = Describe("On Linux", func() {
	It("an operator with no writable temporary or home folder runs plugins, and leaves nothing when it is killed with SIGKILL", func() {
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
			names = append(names, socketDirOf(pid))
			Expect(sockets()).To(ContainSubstring(socketDirOf(pid) + "/"))
		}
		Expect(syscall.Kill(pids[0], syscall.SIGSTOP)).To(Succeed())

		Expect(operator.Process.Kill()).To(Succeed())
		for i, pid := range pids {
			Eventually(isAlive).WithArguments(pid).Should(BeFalse())
			Eventually(sockets).ShouldNot(ContainSubstring(names[i]))
			Expect(names[i]).NotTo(BeAnExistingFile())
		}
	})

	DescribeTable("a plugin cannot be reached by a caller that did not start it", func(ctx context.Context, role string) {
		spec := newSpec("p", strings.Replace(launcher(role), "exec", "echo $$ > pid\nexec", 1))
		Expect(newRig().Load(ctx, spec)).Error().To(Succeed())
		dir := socketDirOf(must(strconv.Atoi(written(spec, "pid"))))
		socket := regexp.MustCompile(regexp.QuoteMeta(dir) + `/\w+`).FindString(sockets())
		Expect(socket).NotTo(BeEmpty())
		Expect(new(net.Dialer).DialContext(ctx, "unix", socket)).Error().To(MatchError(fs.ErrNotExist))
	}, Entry(nil, "puppet"), Entry(nil, "raw"), Entry(nil, "bare"))

	It("the socket's folder is private while a plugin starts, and is removed if it fails", func(ctx context.Context) {
		spec := newSpec("p", "#!/bin/sh\n/bin/ls -ld $PLUGIN_UNIX_SOCKET_DIR > listing\n")
		r := newRig()
		Expect(r.Load(ctx, spec)).Error().To(MatchError(ContainSubstring("before it was ready")))
		r.Close()
		listing := strings.Fields(written(spec, "listing"))
		Expect(listing[0]).To(HavePrefix("drwx------"))
		Expect(listing[len(listing)-1]).To(And(HavePrefix("/dev/shm/"), Not(BeAnExistingFile())))
	})
})
