package loop

import (
	"sync"
	"time"

	"github.com/shiftwork-operator/shiftwork/detectors"
)

const (
	// crowdedByCut is how much longer each new version makes a crowd last.
	crowdedByCut = time.Second
	// longestCrowd is how long a crowd may outlast its last cut.
	longestCrowd = 2 * time.Minute
)

// Crowd follows the cuts of all WorkerDeployments. When many roll out together each is slow,
// and saying so in every status would load the API server just when it is busiest.
// The zero value is ready to use, and a nil one sees no crowd.
type Crowd struct {
	mu   sync.Mutex
	last detectors.Crowd
}

func (c *Crowd) join(now time.Time) {
	if c == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if now.After(c.last.Until) {
		c.last = detectors.Crowd{Since: now, Until: now}
	}
	if c.last.Until.Sub(now) < longestCrowd {
		c.last.Until = c.last.Until.Add(crowdedByCut)
	}
}

func (c *Crowd) latest() detectors.Crowd {
	if c == nil {
		return detectors.Crowd{}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.last
}
