package main

import (
	"hash/fnv"
	"math/rand/v2"
	"time"
)

// dice make inputs that no operator can have been tuned to. One goroutine uses each.
type dice struct{ *rand.Rand }

// dice gives the same throws for the same seed and purpose, whatever else runs beside them.
func (s *settings) dice(purpose string) dice {
	hash := fnv.New64a()
	hash.Write([]byte(purpose))
	return dice{rand.New(rand.NewPCG(s.seed, hash.Sum64()))}
}

func (d dice) word(length int) string {
	letters := make([]byte, length)
	for i := range letters {
		letters[i] = byte('a' + d.IntN(26))
	}
	return string(letters)
}

func (d dice) name() string { return d.word(3+d.IntN(10)) + "-" + d.word(6) }

// spread draws one time from each of n equal parts of a range, in any order, so that few still cover it.
func (d dice) spread(n int, from, to time.Duration) []time.Duration {
	times := make([]time.Duration, n)
	for i, part := range d.Perm(n) {
		times[i] = from + time.Duration((float64(part)+d.Float64())/float64(n)*float64(to-from))
	}
	return times
}
