package worker

import (
	"context"
	"slices"
	"sync"
	"time"

	"garage/extract"
	"garage/internal/corpus"
)

// Limits bound the reading of one file.
type Limits struct {
	// Stall is the longest time without progress.
	Stall time.Duration
	// Memory is the worker's resident size in bytes.
	Memory int64
}

// DefaultLimits are what the manual states.
var DefaultLimits = Limits{Stall: 2 * time.Minute, Memory: 2 << 30}

// A worker ends after this long without work, or when a file has left it this share of its memory limit.
const (
	idleTime    = 30 * time.Second
	retireShare = 4
	// retireJobs bounds what a library that leaks a little for each file can hold.
	retireJobs = 2000
)

// Program is an executable that calls Serve when Asked.
type Program struct {
	Path string
	// Arguments follow Argument, and Environment adds to this process's own.
	Arguments, Environment []string
	// Remedy says what to do if the program is missing or does not start.
	Remedy      string
	LowPriority bool
}

// Pool starts a worker for each call that finds none idle. It is safe for concurrent use.
type Pool struct {
	program Program
	limits  Limits

	mu   sync.Mutex
	idle []*process
}

// NewPool starts nothing yet. The caller closes the Pool.
func NewPool(program Program, limits Limits) *Pool { return &Pool{program: program, limits: limits} }

// Extract is extract.Extract in a worker. A crash or a passed limit is a verdict on the file.
// If no worker can be started, the error is a *StartError.
func (pool *Pool) Extract(ctx context.Context, format extract.Format, blob corpus.Blob, encoding string) (*corpus.Extraction, error) {
	p, err := pool.take(ctx)
	if err != nil {
		return nil, err
	}
	extraction, reusable, err := p.run(ctx, job{Type: format.Type, Size: blob.Size(), Encoding: encoding}, blob, pool.limits)
	if p.jobs++; reusable && p.jobs < retireJobs && residentBytes(p.command.Process.Pid) < pool.limits.Memory/retireShare {
		pool.give(p)
	} else {
		p.kill()
	}
	return extraction, err
}

// Check returns nil if a worker can be had.
func (pool *Pool) Check(ctx context.Context) error {
	p, err := pool.take(ctx)
	if err == nil {
		pool.give(p)
	}
	return err
}

func (pool *Pool) take(ctx context.Context) (*process, error) {
	for {
		p := pool.remove(anyProcess)
		if p == nil {
			return start(ctx, pool.program)
		}
		select {
		case <-p.exited:
			p.kill()
		default:
			return p, nil
		}
	}
}

func anyProcess(*process) bool { return true }

// remove takes the most recently used idle worker that is wanted, so that spare ones grow old and end.
func (pool *Pool) remove(wanted func(*process) bool) *process {
	pool.mu.Lock()
	defer pool.mu.Unlock()
	for i, p := range slices.Backward(pool.idle) {
		if wanted(p) {
			p.idle.Stop()
			pool.idle = slices.Delete(pool.idle, i, i+1)
			return p
		}
	}
	return nil
}

func (pool *Pool) give(p *process) {
	pool.mu.Lock()
	defer pool.mu.Unlock()
	pool.idle = append(pool.idle, p)
	p.idle = time.AfterFunc(idleTime, func() {
		if pool.remove(func(other *process) bool { return other == p }) != nil {
			p.kill()
		}
	})
}

// Close ends the idle workers. No call may be under way.
func (pool *Pool) Close() {
	for p := pool.remove(anyProcess); p != nil; p = pool.remove(anyProcess) {
		p.kill()
	}
}
