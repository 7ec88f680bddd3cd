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

// Index has no work that is slower than keywords, so it ends at the same point with and without Quick.
func (s *Service) Index(ctx context.Context, request *api.IndexRequest, stream *connect.ServerStream[api.IndexResponse]) error {
	c, err := s.managing(ctx)
	if err != nil {
		return err
	}
	for _, location := range request.GetLocations() {
		if _, _, err := c.addSource(ctx, location, nil); err != nil {
			return err
		}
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
	for _, run := range runs {
		for _, source := range sources {
			if source.ID == run.Source {
				last.Runs = append(last.Runs, runOf(run, source.Name))
			}
		}
	}
	return stream.Send(last)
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
