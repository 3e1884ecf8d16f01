// Package fake has a clock, a Kubernetes cluster and a Temporal server, all in
// memory and with no goroutine. A detectortest.World joins them to the operator's loop.
package fake
