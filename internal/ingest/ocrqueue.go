package ingest

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"garage/extract/worker"
	"garage/internal/corpus"
)

// ocrCheck is how often a long reading is checked to be still wanted.
const ocrCheck = 500 * time.Millisecond

// OCRQueue reads the pictures of the items that wait for it. The queue itself is their state in the store.
// It is safe for concurrent use.
type OCRQueue struct {
	ingester *Ingester
	program  func() worker.Program
	problem  atomic.Pointer[string]

	// working guards the fields up to mu.
	working   chan struct{}
	pool      *worker.Pool
	languages string
	// jobs holds the files that are being read, by path.
	jobs     map[string]*ocrJob
	finished chan *ocrJob

	mu sync.Mutex
	// failures holds the items that could not be reached, which are passed over for longer and longer.
	failures map[corpus.ItemID]ocrFailure
}

type ocrFailure struct {
	pause time.Duration
	until time.Time
}

// NewOCRQueue takes the way to find the OCR program, which is asked again while it does not start.
// The caller closes the queue.
func NewOCRQueue(in *Ingester, program func() worker.Program) *OCRQueue {
	return &OCRQueue{
		ingester: in, program: program, working: make(chan struct{}, 1),
		jobs: map[string]*ocrJob{}, finished: make(chan *ocrJob), failures: map[corpus.ItemID]ocrFailure{},
	}
}

// Problem is why OCR could not run when it was last wanted, with the remedy, or "".
func (q *OCRQueue) Problem() string {
	if problem := q.problem.Load(); problem != nil {
		return *problem
	}
	return ""
}

// Step starts on as many files as there is room for, and returns when one is done or a moment has passed.
// It reports whether any was being read. Reading goes on between calls, until the queue is closed.
func (q *OCRQueue) Step(ctx context.Context) (bool, error) {
	if err := send(ctx, q.working, struct{}{}); err != nil {
		return false, err
	}
	defer func() { <-q.working }()
	if err := q.fill(ctx); err != nil || len(q.jobs) == 0 {
		return false, err
	}
	select {
	case job := <-q.finished:
		delete(q.jobs, job.path)
		return true, job.err
	case <-time.After(ocrCheck):
		return true, q.stopUnwanted(ctx)
	case <-ctx.Done():
		return false, ctx.Err()
	}
}

func (q *OCRQueue) fill(ctx context.Context) error {
	in, settings := q.ingester, q.ingester.options.Settings()
	if !settings.OCR.Enabled || strings.Join(settings.OCR.Languages, "+") != q.languages {
		q.Close()
	}
	room := cmp.Or(settings.Index.Workers, runtime.GOMAXPROCS(0)) - len(q.jobs)
	if !settings.OCR.Enabled || room <= 0 {
		return nil
	}
	next, err := in.store.NextForOCR(ctx, q.passedOver(), slices.Collect(maps.Keys(q.jobs)), room)
	if err != nil || len(next) == 0 {
		return err
	}
	p, err := in.loadPlan(ctx)
	if err == nil && len(q.jobs) == 0 {
		err = q.prepare(ctx, settings.OCR.Languages)
	}
	if err != nil || q.Problem() != "" {
		return err
	}
	for _, item := range next {
		if q.jobs[item.Path] == nil {
			q.start(p, item)
		}
	}
	return nil
}

func (q *OCRQueue) start(p *plan, first corpus.Item) {
	job := &ocrJob{OCRQueue: q, plan: p, reader: newReader(q.ingester.options, p, new(Progress)), path: first.Path}
	ctx, stop := context.WithCancel(context.Background())
	job.forOCR, job.stop, q.jobs[job.path] = true, stop, job
	go func() {
		defer stop()
		if err := job.readFile(ctx, first); ctx.Err() == nil {
			job.err = err
		}
		q.finished <- job
	}()
}

// stopUnwanted ends the reading of anything that has since been forgotten, deleted or changed.
func (q *OCRQueue) stopUnwanted(ctx context.Context) error {
	for _, job := range q.jobs {
		if item := job.current.Load(); item != nil {
			if wanted, err := q.stillWaiting(ctx, item); err != nil {
				return err
			} else if wanted == nil && job.current.Load() == item {
				job.stop()
			}
		}
	}
	return nil
}

// stillWaiting returns the item as it is now, or nil if its pictures are no longer the ones to read.
func (q *OCRQueue) stillWaiting(ctx context.Context, item *corpus.Item) (*corpus.Item, error) {
	current, err := q.ingester.store.Item(ctx, item.ID)
	if current == nil || current.Gone || current.Stat != item.Stat || current.Revision != item.Revision || !current.OCR.Waits() {
		return nil, err
	}
	return current, nil
}

// prepare finds out whether OCR can run, and tells the waiting items when that changes or new ones have come.
func (q *OCRQueue) prepare(ctx context.Context, languages []string) error {
	if wanted := strings.Join(languages, "+"); q.pool == nil || wanted != q.languages || q.Problem() != "" {
		q.Close()
		program := q.program()
		program.Arguments = languages
		q.pool, q.languages = worker.NewPool(program, worker.DefaultLimits), wanted
	}
	problem, reason := "", reasonWaitsForOCR
	if err := q.pool.Check(ctx); err != nil {
		if _, cannotStart := errors.AsType[*worker.StartError](err); !cannotStart {
			return err
		}
		problem = corpus.Printable(err.Error())
		reason += ", which cannot run: " + problem
	}
	if before := q.problem.Swap(&problem); before != nil && *before == "" && problem == "" {
		return nil
	}
	return q.ingester.during(ctx, func(s *session) error { return s.SetWaitingReason(ctx, reason) })
}

func (q *OCRQueue) passedOver() []corpus.ItemID {
	q.mu.Lock()
	defer q.mu.Unlock()
	maps.DeleteFunc(q.failures, func(_ corpus.ItemID, f ocrFailure) bool { return time.Since(f.until) > lastRetry })
	return slices.DeleteFunc(slices.Collect(maps.Keys(q.failures)), func(id corpus.ItemID) bool { return time.Now().After(q.failures[id].until) })
}

func (q *OCRQueue) passOver(item corpus.ItemID) {
	q.mu.Lock()
	defer q.mu.Unlock()
	pause := min(max(2*q.failures[item].pause, time.Second), lastRetry)
	q.failures[item] = ocrFailure{pause, time.Now().Add(pause)}
}

// Close ends the reading and the workers. No Step may be under way.
func (q *OCRQueue) Close() {
	for _, job := range q.jobs {
		job.stop()
	}
	for len(q.jobs) > 0 {
		delete(q.jobs, (<-q.finished).path)
	}
	if q.pool != nil {
		q.pool.Close()
	}
}
