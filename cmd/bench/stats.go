package main

import (
	"slices"
	"time"
)

// timings must not be empty when a figure is asked of them.
type timings []time.Duration

// percentile interpolates between the two nearest ranks.
func (t timings) percentile(percent float64) time.Duration {
	sorted := slices.Sorted(slices.Values(t))
	rank := percent / 100 * float64(len(t)-1)
	below := int(rank)
	above := min(below+1, len(t)-1)
	return sorted[below] + time.Duration((rank-float64(below))*float64(sorted[above]-sorted[below]))
}

func (t timings) median() time.Duration { return t.percentile(50) }

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

func megabytes[N int64 | uint64](bytes N) float64 { return float64(bytes) / 1e6 }
