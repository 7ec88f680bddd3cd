package service

import (
	"context"
	"sync"
	"time"

	"garage/internal/ingest"
	"garage/producers"
	"garage/watcher"
)

const (
	// lookers is how many bursts are scanned at once, so that new folders and archives do not hold up a saved file.
	lookers = 8
	// A scan that failed is tried again after firstScanRetry, then less and less often.
	firstScanRetry = time.Second
	lastScanRetry  = 5 * time.Minute
	retriesPerPoll = 2000
)

// watch scans what the watcher reports.
func (c *core) watch(ctx context.Context) {
	changed := make(chan []string)
	var looking sync.WaitGroup
	for range lookers {
		looking.Go(func() {
			for paths := range changed {
				c.look(ctx, paths)
			}
		})
	}
	c.watcher.Run(ctx, func() time.Duration { return time.Duration(c.settings.current().Watch.Debounce) }, changed)
	close(changed)
	looking.Wait()
}

// look leaves a failure to the full scan that it asks for, which reports it and retries.
func (c *core) look(ctx context.Context, paths []string) {
	if _, err := c.ingester.Scan(ctx, ingest.Request{Paths: paths}); err != nil {
		c.wanted.add(watcher.Everything)
	}
}

// schedule runs the full scans: at the start, on request, and periodically behind the watcher.
func (c *core) schedule(ctx context.Context) {
	polls := poller{core: c, mounts: map[string]string{}, reported: map[string]string{}}
	var lastRescan, lastPoll time.Time
	retry := firstScanRetry
	for ctx.Err() == nil {
		settings := c.settings.current().Watch
		// Round(0) compares wall clocks, so that time asleep counts.
		if now := time.Now().Round(0); now.Sub(lastRescan).Abs() >= time.Duration(settings.Rescan) {
			lastRescan = now
			c.wanted.add(watcher.Everything)
		}
		if time.Since(lastPoll) >= time.Duration(settings.Poll) {
			polls.poll(ctx)
			lastPoll = time.Now()
		}
		wake, rest := c.wanted.wake, min(time.Duration(settings.Poll)-time.Since(lastPoll), time.Duration(settings.Rescan))
		if paths := c.wanted.take(); len(paths) > 0 {
			if err := c.rescan(ctx, paths); err == nil {
				retry = firstScanRetry
				polls.report(ctx)
			} else if ctx.Err() == nil {
				c.log.Warn("a scan failed and will be repeated", "in", retry, "cause", err)
				c.wanted.add(paths...)
				wake, rest, retry = nil, retry, min(2*retry, lastScanRetry)
			}
		}
		pause(ctx, wake, rest)
	}
}

func (c *core) rescan(ctx context.Context, paths []string) error {
	scan := newFullScan()
	runs, err := c.runFullScan(ctx, scan, ingest.Request{Paths: paths})
	var indexed, notIndexed, gone int64
	for _, run := range runs {
		indexed, notIndexed, gone = indexed+run.Indexed, notIndexed+run.NotIndexed, gone+run.Gone
	}
	if indexed+gone > 0 {
		c.log.Info("scanned", "indexed", indexed, "not_indexed", notIndexed, "gone", gone, "took", time.Since(scan.started).Round(time.Millisecond))
	}
	releaseMemory()
	return err
}

// poller covers what sends no events: sources that cannot be watched, drives that come and go, and retries.
type poller struct {
	*core
	// mounts and reported hold the last state seen, and the last reason logged, for each source's path.
	mounts, reported map[string]string
}

func (p *poller) poll(ctx context.Context) {
	// While the database is down there is nothing to do, and its return brings a full scan.
	sources, _ := p.store.Sources(ctx)
	due, _ := p.store.DueForRetry(ctx, time.Now(), retriesPerPoll)
	var paths []string
	for _, source := range sources {
		before, seen := p.mounts[source.Path]
		p.mounts[source.Path] = producers.MountState(source.Path)
		if seen && before != p.mounts[source.Path] || p.watcher.Unwatched(source.Path) != "" {
			paths = append(paths, source.Path)
		}
	}
	for _, item := range due {
		paths = append(paths, item.Path)
	}
	if len(paths) > 0 {
		p.look(ctx, paths)
	}
	p.report(ctx)
}

func (p *poller) report(ctx context.Context) {
	sources, _ := p.store.Sources(ctx)
	for _, source := range sources {
		reason := p.watcher.Unwatched(source.Path)
		if reason != "" && p.reported[source.Path] == "" {
			p.log.Warn("polling a source instead of watching it", "source", source.Name, "every", p.settings.current().Watch.Poll, "cause", reason)
		}
		p.reported[source.Path] = reason
	}
}
