package fake

import "time"

// Epoch is where every Clock starts: a Monday, at 09:00 UTC.
var Epoch = time.Date(2030, time.January, 7, 9, 0, 0, 0, time.UTC)

// Clock is a time that moves only when told to. The zero value reads Epoch.
type Clock struct {
	elapsed time.Duration
}

// Now returns the time.
func (c *Clock) Now() time.Time { return Epoch.Add(c.elapsed) }

// Advance moves the time on. It never goes back.
func (c *Clock) Advance(d time.Duration) { c.elapsed += max(0, d) }

// AdvanceTo moves the time on to t, unless that has passed.
func (c *Clock) AdvanceTo(t time.Time) { c.Advance(t.Sub(c.Now())) }
