// Command kubectl-shiftwork is the kubectl plugin: it shows, previews and steers rollouts.
package main

import (
	"os"

	"github.com/shiftwork-operator/shiftwork/internal/cli"
)

func main() {
	os.Exit(cli.Main())
}
