package operatorconfig

import (
	"os"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = It("Watching waits for a writer that stalls after a valid first half", func() {
	w := watchNew()
	file, err := os.Create(w.path)
	Expect(err).NotTo(HaveOccurred())
	Expect(file.WriteString(entry("half"))).Error().To(Succeed())
	Expect(w.settle()).To(ConsistOf(ContainSubstring("still open for writing")))
	Expect(file.Close()).To(Succeed())
	Expect(w.settle()).To(ConsistOf("half"))
})
