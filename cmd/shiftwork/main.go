// Command shiftwork is the operator.
package main

import "github.com/shiftwork-operator/shiftwork/controller"

func main() {
	controller.Main(controller.Options{})
}
