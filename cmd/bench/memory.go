package main

import (
	"context"
	"time"
)

const samplingInterval = 10 * time.Millisecond

// memoryUse is in bytes of proportional set size: a page that n processes share counts 1/n for each.
type memoryUse struct {
	resident uint64
	// unbacked is the anonymous and shared memory in it, which is not merely a file's cached pages.
	unbacked uint64
}

// peakMemory runs the program, and samples it with all its descendants. The peaks are zero where
// the system does not tell. Sampling slows the program, so such a run must not be timed.
func peakMemory(ctx context.Context, p program) (peak memoryUse, err error) {
	started, err := p.start(ctx, nil, nil)
	if err != nil {
		return peak, err
	}
	tick := time.NewTicker(samplingInterval)
	defer tick.Stop()
	var before map[int]bool
	for {
		var sum memoryUse
		tree := family(started.Process.Pid, parentsByProcess())
		for pid := range tree {
			// Between vfork and exec a child reports its parent's memory, so count it from its second sample.
			if before[pid] || pid == started.Process.Pid {
				use := memoryOf(pid)
				sum = memoryUse{sum.resident + use.resident, sum.unbacked + use.unbacked}
			}
		}
		before, peak = tree, memoryUse{max(peak.resident, sum.resident), max(peak.unbacked, sum.unbacked)}
		select {
		case <-started.exited:
			return peak, started.err
		case <-tick.C:
		}
	}
}

// family returns root and its descendants.
func family(root int, parents map[int]int) map[int]bool {
	members := map[int]bool{root: true}
	for known := 0; known < len(members); {
		known = len(members)
		for pid, parent := range parents {
			if members[parent] {
				members[pid] = true
			}
		}
	}
	return members
}
