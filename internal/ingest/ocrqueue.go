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

	"golang.org/x/sync/errgroup"

	"garage/extract/worker"
	"garage/internal/corpus"
)

// ocrPage is how many items are taken at a time, so that a new scan does not wait behind every photo.
const ocrPage = 16

// OCRQueue reads the pictures of the items that wait for it. The queue itself is their state in the store.
// It is safe for concurrent use.
type OCRQueue struct {
	ingester *Ingester
	program  func() worker.Program
	problem  atomic.Pointer[string]

	// working guards the rest.
	working   chan struct{}
	pool      *worker.Pool
	languages string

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
	return &OCRQueue{ingester: in, program: program, working: make(chan struct{}, 1), failures: map[corpus.ItemID]ocrFailure{}}
}

// Problem is why OCR could not run when it was last wanted, with the remedy, or "".
func (q *OCRQueue) Problem() string {
	if problem := q.problem.Load(); problem != nil {
		return *problem
	}
	return ""
}

// Step reads the next few items, and reports whether there were any that it could try.
func (q *OCRQueue) Step(ctx context.Context) (bool, error) {
	if err := send(ctx, q.working, struct{}{}); err != nil {
		return false, err
	}
	defer func() { <-q.working }()
	in := q.ingester
	next, err := in.store.NextForOCR(ctx, q.passedOver(), ocrPage)
	if err != nil || len(next) == 0 || !in.options.Settings().OCR.Enabled {
		return false, err
	}
	p, err := in.loadPlan(ctx)
	if err == nil {
		err = q.prepare(ctx, p.settings.OCR.Languages)
	}
	if err != nil || q.Problem() != "" {
		return false, err
	}

	pass := ocrPass{q, p, newReader(in.options, p, new(Progress))}
	pass.forOCR = true
	files, ctx := errgroup.WithContext(ctx)
	files.SetLimit(cmp.Or(p.settings.Index.Workers, runtime.GOMAXPROCS(0)))
	begun := map[string]bool{}
	for _, item := range next {
		if !begun[item.Path] {
			begun[item.Path] = true
			files.Go(func() error { return pass.readFile(ctx, item) })
		}
	}
	return true, files.Wait()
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

// Close ends the workers. No Step may be under way.
func (q *OCRQueue) Close() {
	if q.pool != nil {
		q.pool.Close()
	}
}
