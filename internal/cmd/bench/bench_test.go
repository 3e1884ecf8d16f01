package main

import (
	"context"
	"errors"
	"io"
	"log"
	"slices"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
)

func TestBench(t *testing.T) {
	RegisterFailHandler(Fail)
	log.SetOutput(GinkgoWriter)
	RunSpecs(t, "Benchmark")
}

func parse(line string) *settings {
	GinkgoHelper()
	s, err := parseSettings(strings.Fields(line), io.Discard)
	Expect(err).NotTo(HaveOccurred())
	return s
}

var _ = Describe("The flags", func() {
	It("give each operator what follows its name", func() {
		s := parse("-operator shiftwork -arg=--fast -operator other -binary b -crds c -env KINDS=a,b -env X=1")
		Expect(s.operators).To(HaveLen(2))
		Expect(s.operators[0].binary).To(HaveSuffix("bin/shiftwork"))
		Expect(s.operators[0].args).To(Equal([]string{"--fast"}))
		Expect(s.operators[1]).To(Equal(operator{name: "other", binary: "b", crds: "c", env: []string{"KINDS=a,b", "X=1"}}))
	})

	DescribeTable("are refused", func(line, message string) {
		_, err := parseSettings(strings.Fields(line), io.Discard)
		Expect(err).To(MatchError(ContainSubstring(message)))
	},
		Entry(nil, "-binary b", "put -operator NAME before it"),
		Entry(nil, "-operator other", "needs -binary and -crds"),
		Entry(nil, "-operator shiftwork -operator shiftwork", "taken"),
		Entry(nil, "-rows rest,fast", `no row "fast"`),
		Entry(nil, "-sizes 1,0", "above 0"),
		Entry(nil, "-trials 0", "1 or more"),
		Entry(nil, "-rest 0s", "more than 0"),
		Entry(nil, "-min-boot 1m", "-max-boot"),
	)
})

var _ = Describe("Boot times", func() {
	draw := func(seed string) []time.Duration {
		return parse("-seed "+seed).dice(rowReact).spread(8, 2*time.Second, 10*time.Second)
	}

	It("follow the seed, and cover their range", func() {
		Expect(draw("7")).To(And(Equal(draw("7")), Not(Equal(draw("8")))))
		for i, boot := range slices.Sorted(slices.Values(draw("7"))) {
			Expect(boot.Truncate(time.Second)).To(Equal(time.Duration(2+i) * time.Second))
		}
	})
})

var _ = Describe("The table", func() {
	var all *results
	BeforeEach(func() { all = &results{} })
	table := func() string {
		return all.report(parse("-operator shiftwork -operator other -binary b -crds c"), "a machine").markdown()
	}

	It("shows a wait that ran out as such, and derives no growth from it", func(ctx context.Context) {
		_, ranOut := await(ctx, 20*time.Millisecond, glance, func(context.Context) bool { return false })
		for _, name := range []string{"shiftwork", "other"} {
			Expect(sheet{all, name, "100"}.noteTime(restartTime, 2*time.Second, nil)).To(Succeed())
		}
		Expect(sheet{all, "shiftwork", "1000"}.noteTime(restartTime, 15*time.Second, nil)).To(Succeed())
		Expect(sheet{all, "other", "1000"}.noteTime(restartTime, time.Second, ranOut)).To(Succeed())
		Expect(table()).To(ContainSubstring(`
| Restart to rest | 100 | 2.00 s | 2.00 s | 30 s |  |
|  | 1000 | 15.0 s | not in 0.02 s | 30 s |  |
| Restart to rest: growth | 100 to 1000 | 7.50 times | not measured | 10 times |  |
`))
	})

	It("passes any other error on, and shows no figure", func() {
		broken := errors.New("broken")
		Expect(sheet{all, "other", "1"}.noteTime(outageTime, time.Second, broken)).To(MatchError(broken))
		Expect(table()).To(ContainSubstring("| 1 | not measured | not measured | 15 s |"))
	})

	It("puts the floor in its own column, and rounds no call away", func() {
		sheet{all, floorColumn, "1"}.note(reactRegistered, figure{Value: new(0.09)})
		sheet{all, "shiftwork", "1000"}.note(restKubernetes, counted(localcluster.Counts{"get secrets": 1}, 1000))
		Expect(table()).To(And(ContainSubstring("| 0.5 s | 0.090 s |"), ContainSubstring("| 1000 | 0.001 |")))
	})
})
