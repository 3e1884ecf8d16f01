package cli_test

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"

	"github.com/shiftwork-operator/shiftwork/internal/cli/diff"
	"github.com/shiftwork-operator/shiftwork/internal/cli/status"
	"github.com/shiftwork-operator/shiftwork/internal/localcluster"
)

var _ = Describe("With no operator", Ordered, func() {
	var u user
	BeforeAll(func() {
		u = newUser()
		u.Apply(worker("orders", allAtOnce, pods("v1")))
	})

	It("times out, and says that the operator is missing", func() {
		watch, request := u.start("status", "orders", "--watch", "--timeout", "2s"), u.start("pause", "orders", "--timeout", "300ms")
		Expect(finish(request, 3)).To(ContainSubstring("check that the operator runs"))
		Expect(finish(watch, 3)).To(ContainSubstring("timed out after 2s"))
	})

	It("names a resource that is not there", func() {
		Expect(u.run(1, "status", "nothing")).To(ContainSubstring(`has no WorkerDeployment "nothing"`))
	})

	It("shows what a user with few rights may see", func() {
		Expect(u.allowedTo("list", "workerdeployments").run(0, "status", "orders")).To(containing("orders  · Pending", "some details are left out"))
	})

	It("spends no more requests on a fleet of thirty than on one", func() {
		watched, proxy := u.counted()
		Expect(asJSON[status.Fleet](watched, 0, "status").Items).To(HaveLen(1))
		forOne := proxy.Requests()
		for i := range 29 {
			u.NewWorker(fmt.Sprint("worker-", i))
		}
		proxy.ResetCounts()
		Expect(asJSON[status.Fleet](watched, 0, "status").Items).To(HaveLen(30))
		Expect(proxy.Requests()).To(Equal(forOne))
	})

	requestsForDiff := func(u user, count int) localcluster.Counts {
		GinkgoHelper()
		watched, proxy := u.counted()
		var documents []string
		for i := range count {
			documents = append(documents, worker(fmt.Sprint("worker-", i), allAtOnce, pods("v9")))
		}
		Expect(asJSON[items[diff.Item]](watched, 1, "diff", "-f", file(documents...)).Items).To(HaveLen(count))
		return proxy.Requests()
	}

	It("spends no more requests on a diff of thirty than of ten", func() {
		Expect(requestsForDiff(u, 30)).To(Equal(requestsForDiff(u, 10)))
	})

	It("asks only once for a kind that the user may not list", func() {
		limited := newUser().allowedTo("get,list", "workerdeployments,workerresourcetemplates,connections,deployments,controllerrevisions")
		Expect(requestsForDiff(limited, 30)).To(Equal(requestsForDiff(limited, 10)))
	})

	It("ends a watch when the resource is deleted", func() {
		watch := u.start("status", "orders", "--watch")
		Eventually(watch).Should(gbytes.Say("has not seen this spec"))
		u.Run("delete", "wd", "orders")
		Expect(finish(watch, 2)).To(ContainSubstring("orders was deleted"))
	})
})
