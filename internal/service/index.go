package service

import (
	"context"
	"time"

	"connectrpc.com/connect"

	"garage/internal/api"
	"garage/internal/corpus"
	"garage/internal/ingest"
	"garage/watcher"
)

const progressEvery = 100 * time.Millisecond

// Index ends with OCR still waiting if that cannot run, and says why.
func (s *Service) Index(ctx context.Context, request *api.IndexRequest, stream *connect.ServerStream[api.IndexResponse]) error {
	c, err := s.managing(ctx)
	if err != nil {
		return err
	}
	if err := c.addSources(ctx, request.GetLocations()); err != nil {
		return err
	}
	sources, err := c.store.Sources(ctx)
	if err != nil {
		return err
	} else if len(sources) == 0 {
		return corpus.Errorf(corpus.Invalid, "there is nothing to index; name a folder, as in `garage index ~/Documents`")
	}

	scan := newFullScan()
	stopReporting := reportProgress(scan, stream)
	runs, err := c.runFullScan(ctx, scan, ingest.Request{Paths: []string{watcher.Everything}, AcceptVolumes: request.GetAcceptVolumes()})
	if stopReporting(); err != nil {
		c.wanted.add(watcher.Everything) // A daemon finishes what its client gave up on.
		return err
	}
	offline, err := c.store.Offline(ctx)
	if err != nil {
		return err
	}
	last := &api.IndexResponse{Progress: scan.report(), Offline: outcomesOf(offline)}
	if !request.GetQuick() {
		if last.ReadByOcr, err = c.finishOCR(ctx, stream); err != nil {
			return err
		}
		last.Progress, last.OcrProblem = scan.report(), c.ocr.Problem()
	}
	if last.WaitingForOcr, err = c.waitingForOCR(ctx, corpus.OwnerScope, 0); err != nil {
		return err
	}
	for _, run := range runs {
		for _, source := range sources {
			if source.ID == run.Source {
				last.Runs = append(last.Runs, runOf(run, source.Name))
			}
		}
	}
	return stream.Send(last)
}

// finishOCR works off the queue, and returns how many items it read once they are searchable.
func (c *core) finishOCR(ctx context.Context, stream *connect.ServerStream[api.IndexResponse]) (int32, error) {
	started := time.Now()
	total, err := c.waitingForOCR(ctx, corpus.OwnerScope, 0)
	if err != nil {
		return 0, err
	}
	waiting := total
	for more := total > 0; more; {
		progress := &api.Progress{Phase: api.Phase_PHASE_OCR, Files: total - waiting, TotalFiles: total, ElapsedSeconds: float32(time.Since(started).Seconds())}
		if err := stream.Send(&api.IndexResponse{Progress: progress}); err != nil {
			return 0, err
		}
		if more, err = c.ocr.Step(ctx); err != nil {
			return 0, err
		}
		// Counting the queue after each file would take time in the square of its length. The last count is exact.
		maxAge := backlogAge
		if !more {
			maxAge = 0
		}
		if waiting, err = c.waitingForOCR(ctx, corpus.OwnerScope, maxAge); err != nil {
			return 0, err
		}
		total = max(total, waiting)
	}
	return total - waiting, c.engine.CatchUp(ctx)
}

// reportProgress has the stream to itself until the function that it returns has been called.
func reportProgress(scan *fullScan, stream *connect.ServerStream[api.IndexResponse]) (stop func()) {
	stopping, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		for stream.Send(&api.IndexResponse{Progress: scan.report()}) == nil {
			select {
			case <-stopping:
				return
			case <-time.After(progressEvery):
			}
		}
	}()
	return func() {
		close(stopping)
		<-stopped
	}
}
