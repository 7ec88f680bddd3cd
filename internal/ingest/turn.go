package ingest

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"garage/internal/corpus"
	"garage/store"
)

// A job ends at this many files or bytes. A commit ends at this many rows or stored bytes, or after commitEvery.
const (
	jobFiles    = 128
	jobBytes    = 1 << 20
	commitRows  = 2000
	commitBytes = 3 << 20 / 2
	commitEvery = 250 * time.Millisecond
)

// turn is the running pipeline: one walker, several readers and one committer, joined by bounded queues.
type turn struct {
	*scan
	*session
	*reader
	deadline time.Time

	job     []work
	jobSize int64
	// dispatched is set once the turn has given the readers work, so that it never ends without progress.
	dispatched bool
	jobs       chan []work
	changes    chan *store.Batch
	// claimed holds the stored files that this turn rewrites, so that no two places take one file's history.
	claimed sync.Map
}

func (s *scan) takeTurn(ctx context.Context, session *session) error {
	readers := cmp.Or(session.settings.Index.Workers, runtime.GOMAXPROCS(0))
	t := &turn{
		scan: s, session: session, deadline: time.Now().Add(minTurn), reader: newReader(s.options, session.plan, s.progress),
		jobs: make(chan []work, 1), changes: make(chan *store.Batch, 2*readers),
	}
	stages, ctx := errgroup.WithContext(ctx)
	var producing sync.WaitGroup
	produce := func(stage func(context.Context) error) {
		producing.Add(1)
		stages.Go(func() error {
			defer producing.Done()
			return stage(ctx)
		})
	}
	produce(t.walk)
	for range readers {
		produce(t.readJobs)
	}
	stages.Go(func() error { return t.commitChanges(ctx) })
	producing.Wait()
	close(t.changes)
	return stages.Wait()
}

func (t *turn) shouldGiveWay() bool { return t.waiting.Load() > 0 && time.Now().After(t.deadline) }

func send[T any](ctx context.Context, queue chan<- T, value T) error {
	select {
	case queue <- value:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// enqueue hands a file to the readers, in jobs that share their lookups.
func (t *turn) enqueue(ctx context.Context, w work) error {
	t.job, t.jobSize = append(t.job, w), t.jobSize+w.Stat.Size
	if len(t.job) < jobFiles && t.jobSize < jobBytes {
		return nil
	}
	return t.dispatch(ctx)
}

func (t *turn) dispatch(ctx context.Context) error {
	job := t.job
	if t.job, t.jobSize = nil, 0; len(job) == 0 {
		return nil
	}
	t.dispatched = true
	return send(ctx, t.jobs, job)
}

func (t *turn) readJobs(ctx context.Context) error {
	for job := range t.jobs {
		if err := t.readJob(ctx, job); err != nil {
			return err
		}
	}
	return nil
}

// put adds an item to a batch, as new or as the next state of the one that it replaces.
func (t *turn) put(batch *store.Batch, item corpus.Item, replaces *corpus.Item) *corpus.Item {
	if replaces == nil {
		item.ID = t.store.NewItemID()
		batch.Added = append(batch.Added, &item)
	} else {
		item.ID = replaces.ID
		batch.Updated = append(batch.Updated, &item)
	}
	return &item
}

// submit queues a batch and empties it. An item must be submitted before its children.
func (t *turn) submit(ctx context.Context, batch *store.Batch) error {
	queued := *batch
	if *batch = (store.Batch{}); queued.Rows() == 0 {
		return nil
	}
	return send(ctx, t.changes, &queued)
}

func (t *turn) commitChanges(ctx context.Context) error {
	var batch store.Batch
	var due <-chan time.Time
	for open := true; open; {
		var changes *store.Batch
		select {
		case changes, open = <-t.changes:
		case <-due:
		}
		if changes != nil {
			if batch.Append(changes); due == nil {
				due = time.After(commitEvery)
			}
			if batch.Rows() < commitRows && batch.Bytes() < commitBytes {
				continue
			}
		}
		if batch.KeepVersions = t.settings.Index.KeepVersions; batch.Rows() > 0 {
			gone, err := t.Commit(ctx, &batch)
			if err != nil {
				return err
			}
			t.tallyGone(gone)
		}
		batch, due = store.Batch{}, nil
	}
	return nil
}
