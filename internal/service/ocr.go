package service

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"time"

	"garage/extract/worker"
	"garage/internal/corpus"
)

const (
	ocrProgramName = "garage-ocr"
	// ocrPause is the least time between two looks at an idle or blocked queue.
	ocrPause = 500 * time.Millisecond
	// backlogAge is how old a count may be while commits keep coming.
	backlogAge = time.Second
)

// ocrProgram prefers the one beside this program, which is of the same build.
func ocrProgram(self string) worker.Program {
	path := filepath.Join(filepath.Dir(self), ocrProgramName)
	if _, err := os.Stat(path); err != nil {
		if onPath, err := exec.LookPath(ocrProgramName); err == nil {
			path = onPath
		}
	}
	return worker.Program{
		Path: path, LowPriority: true, Remedy: "`make install` sets up Tesseract and builds it",
		// Tesseract's own threads make it several times slower on a busy machine.
		// It also frees and allocates whole pages' worth of memory, which is cheaper to keep than to fault in again.
		Environment: []string{"OMP_THREAD_LIMIT=1", "MALLOC_MMAP_THRESHOLD_=33554432", "MALLOC_TRIM_THRESHOLD_=134217728"},
	}
}

// readPictures works off the OCR queue whenever no full scan runs, so that documents' own text comes first.
func (c *core) readPictures(ctx context.Context) {
	reported := ""
	for ctx.Err() == nil {
		committed := c.store.NextCommit()
		if c.scanning.Load() != nil {
			pause(ctx, nil, ocrPause)
			continue
		}
		more, err := c.ocr.Step(ctx)
		problem := c.ocr.Problem()
		if err != nil {
			problem = err.Error()
		}
		if problem != reported && problem != "" && ctx.Err() == nil {
			c.log.Warn("OCR is held up", "cause", problem)
		}
		if reported = problem; !more || err != nil {
			pause(ctx, committed, time.Duration(c.settings.current().Watch.Poll))
			pause(ctx, nil, ocrPause)
		}
	}
}

// pause returns when ctx ends, wake is ready or the time has passed.
func pause(ctx context.Context, wake <-chan struct{}, longest time.Duration) {
	select {
	case <-ctx.Done():
	case <-wake:
	case <-time.After(longest):
	}
}

// backlogCache spares a search the counting of a long queue.
type backlogCache struct {
	mu      sync.Mutex
	counts  map[corpus.Class]int
	counted time.Time
	// outdated closes at the first commit after the count.
	outdated <-chan struct{}
}

// waitingForOCR counts the queue's items in scope. The count is exact unless maxAge allows an older one.
func (c *core) waitingForOCR(ctx context.Context, scope corpus.Scope, maxAge time.Duration) (int32, error) {
	b := &c.backlog
	b.mu.Lock()
	defer b.mu.Unlock()
	stale := b.counts == nil
	select {
	case <-b.outdated:
		stale = time.Since(b.counted) >= maxAge || len(b.counts) == 0
	default:
	}
	if stale {
		outdated := c.store.NextCommit()
		counts, err := c.store.OCRBacklog(ctx)
		if err != nil {
			return 0, err
		}
		b.counts, b.counted, b.outdated = counts, time.Now(), outdated
	}
	var waiting int32
	for class, count := range b.counts {
		if scope.Allows(class) {
			waiting += int32(count)
		}
	}
	return waiting, nil
}
