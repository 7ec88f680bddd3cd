package ingest

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"sync"
	"time"

	"garage/producers"
	"garage/store"
)

const (
	// A job ends at this many files or bytes.
	jobFiles = 128
	jobBytes = 1 << 20
	// patience is how long a turn that should give way waits for its readers.
	patience = 40 * time.Millisecond
)

// turn is the running pipeline: one walker, several readers and one committer, joined by bounded queues.
// If others wait for it, it ends without the readers that are in the middle of something slow, and those
// commit by themselves.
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
	// free has a value for each job that the walker may dispatch without waiting.
	free chan struct{}
	commits
	// claimed holds the stored files that this turn rewrites, so that no two places take one file's history.
	claimed sync.Map

	// rules caches, by folder, what applies to tasks from earlier turns.
	rules map[string]*producers.Rules
}

// takeTurn returns a function that waits for the readers which it left behind, or nil if there are none.
func (s *scan) takeTurn(ctx context.Context, session *session) (stragglers func() error, err error) {
	readers := cmp.Or(session.settings.Index.Workers, runtime.GOMAXPROCS(0))
	t := &turn{
		scan: s, session: session, reader: newReader(s.options, session.plan, s.progress), deadline: time.Now().Add(minTurn),
		jobs: make(chan []work, readers+3), free: make(chan struct{}, readers+1), rules: map[string]*producers.Rules{},
	}
	t.changes = make(chan *store.Batch, 2*readers)
	for range cap(t.free) {
		t.free <- struct{}{}
	}
	ctx, fail := context.WithCancelCause(ctx)
	stage := func(run func(context.Context) error) func() {
		return func() {
			if err := run(ctx); err != nil {
				fail(err)
			}
		}
	}
	var reading, committing sync.WaitGroup
	committing.Go(stage(t.commitChanges))
	for range readers {
		reading.Go(func() { t.readJobs(ctx, fail) })
	}
	stage(t.walk)()
	read := make(chan struct{})
	go func() {
		reading.Wait()
		close(read)
	}()
	finish := func() error {
		<-read
		defer fail(nil)
		return context.Cause(ctx)
	}
	allRead := t.await(ctx, read)
	t.endCommits()
	if committing.Wait(); allRead || ctx.Err() != nil {
		return nil, finish()
	}
	return finish, nil
}

func (t *turn) shouldGiveWay() bool { return t.waiting.Load() > 0 && time.Now().After(t.deadline) }

// await reports false if it stopped waiting because others have waited long enough for the turn.
func (t *turn) await(ctx context.Context, ready <-chan struct{}) bool {
	for {
		select {
		case <-ready:
			return true
		case <-ctx.Done():
			return false
		case <-time.After(patience):
			if t.shouldGiveWay() {
				return false
			}
		}
	}
}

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
	t.await(ctx, t.free)
	t.dispatched = true
	for i := range job {
		t.busy.Store(job[i].at.Path, nil)
	}
	// The readers take every job, even after a failure, so this cannot block for good.
	t.jobs <- job
	return ctx.Err()
}

func (t *turn) readJobs(ctx context.Context, fail func(error)) {
	for job := range t.jobs {
		paths := make([]string, len(job))
		for i := range job {
			paths[i] = job[i].at.Path
		}
		if ctx.Err() == nil {
			if err := t.readJob(ctx, job); err != nil && !errors.Is(err, errOvertaken) {
				fail(err)
			}
		}
		if t.hasEnded() {
			t.lookAgainAt(paths)
		}
		for _, path := range paths {
			t.busy.Delete(path)
		}
		select {
		case t.free <- struct{}{}:
		default:
		}
	}
}
