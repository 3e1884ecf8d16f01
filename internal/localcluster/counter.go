package localcluster

import (
	"maps"
	"sync"
)

// Counts holds how often each kind of call was made.
type Counts map[string]int

// Total is the number of calls of every kind.
func (c Counts) Total() (total int) {
	for _, count := range c {
		total += count
	}
	return total
}

type counter struct {
	mu     sync.Mutex
	counts Counts
}

func (c *counter) add(key string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.counts == nil {
		c.counts = Counts{}
	}
	c.counts[key]++
}

func (c *counter) snapshot() Counts {
	c.mu.Lock()
	defer c.mu.Unlock()
	counts := Counts{}
	maps.Copy(counts, c.counts)
	return counts
}

func (c *counter) reset() {
	c.mu.Lock()
	defer c.mu.Unlock()
	clear(c.counts)
}
