package service

import (
	"context"
	"maps"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"garage/internal/api"
	"garage/internal/corpus"
	"garage/internal/ingest"
)

// fullScan is a scan of whole sources, whose progress is shown.
type fullScan struct {
	ingest.Progress
	started time.Time
	phase   atomic.Int32
}

func newFullScan() *fullScan {
	scan := &fullScan{started: time.Now()}
	scan.enter(api.Phase_PHASE_WAITING)
	return scan
}

func (f *fullScan) enter(phase api.Phase) { f.phase.Store(int32(phase)) }

func (f *fullScan) report() *api.Progress {
	return &api.Progress{
		Phase: api.Phase(f.phase.Load()), Files: int32(f.Files()), TotalFiles: int32(f.Total()),
		OpenedFiles: int32(f.Opened()), BytesRead: f.Bytes(), ElapsedSeconds: float32(time.Since(f.started).Seconds()),
	}
}

// runFullScan returns once what the scan found is searchable.
func (c *core) runFullScan(ctx context.Context, scan *fullScan, request ingest.Request) ([]corpus.Run, error) {
	select {
	case c.fullScans <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	c.scanning.Store(scan)
	defer func() {
		c.scanning.Store(nil)
		<-c.fullScans
	}()
	// A scan's heap is buffers without pointers, so collecting twice as often costs next to nothing.
	defer debug.SetGCPercent(debug.SetGCPercent(50))
	scan.enter(api.Phase_PHASE_SCANNING)
	request.Progress, request.Recorded = &scan.Progress, true
	runs, err := c.ingester.Scan(ctx, request)
	if err != nil {
		return nil, err
	}
	scan.enter(api.Phase_PHASE_FINISHING)
	err = c.engine.CatchUp(ctx)
	scan.enter(api.Phase_PHASE_DONE)
	return runs, err
}

// applyNow looks at paths and returns once searches show the result.
func (c *core) applyNow(ctx context.Context, paths ...string) error {
	if _, err := c.ingester.Scan(ctx, ingest.Request{Paths: paths}); err != nil {
		return err
	}
	return c.engine.CatchUp(ctx)
}

// wantedScans holds the paths that the daemon is to scan in full when it next can.
type wantedScans struct {
	mu    sync.Mutex
	paths map[string]bool
	wake  chan struct{}
}

func (w *wantedScans) add(paths ...string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.paths == nil {
		w.paths = map[string]bool{}
	}
	for _, path := range paths {
		w.paths[path] = true
	}
	if len(w.wake) == 0 {
		w.wake <- struct{}{}
	}
}

func (w *wantedScans) take() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	paths := slices.Collect(maps.Keys(w.paths))
	w.paths = nil
	return paths
}

// releaseMemory returns a finished scan's buffers to the system. Pooled ones take two collections.
func releaseMemory() {
	runtime.GC()
	debug.FreeOSMemory()
}
