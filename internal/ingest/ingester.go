// Package ingest is the one pipeline: it compares what producers yield with the store, reads what has changed,
// and commits the result in batches.
package ingest

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"garage/extract/worker"
	"garage/internal/config"
	"garage/internal/corpus"
	"garage/store"
)

// Options are the surroundings of an Ingester.
type Options struct {
	// Settings is asked again for every scan.
	Settings func() config.Config
	// OwnPaths are Garage's own files and folders, with links resolved.
	OwnPaths []string
	// SpoolDir takes large members of containers while they are read.
	SpoolDir string
	// Parsers runs the extractors of binary formats.
	Parsers *worker.Pool
	// Watch, if set, is called before a folder is listed, so that no later change in it is missed.
	// Remote is called afterwards for a folder whose changes may come without events.
	Watch, Remote func(folder string)
	// Later, if set, gets the paths that kept changing while they were read.
	Later func(paths ...string)
}

// Ingester is safe for concurrent use. Its operations take turns, and a long scan gives way to those that wait.
type Ingester struct {
	store   *store.Store
	options Options

	turn    chan struct{}
	waiting atomic.Int32
	// busy holds the paths that a reader has. Other scans leave them to it.
	busy sync.Map
}

// New returns an Ingester that writes to the store.
func New(st *store.Store, options Options) *Ingester {
	return &Ingester{store: st, options: options, turn: make(chan struct{}, 1)}
}

// session is a turn at changing the store. The plan is as of its start.
type session struct {
	*store.Writer
	*plan
	ingester *Ingester
}

func (in *Ingester) begin(ctx context.Context) (*session, error) {
	in.waiting.Add(1)
	select {
	case in.turn <- struct{}{}:
		in.waiting.Add(-1)
	case <-ctx.Done():
		in.waiting.Add(-1)
		return nil, ctx.Err()
	}
	s := &session{ingester: in}
	var err error
	if s.plan, err = in.loadPlan(ctx); err == nil {
		s.Writer, err = in.store.Writer(ctx)
	}
	if err != nil {
		<-in.turn
		return nil, err
	}
	return s, nil
}

func (s *session) end() {
	s.Close()
	<-s.ingester.turn
}

func (in *Ingester) during(ctx context.Context, operation func(*session) error) error {
	s, err := in.begin(ctx)
	if err != nil {
		return err
	}
	defer s.end()
	return operation(s)
}

func (s *session) commit(ctx context.Context, batch *store.Batch) (gone map[corpus.SourceID]int64, err error) {
	batch.KeepVersions = s.settings.Index.KeepVersions
	return s.Commit(ctx, batch)
}

func (s *session) tidy(ctx context.Context) error {
	return s.Tidy(ctx, time.Now().AddDate(0, 0, -s.settings.Index.PurgeAfterDays))
}
