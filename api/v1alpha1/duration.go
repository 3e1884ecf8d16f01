package v1alpha1

import (
	"fmt"
	"time"
)

// Duration is a length of time such as "90s", "15m" or "1h30m".
//
// It stays text until it is used, so that one stored value that does not parse
// cannot stop a whole list from being decoded.
//
// +kubebuilder:validation:MaxLength=32
// +kubebuilder:validation:XValidation:rule="self == '0' || self.matches('^([0-9]{1,6}([.][0-9]{1,9})?(ms|s|m|h))+$')",message="must be a duration in h, m, s or ms, such as 30s, 10m or 1h30m; write days as hours (5d is 120h)"
type Duration string

// Check says why the duration cannot be used. An empty one is fine.
func (d Duration) Check() error {
	if d == "" {
		return nil
	}
	if parsed, err := time.ParseDuration(string(d)); err != nil || parsed < 0 {
		return fmt.Errorf("%q is not a duration such as 30s, 10m or 1h30m; write days as hours (5d is 120h)", string(d))
	}
	return nil
}

// Or returns the duration, or fallback when it is empty or fails Check.
func (d Duration) Or(fallback time.Duration) time.Duration {
	parsed, err := time.ParseDuration(string(d))
	if err != nil || parsed < 0 {
		return fallback
	}
	return parsed
}
