// Package search answers queries, and keeps the keyword index in step with the store.
package search

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"garage/internal/search/keyword"
	"garage/store"
)

const (
	// saveEvery bounds what a crash makes the index analyse again.
	saveEvery  = 10 * time.Second
	retryAfter = time.Second
)

// Engine is safe for concurrent use.
type Engine struct {
	store *store.Store
	index *keyword.Index
	log   *slog.Logger

	following sync.Mutex
	// behind is set while more than a page of the feed waits.
	behind  atomic.Bool
	applied chan struct{}
}

// Open reads the index in dir. It lags behind the store until CatchUp or Follow has run.
func Open(st *store.Store, dir string, log *slog.Logger) (*Engine, error) {
	index, err := keyword.Open(dir, log)
	if err != nil {
		return nil, err
	}
	return &Engine{store: st, index: index, log: log, applied: make(chan struct{}, 1)}, nil
}

// Follow applies each commit to the index until ctx ends.
func (e *Engine) Follow(ctx context.Context) {
	failing := false
	for ctx.Err() == nil {
		committed := e.store.NextCommit()
		var retry <-chan time.Time
		err := e.CatchUp(ctx)
		if err != nil {
			retry = time.After(retryAfter)
			if !failing && ctx.Err() == nil {
				e.log.Warn("the keyword index cannot follow the store, and will keep trying", "cause", err)
			}
		}
		failing = err != nil
		select {
		case <-committed:
		case <-retry:
		case <-ctx.Done():
		}
	}
}

// Maintain merges and saves the index as it changes, until ctx ends.
func (e *Engine) Maintain(ctx context.Context) {
	var save <-chan time.Time
	for {
		var err error
		select {
		case <-ctx.Done():
			return
		case <-save:
			save, err = nil, e.index.Save()
		case <-e.applied:
			if save == nil {
				save = time.After(saveEvery)
			}
			var merged bool
			if merged, err = e.index.Merge(ctx); merged {
				e.noteApplied()
			}
		}
		if err != nil && ctx.Err() == nil {
			e.log.Warn("the keyword index could not be merged or saved", "cause", err)
		}
	}
}

func (e *Engine) noteApplied() {
	select {
	case e.applied <- struct{}{}:
	default:
	}
}

// Close saves the index. Follow and Maintain must have returned.
func (e *Engine) Close() error {
	e.following.Lock()
	defer e.following.Unlock()
	return e.index.Close()
}
