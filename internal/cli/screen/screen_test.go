package screen_test

import (
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/shiftwork-operator/shiftwork/internal/cli/screen"
)

func TestScreen(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Screen")
}

func pageOf(lines ...string) *screen.Page {
	page := &screen.Page{}
	for _, line := range lines {
		page.Line(screen.Red.Of(line))
	}
	return page
}

var _ = Describe("A page", func() {
	It("keeps a Build ID's hash when it shortens one", func() {
		Expect(screen.Plain.Of("release-2027-feature-branch-0123456789ab").Shorten(24).String()).To(Equal("release-20…-0123456789ab"))
	})

	It("breaks a command so that it can be pasted, and never inside quotes", func() {
		page := &screen.Page{Width: 30}
		page.Command(nil, "temporal worker unset --namespace default --name a")
		page.Command(nil, "temporal worker unset --namespace 'a -b' --name a")
		Expect(page.String()).To(Equal("temporal worker unset \\\n  --namespace default \\\n  --name a\ntemporal worker unset --namespace 'a -b' --name a\n"))
	})

	It("passes on no control character", func() {
		Expect(pageOf("a\x1b[2J\r\u009bb").String()).To(Equal("a [2J  b\n"))
	})
})

var _ = Describe("A screen", func() {
	var out *strings.Builder
	var terminal *screen.Screen
	BeforeEach(func() {
		out = &strings.Builder{}
		terminal = &screen.Screen{Out: out, Size: func() (int, int) { return 20, 5 }}
	})

	It("has no colour and no width on a pipe", func() {
		pipe := screen.New(out)
		Expect(pipe.Print(pageOf("a"))).To(Succeed())
		Expect(out.String()).To(Equal("a\n"))
		Expect(pipe.Page().Width).To(BeZero())
	})

	It("has colour where it is on", func() {
		terminal.Colour = true
		Expect(terminal.Print(pageOf("a"))).To(Succeed())
		Expect(out.String()).To(Equal("\x1b[31ma\x1b[0m\n"))
	})

	It("goes back up by rows, counting those that the terminal wrapped", func() {
		Expect(terminal.Redraw(pageOf(strings.Repeat("a", 21), "b"))).To(Succeed())
		out.Reset()
		Expect(terminal.Redraw(pageOf("c"))).To(Succeed())
		Expect(out.String()).To(Equal("\r\x1b[3Ac\x1b[K\n\x1b[J"))
	})

	It("redraws only what fits, and prints it all at the end", func() {
		tall := pageOf("1", "2", "3", "4", "5", "6")
		Expect(terminal.Redraw(tall)).To(Succeed())
		Expect(out.String()).To(HaveSuffix("3\x1b[K\n… and 3 more lines\x1b[K\n\x1b[J"))
		out.Reset()
		Expect(terminal.Print(tall)).To(Succeed())
		Expect(out.String()).To(And(HavePrefix("\r\x1b[4A1"), ContainSubstring("6")))
	})
})
