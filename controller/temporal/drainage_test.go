package temporal

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = DescribeTable("A draining version, read every 5 s, is asked about itself",
	func(drainingFor, checkEvery time.Duration, want int) {
		deactivatedAt, asked := time.Unix(1e9, 0), 0
		var o opinion
		for age := time.Duration(0); age < drainingFor; age += closePace {
			now, checkedAt := deactivatedAt.Add(age), deactivatedAt.Add(age.Truncate(checkEvery))
			if !o.checkedAt.Equal(checkedAt) {
				o = opinion{checkedAt: checkedAt}
			}
			if o.due(deactivatedAt, now) {
				o.askedAt, asked = now, asked+1
			}
		}
		Expect(asked).To(Equal(want))
	},
	Entry("only before Temporal's first check, while those come on time", 24*time.Hour, 3*time.Minute, 4),
	Entry("ever more seldom when none comes", 24*time.Hour, 48*time.Hour, 13),
)
