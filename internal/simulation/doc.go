// Package simulation holds only tests. They drive the real detectors and
// executor through random histories on fakes, and check the operator's promises
// after every step.
package simulation
