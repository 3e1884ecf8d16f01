package temporal

import (
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

// What needs a server is tested in test/contract.
func TestTemporal(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Temporal client")
}
