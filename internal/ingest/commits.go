package ingest

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"garage/internal/corpus"
	"garage/store"
)

// A commit ends at this many rows or stored bytes, or after commitEvery.
const (
	commitRows  = 2000
	commitBytes = 3 << 20 / 2
	commitEvery = 250 * time.Millisecond
)

// errOvertaken drops a job that outlived its turn, when the store has meanwhile changed under it.
var errOvertaken = errors.New("overtaken by another change")

// commits is the queue to a turn's committer.
type commits struct {
	changes chan *store.Batch
	ending  sync.RWMutex
	ended   bool
}

func (c *commits) endCommits() {
	c.ending.Lock()
	defer c.ending.Unlock()
	c.ended = true
	close(c.changes)
}

func (c *commits) hasEnded() bool {
	c.ending.RLock()
	defer c.ending.RUnlock()
	return c.ended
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
// basis are the stored items, some of them nil, that the batch counts on.
func (t *turn) submit(ctx context.Context, batch *store.Batch, basis ...*corpus.Item) error {
	queued := *batch
	if *batch = (store.Batch{}); queued.Rows() == 0 {
		return nil
	}
	t.ending.RLock()
	if !t.ended {
		defer t.ending.RUnlock()
		return send(ctx, t.changes, &queued)
	}
	t.ending.RUnlock()
	return t.during(ctx, func(s *session) error { return t.commitLate(ctx, s, &queued, basis) })
}

// commitLate commits for a reader whose turn has ended, unless what it counted on has moved or gone,
// or something has been forgotten since.
func (t *turn) commitLate(ctx context.Context, s *session, batch *store.Batch, basis []*corpus.Item) error {
	if !slices.EqualFunc(s.exclusions, t.exclusions, func(a, b corpus.Exclusion) bool { return a.Equal(b.Location) }) {
		return errOvertaken
	}
	checked := map[*corpus.Item]bool{nil: true}
	for _, was := range basis {
		if checked[was] {
			continue
		}
		checked[was] = true
		if is, err := t.store.Item(ctx, was.ID); err != nil {
			return err
		} else if is == nil || is.Gone != was.Gone || is.Kind != was.Kind || is.Path != was.Path {
			return errOvertaken
		}
	}
	if err := t.commit(ctx, s, batch); !store.IsConflict(err) {
		return err
	}
	return errOvertaken
}

func (t *turn) commit(ctx context.Context, s *session, batch *store.Batch) error {
	gone, err := s.commit(ctx, batch)
	t.tallyGone(gone)
	return err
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
		if batch.Rows() > 0 {
			if err := t.commit(ctx, t.session, &batch); err != nil {
				return err
			}
		}
		batch, due = store.Batch{}, nil
	}
	return nil
}
